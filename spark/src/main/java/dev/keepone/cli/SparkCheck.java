package dev.keepone.cli;

import dev.keepone.core.Rule;
import dev.keepone.files.TextEngine;
import dev.keepone.files.engine.Listing;
import dev.keepone.spark.SparkEngine;

/** {@code keepone check} on Spark. */
final class SparkCheck extends SparkCommand {
    final Option<Integer> groups =
            defaulted(Integer.class, 10, "--groups", "N", 200, "How many keys to name. Default: 10.");

    SparkCheck() {
        command.usageMessage().description("Fail unless the key is unique, on Spark.");
    }

    @Override
    Report apply(SparkEngine engine, SparkEngine.From from, Rule rule, Terminal terminal) {
        TextEngine.Survey survey = engine.check(from, new Listing(groups.get(), CheckCommand.LINES_SHOWN));
        terminal.out().outliveReader();
        terminal.print(
                new FindingsText(survey.findings(), severalSources(survey.findings(), fileOptions.files.get())).keys());
        return CheckCommand.report(survey);
    }
}
