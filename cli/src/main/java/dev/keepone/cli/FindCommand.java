package dev.keepone.cli;

import static dev.keepone.core.Wording.count;
import static dev.keepone.core.Wording.number;

import dev.keepone.api.FileJob;
import dev.keepone.core.Findings;
import dev.keepone.core.Rule;
import dev.keepone.files.TextEngine;
import dev.keepone.files.engine.Listing;
import dev.keepone.files.io.Input;
import java.nio.file.Path;
import java.util.List;

/** {@code keepone find}. */
final class FindCommand extends FileCommand {
    final Option<Integer> groups =
            defaulted(Integer.class, 10, "--groups", "N", 200, "How many groups to list. Default: 10.");

    final Option<Integer> rows = defaulted(
            Integer.class, 10, "--rows", "N", 201, "How many rows of each to list, besides the winner. Default: 10.");

    final HtmlOption html = new HtmlOption(this);

    FindCommand() {
        command.usageMessage()
                .description(
                        "Show what is duplicated, which row wins and why.",
                        "Lists the largest groups with their line numbers, and changes nothing.")
                .footer(
                        "",
                        "On a table: keepone find --db URL --table NAME",
                        "For its options, add --help to that.",
                        "",
                        "Examples:",
                        "  keepone find examples/orders.csv -k order_id --max loaded_at",
                        "  keepone find examples/orders.csv -k order_id --max loaded_at --html duplicates.html",
                        "  keepone find examples/orders.csv --key-except loaded_at --groups 3 --report counts.json");
    }

    @Override
    List<Path> outputFiles(Terminal terminal) {
        html.requireOwnStream(Terminal.DASH.equals(reportFile.get()));
        return html.addTo(super.outputFiles(terminal));
    }

    @Override
    Report apply(Rule rule, List<Input> inputs, ProgressBar progress, Terminal terminal) {
        FileJob job = fileOptions.job(ruleOptions.dedup(rule), inputs, progress);
        TextEngine.Survey survey = html.destination(terminal)
                .map(page -> job.findAsHtml(page, groups.get(), rows.get()))
                .orElseGet(() -> job.find(new Listing(groups.get(), rows.get())));
        progress.close();
        html.printBeside(
                terminal, FindingsText.ofFiles(survey.findings(), inputs).groups(rule));
        return report(survey);
    }

    static Report report(TextEngine.Survey survey) {
        Findings findings = survey.findings();
        return withConflicts(
                new Report(Report.headline(findings.summary(), "would keep", "remove"), survey.counts()), findings);
    }

    static Report withConflicts(Report report, Findings findings) {
        long conflicting = findings.conflictingKeys().orElse(0);
        long copies = findings.summary().duplicateKeys() - conflicting;
        if (conflicting + copies > 0) {
            report.say(count(copies, "key") + " with exact copies only, " + number(conflicting)
                    + " with rows that conflict.");
        }
        return report.field("exact_copy_keys", copies).field("conflicting_keys", conflicting);
    }
}
