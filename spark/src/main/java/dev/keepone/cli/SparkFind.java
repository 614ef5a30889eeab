package dev.keepone.cli;

import dev.keepone.core.Rule;
import dev.keepone.files.TextEngine;
import dev.keepone.files.engine.Listing;
import dev.keepone.spark.SparkEngine;

/** {@code keepone find} on Spark. */
final class SparkFind extends SparkCommand {
    final Option<Integer> groups =
            defaulted(Integer.class, 10, "--groups", "N", 200, "How many groups to list. Default: 10.");

    final Option<Integer> rows =
            defaulted(Integer.class, 10, "--rows", "N", 201, "How many rows of each. Default: 10.");

    SparkFind() {
        command.usageMessage().description("Show what is duplicated, which row wins and why, on Spark.");
    }

    @Override
    Report apply(SparkEngine engine, SparkEngine.From from, Rule rule, Terminal terminal) {
        TextEngine.Survey survey = engine.find(from, new Listing(groups.get(), rows.get()));
        terminal.print(new FindingsText(survey.findings(), severalSources(survey.findings(), fileOptions.files.get()))
                .groups(rule));
        return FindCommand.report(survey);
    }
}
