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
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code keepone find}. */
@Command(
        name = "find",
        description = {
            "Show what is duplicated, which row wins and why.",
            "Lists the largest groups with their line numbers, and changes nothing."
        },
        footer = {
            "",
            "On a table: keepone find --db URL --table NAME",
            "For its options, add --help to that.",
            "",
            "Examples:",
            "  keepone find examples/orders.csv -k order_id --max loaded_at",
            "  keepone find examples/orders.csv -k order_id --max loaded_at --html duplicates.html",
            "  keepone find examples/orders.csv --key-except loaded_at --groups 3 --report counts.json"
        })
final class FindCommand extends FileCommand {
    @Option(names = "--groups", paramLabel = "N", order = 200, description = "How many groups to list. Default: 10.")
    int groups = 10;

    @Option(
            names = "--rows",
            paramLabel = "N",
            order = 201,
            description = "How many rows of each to list, besides the winner. Default: 10.")
    int rows = 10;

    @Mixin
    HtmlOption html = new HtmlOption();

    @Override
    List<Path> outputFiles(Terminal terminal) {
        html.requireOwnStream(Terminal.DASH.equals(reportFile));
        return html.addTo(super.outputFiles(terminal));
    }

    @Override
    Report apply(Rule rule, List<Input> inputs, ProgressBar progress, Terminal terminal) {
        FileJob job = fileOptions.job(ruleOptions.dedup(rule), inputs, progress);
        TextEngine.Survey survey = html.destination(terminal)
                .map(page -> job.findAsHtml(page, groups, rows))
                .orElseGet(() -> job.find(new Listing(groups, rows)));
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
