package dev.keepone.cli;

import dev.keepone.api.TableJob;
import dev.keepone.core.Findings;
import dev.keepone.core.Summary;
import dev.keepone.jdbc.Database;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code keepone find --db}. */
@Command(
        name = "find",
        description = "Show what is duplicated in a table, which row wins and why. Changes nothing.",
        footer = {"", "Example:", "  keepone find --db jdbc:sqlite:sales.db --table orders -k order_id --max loaded_at"
        })
final class TableFindCommand extends TableCommand {
    @Option(names = "--table", required = true, paramLabel = "NAME", order = 11, description = "The table or view.")
    String table = "";

    @Option(names = "--groups", paramLabel = "N", order = 200, description = "How many groups to list. Default: 10.")
    int groups = 10;

    @Option(names = "--rows", paramLabel = "N", order = 201, description = "How many losers of each. Default: 10.")
    int rows = 10;

    @Mixin
    HtmlOption html = new HtmlOption();

    @Override
    List<Path> outputFiles(Terminal terminal) {
        html.requireOwnStream(Terminal.DASH.equals(reportFile));
        return html.addTo(super.outputFiles(terminal));
    }

    @Override
    boolean writes() {
        return false;
    }

    @Override
    Report apply(Database database, Terminal terminal) {
        TableJob job = job(database, table);
        Findings findings = html.destination(terminal)
                .map(page -> job.findAsHtml(page, groups, rows))
                .orElseGet(() -> job.find(groups, rows));
        html.printBeside(terminal, FindingsText.ofTable(findings).groups(job.rule()));
        Summary summary = findings.summary();
        return FindCommand.withConflicts(
                new Report(Report.headline(summary, "would keep", "remove"), summary), findings);
    }
}
