package dev.keepone.cli;

import dev.keepone.core.KeeponeException;
import dev.keepone.spark.Deduplicator;
import java.util.List;
import picocli.CommandLine;

/** Reads a rule from the options of the command line, for callers such as PySpark that cannot easily build one. */
public final class RuleArguments extends Options {
    final RuleOptions ruleOptions = new RuleOptions(this);

    final SparkRuleOptions sparkOptions = new SparkRuleOptions(this);

    private RuleArguments() {}

    /** Takes arguments such as {@code -k id --max loaded_at --partitions 400} or {@code --rule FILE}. */
    public static Deduplicator deduplicator(List<String> arguments) {
        RuleArguments parsed = new RuleArguments();
        try {
            new CommandLine(parsed.command)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setExpandAtFiles(false)
                    .parseArgs(arguments.toArray(String[]::new));
        } catch (CommandLine.ParameterException e) {
            throw new KeeponeException(String.valueOf(e.getMessage()), e);
        }
        return parsed.sparkOptions.deduplicator(parsed.ruleOptions);
    }
}
