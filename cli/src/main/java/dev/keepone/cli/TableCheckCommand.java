package dev.keepone.cli;

import dev.keepone.core.Findings;
import dev.keepone.core.Summary;
import dev.keepone.jdbc.Database;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code keepone check --db}. */
@Command(
        name = "check",
        description = "Fail, with status 1, unless a table's key is unique.",
        footer = {"", "Example:", "  keepone check --db jdbc:sqlite:sales.db --table orders -k order_id"})
final class TableCheckCommand extends TableCommand {
    @Option(names = "--table", required = true, paramLabel = "NAME", order = 11, description = "The table or view.")
    String table = "";

    @Option(names = "--groups", paramLabel = "N", order = 200, description = "How many keys to name. Default: 10.")
    int groups = 10;

    @Override
    boolean writes() {
        return false;
    }

    @Override
    Report apply(Database database, Terminal terminal) {
        Findings findings = job(database, table).check(groups);
        terminal.out().outliveReader();
        terminal.print(FindingsText.ofTable(findings).keys());
        Summary summary = findings.summary();
        return new Report(CheckCommand.verdict(summary), summary)
                .exitWith(summary.duplicateKeys() == 0 ? Main.DONE : Main.DUPLICATES_FOUND);
    }
}
