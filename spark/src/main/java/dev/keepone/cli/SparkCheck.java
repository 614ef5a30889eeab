package dev.keepone.cli;

import dev.keepone.core.Rule;
import dev.keepone.files.TextEngine;
import dev.keepone.files.engine.Listing;
import dev.keepone.spark.SparkEngine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code keepone check} on Spark. */
@Command(name = "check", description = "Fail unless the key is unique, on Spark.")
final class SparkCheck extends SparkCommand {
    @Option(names = "--groups", paramLabel = "N", order = 200, description = "How many keys to name. Default: 10.")
    int groups = 10;

    @Override
    Report apply(SparkEngine engine, SparkEngine.From from, Rule rule, Terminal terminal) {
        TextEngine.Survey survey = engine.check(from, new Listing(groups, CheckCommand.LINES_SHOWN));
        terminal.out().outliveReader();
        terminal.print(
                new FindingsText(survey.findings(), severalSources(survey.findings(), fileOptions.files)).keys());
        return CheckCommand.report(survey);
    }
}
