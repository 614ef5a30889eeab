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
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that applies a rule in a database, and ends with a report. */
abstract class TableCommand extends DatabaseCommand {
    @Mixin
    RuleOptions ruleOptions = new RuleOptions();

    @Option(
            names = "--row-order",
            paramLabel = "COLUMN",
            order = 125,
            description = "A column that grows as rows arrive, since a table has no order of its own.")
    @Nullable
    String rowOrder;

    @Option(
            names = "--order-as-text",
            order = 126,
            description = "Sort text as text, even if it holds numbers or dates.")
    boolean orderAsText;

    @Option(
            names = "--report",
            converter = OutputFile.class,
            paramLabel = "FILE",
            order = 290,
            description = "Write the summary as JSON.")
    @Nullable
    Path reportFile;

    /** Does the command's own work. */
    abstract Report apply(Database database, Terminal terminal);

    /** Whether the command changes a table's own rows, or plans to. */
    boolean worksInPlace() {
        return false;
    }

    final TableJob job(Database database, String table) {
        Rule rule = ruleOptions.ruleBeforeModify();
        if (ruleOptions.modify != null && worksInPlace()) {
            throw new KeeponeException("A table that is changed in place keeps its columns, so --modify, or modify in"
                    + " a rule file, cannot apply. Build a new table with keepone run --into NAME, or a file with -o.");
        }
        TableJob plain = ruleOptions.dedup(rule).onTable(database, table);
        TableJob job = orderAsText ? plain.orderAsText() : plain;
        return rowOrder == null ? job : job.rowOrder(RuleSyntax.name(rowOrder));
    }

    @Override
    List<Path> outputFiles(Terminal terminal) {
        List<Path> files = new ArrayList<>(terminal.redirection());
        if (reportFile != null && !reportFile.equals(Terminal.DASH)) {
            files.add(reportFile);
        }
        return files;
    }

    @Override
    final int execute(Database database, Terminal terminal) {
        if (reportFile != null) {
            terminal.out().outliveReader();
        }
        // Opened first, so that a path that cannot be written stops the command before it changes anything.
        try (Output json = reportFile == null ? null : Output.open(terminal.destination(reportFile))) {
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
