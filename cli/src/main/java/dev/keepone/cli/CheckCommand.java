package dev.keepone.cli;

import static dev.keepone.core.Wording.count;

import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import dev.keepone.files.TextEngine;
import dev.keepone.files.engine.Listing;
import dev.keepone.files.io.Input;
import java.util.List;

/** {@code keepone check}. */
final class CheckCommand extends FileCommand {
    static final int LINES_SHOWN = 5;

    final Option<Integer> groups =
            defaulted(Integer.class, 10, "--groups", "N", 200, "How many keys to name. Default: 10.");

    CheckCommand() {
        command.usageMessage()
                .description(
                        "Fail unless the key is unique.",
                        "Names the most repeated keys, and exits with status 1 if there are any.")
                .footer(
                        "",
                        "On a table: keepone check --db URL --table NAME",
                        "For its options, add --help to that.",
                        "",
                        "Examples:",
                        "  keepone check examples/orders.csv -k order_id",
                        "  keepone check examples/orders.csv -k order_id,status --null-keys equal");
    }

    @Override
    Report apply(Rule rule, List<Input> inputs, ProgressBar progress, Terminal terminal) {
        TextEngine.Survey survey = fileOptions
                .job(ruleOptions.dedup(rule), inputs, progress)
                .check(Listing.ofPlaces(groups.get(), LINES_SHOWN));
        progress.close();
        // The status matters even if nobody reads the list to its end.
        terminal.out().outliveReader();
        terminal.print(FindingsText.ofFiles(survey.findings(), inputs).keys());
        return report(survey);
    }

    static Report report(TextEngine.Survey survey) {
        Summary summary = survey.counts().summary();
        return new Report(verdict(summary), survey.counts())
                .exitWith(summary.duplicateKeys() == 0 ? Main.DONE : Main.DUPLICATES_FOUND);
    }

    static String verdict(Summary summary) {
        return summary.duplicateKeys() == 0
                ? "The key is unique in " + count(summary.rowsRead(), "row") + "."
                : "The key is not unique: " + count(summary.duplicateKeys(), "duplicate key") + " in "
                        + count(summary.rowsRead(), "row") + ".";
    }
}
