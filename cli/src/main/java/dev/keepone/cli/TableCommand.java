package dev.keepone.cli;

import dev.keepone.api.TableJob;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Rule;
import dev.keepone.core.RuleSyntax;
import dev.keepone.files.io.Output;
import dev.keepone.jdbc.Applied;
import dev.keepone.jdbc.Database;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A command that applies a rule in a database, and ends with a report. */
abstract class TableCommand extends DatabaseCommand {
    final RuleOptions ruleOptions = new RuleOptions(this);

    final NullableOption<String> rowOrder = optional(
            String.class,
            "--row-order",
            "COLUMN",
            125,
            "A column that grows as rows arrive, since a table has no order of its own.");

    final Option<Boolean> orderAsText =
            flag("--order-as-text", 126, "Sort text as text, even if it holds numbers or dates.");

    final NullableOption<Path> reportFile = fileToWrite("--report", 290, "Write the summary as JSON.");

    /** Does the command's own work. */
    abstract Report apply(Database database, Terminal terminal);

    /** Whether the command changes a table's own rows, or plans to. */
    boolean worksInPlace() {
        return false;
    }

    final TableJob job(Database database, String table) {
        Rule rule = ruleOptions.ruleBeforeModify();
        if (ruleOptions.modify.get() != null && worksInPlace()) {
            throw new KeeponeException("A table that is changed in place keeps its columns, so --modify, or modify in"
                    + " a rule file, cannot apply. Build a new table with keepone run --into NAME, or a file with -o.");
        }
        TableJob plain = ruleOptions.dedup(rule).onTable(database, table);
        TableJob job = orderAsText.get() ? plain.orderAsText() : plain;
        return rowOrder.get() == null ? job : job.rowOrder(RuleSyntax.name(rowOrder.get()));
    }

    @Override
    List<Path> outputFiles(Terminal terminal) {
        List<Path> files = new ArrayList<>(terminal.redirection());
        if (reportFile.get() != null && !reportFile.get().equals(Terminal.DASH)) {
            files.add(reportFile.get());
        }
        return files;
    }

    @Override
    final int execute(Database database, Terminal terminal) {
        if (reportFile.get() != null) {
            terminal.out().outliveReader();
        }
        // Opened first, so that a path that cannot be written stops the command before it changes anything.
        try (Output json = reportFile.get() == null ? null : Output.open(terminal.destination(reportFile.get()))) {
            Report report = apply(database, terminal);
            report.sentences().forEach(sentence -> tell(terminal, sentence));
            if (json != null) {
                report.writeTo(json);
            }
            return report.status();
        }
    }

    /** Adds what became of a change, and how to take it back. */
    final Report conclude(Report report, Applied applied, Terminal terminal) {
        applied.notes().forEach(report::say);
        applied.run().ifPresent(run -> {
            reached("The table itself was changed, as run " + run.id() + ".");
            report.field("run_id", run.id());
            if (applied.indexFailure().isEmpty()) {
                run.index()
                        .ifPresent(index -> report.say("Added the unique index " + index + ".")
                                .field("index", index));
            }
            report.say("Verified and committed as run " + run.id() + ". With the same --db, keepone undo " + run.id()
                    + " reverses it, and keepone purge " + run.id() + " drops its saved rows.");
        });
        applied.indexFailure().ifPresent(reason -> {
            terminal.tell("keepone: The change was committed, but the unique index could not be added: " + reason
                    + " Run the command again.");
            report.exitWith(Main.FAILED);
        });
        return report;
    }
}
