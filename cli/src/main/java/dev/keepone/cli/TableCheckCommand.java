package dev.keepone.cli;

import dev.keepone.core.Findings;
import dev.keepone.core.Summary;
import dev.keepone.jdbc.Database;

/** {@code keepone check --db}. */
final class TableCheckCommand extends TableCommand {
    final Option<String> table = required("--table", "NAME", 11, "The table or view.");

    final Option<Integer> groups =
            defaulted(Integer.class, 10, "--groups", "N", 200, "How many keys to name. Default: 10.");

    TableCheckCommand() {
        command.usageMessage()
                .description("Fail, with status 1, unless a table's key is unique.")
                .footer("", "Example:", "  keepone check --db jdbc:sqlite:sales.db --table orders -k order_id");
    }

    @Override
    boolean writes() {
        return false;
    }

    @Override
    Report apply(Database database, Terminal terminal) {
        Findings findings = job(database, table.get()).check(groups.get());
        terminal.out().outliveReader();
        terminal.print(FindingsText.ofTable(findings).keys());
        Summary summary = findings.summary();
        return new Report(CheckCommand.verdict(summary), summary)
                .exitWith(summary.duplicateKeys() == 0 ? Main.DONE : Main.DUPLICATES_FOUND);
    }
}
