package dev.keepone.cli;

import dev.keepone.api.TableJob;
import dev.keepone.core.Findings;
import dev.keepone.core.Summary;
import dev.keepone.jdbc.Database;
import java.nio.file.Path;
import java.util.List;

/** {@code keepone find --db}. */
final class TableFindCommand extends TableCommand {
    final Option<String> table = required("--table", "NAME", 11, "The table or view.");

    final Option<Integer> groups =
            defaulted(Integer.class, 10, "--groups", "N", 200, "How many groups to list. Default: 10.");

    final Option<Integer> rows =
            defaulted(Integer.class, 10, "--rows", "N", 201, "How many losers of each. Default: 10.");

    final HtmlOption html = new HtmlOption(this);

    TableFindCommand() {
        command.usageMessage()
                .description("Show what is duplicated in a table, which row wins and why. Changes nothing.")
                .footer(
                        "",
                        "Example:",
                        "  keepone find --db jdbc:sqlite:sales.db --table orders -k order_id --max loaded_at");
    }

    @Override
    List<Path> outputFiles(Terminal terminal) {
        html.requireOwnStream(Terminal.DASH.equals(reportFile.get()));
        return html.addTo(super.outputFiles(terminal));
    }

    @Override
    boolean writes() {
        return false;
    }

    @Override
    Report apply(Database database, Terminal terminal) {
        TableJob job = job(database, table.get());
        Findings findings = html.destination(terminal)
                .map(page -> job.findAsHtml(page, groups.get(), rows.get()))
                .orElseGet(() -> job.find(groups.get(), rows.get()));
        html.printBeside(terminal, FindingsText.ofTable(findings).groups(job.rule()));
        Summary summary = findings.summary();
        return FindCommand.withConflicts(
                new Report(Report.headline(summary, "would keep", "remove"), summary), findings);
    }
}
