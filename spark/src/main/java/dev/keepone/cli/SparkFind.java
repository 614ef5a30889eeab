package dev.keepone.cli;

import dev.keepone.core.Rule;
import dev.keepone.files.TextEngine;
import dev.keepone.files.engine.Listing;
import dev.keepone.spark.SparkEngine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code keepone find} on Spark. */
@Command(name = "find", description = "Show what is duplicated, which row wins and why, on Spark.")
final class SparkFind extends SparkCommand {
    @Option(names = "--groups", paramLabel = "N", order = 200, description = "How many groups to list. Default: 10.")
    int groups = 10;

    @Option(names = "--rows", paramLabel = "N", order = 201, description = "How many rows of each. Default: 10.")
    int rows = 10;

    @Override
    Report apply(SparkEngine engine, SparkEngine.From from, Rule rule, Terminal terminal) {
        TextEngine.Survey survey = engine.find(from, new Listing(groups, rows));
        terminal.print(
                new FindingsText(survey.findings(), severalSources(survey.findings(), fileOptions.files)).groups(rule));
        return FindCommand.report(survey);
    }
}
