package dev.keepone.cli;

import dev.keepone.core.KeeponeException;
import dev.keepone.spark.Deduplicator;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Reads a rule from the options of the command line, for callers such as PySpark that cannot easily build one. */
@Command(name = "rule")
public final class RuleArguments {
    @Mixin
    RuleOptions ruleOptions = new RuleOptions();

    @Mixin
    SparkRuleOptions sparkOptions = new SparkRuleOptions();

    private RuleArguments() {}

    /** Takes arguments such as {@code -k id --max loaded_at --partitions 400} or {@code --rule FILE}. */
    public static Deduplicator deduplicator(List<String> arguments) {
        RuleArguments parsed = new RuleArguments();
        try {
            new CommandLine(parsed)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setExpandAtFiles(false)
                    .parseArgs(arguments.toArray(String[]::new));
        } catch (CommandLine.ParameterException e) {
            throw new KeeponeException(String.valueOf(e.getMessage()), e);
        }
        return parsed.sparkOptions.deduplicator(parsed.ruleOptions);
    }
}
