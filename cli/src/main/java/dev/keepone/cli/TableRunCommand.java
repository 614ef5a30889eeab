package dev.keepone.cli;

import static dev.keepone.core.Wording.quote;

import dev.keepone.api.TableJob;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Summary;
import dev.keepone.files.io.Destination;
import dev.keepone.jdbc.Applied;
import dev.keepone.jdbc.Database;
import dev.keepone.jdbc.Plan;
import dev.keepone.jdbc.Strategy;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** {@code keepone run --db}. */
final class TableRunCommand extends TableCommand {
    private static final int GROUPS_SHOWN = 3;
    private static final int ROWS_SHOWN = 5;

    final Option<String> table = required("--table", "NAME", 11, "The table.");

    final Option<Boolean> apply = flag("--apply", 200, "Change the table.");

    final Option<Strategy> strategy = defaulted(
            Strategy.class,
            Strategy.AUTO,
            "--strategy",
            "auto|delete|rebuild",
            201,
            "Delete the losers, or build a new table and keep the old. Default: auto, which deletes.");

    final Option<Boolean> enforce = flag("--enforce", 202, "Add a unique index on the key.");

    final NullableOption<String> into =
            optional(String.class, "--into", "NAME", 203, "Build a new table of the survivors.");

    final NullableOption<Path> output = fileToWrite(
            "-o --output",
            204,
            "Write the survivors as CSV, TSV or JSON Lines, by the extension. - is standard output.");

    TableRunCommand() {
        command.usageMessage()
                .description(
                        "Remove a table's duplicates.",
                        "Prints the plan and changes nothing, unless --apply is given. Removed rows are saved for keepone undo.")
                .footer(
                        "",
                        "Examples:",
                        "  keepone run --db jdbc:sqlite:sales.db --table orders -k order_id --max loaded_at",
                        "  keepone run --db jdbc:sqlite:sales.db --table orders -k order_id --max loaded_at --apply",
                        "  keepone run --db jdbc:sqlite:sales.db --table orders -k order_id --into orders_clean");
    }

    @Override
    boolean worksInPlace() {
        return into.get() == null && output.get() == null;
    }

    @Override
    boolean writes() {
        return apply.get() || into.get() != null;
    }

    @Override
    List<Path> outputFiles(Terminal terminal) {
        List<Path> files = super.outputFiles(terminal);
        if (output.get() != null && !output.get().equals(Terminal.DASH)) {
            files.add(output.get());
        }
        return files;
    }

    @Override
    Report apply(Database database, Terminal terminal) {
        if (output.get() != null && (apply.get() || into.get() != null || enforce.get())) {
            throw new KeeponeException("-o only reads the table, so it takes no --apply, --into or --enforce.");
        }
        if (into.get() != null && apply.get()) {
            throw new KeeponeException("--apply changes the table and --into builds a copy. Give one of them.");
        }
        if (strategy.get() != Strategy.AUTO && (output.get() != null || into.get() != null)) {
            throw new KeeponeException("--strategy is for changing the table, which --into and -o leave alone.");
        }
        TableJob stated = job(database, table.get()).strategy(strategy.get());
        TableJob job = enforce.get() ? stated.enforce() : stated;
        job.caveats().forEach(ruleOptions::warn);
        if (output.get() != null) {
            return export(job, database, output.get(), terminal);
        }
        if (into.get() != null) {
            Applied copied = job.copyTo(into.get(), FlowOverrides.specification(ruleOptions));
            reached("The copy itself was made.");
            return conclude(
                    done(copied.summary()).say("Built and verified " + quote(into.get()) + "."), copied, terminal);
        }
        if (!apply.get()) {
            return plan(job.plan(GROUPS_SHOWN, ROWS_SHOWN), job, terminal);
        }
        Applied applied = job.apply();
        Report report = conclude(done(applied.summary()), applied, terminal);
        return applied.run().isPresent() ? report : report.say("There was nothing to change.");
    }

    private Report done(Summary summary) {
        return new Report(RunCommand.headline(summary, ruleOptions.allRows.get()), summary);
    }

    private Report export(TableJob job, Database database, Path path, Terminal terminal) {
        Destination destination = terminal.destination(path);
        if (path.equals(Terminal.DASH)) {
            reached("Anything that went to standard output is incomplete.");
        }
        try (TableExport file = new TableExport(destination, database.file())) {
            Applied written = job.export(file, FlowOverrides.specification(ruleOptions));
            file.commit();
            reached("The rows themselves were written in full.");
            return conclude(done(written.summary()), written, terminal);
        }
    }

    private static Report plan(Plan plan, TableJob job, Terminal terminal) {
        Summary summary = plan.findings().summary();
        String strategy = plan.strategy().name().toLowerCase(Locale.ROOT);
        terminal.print(FindingsText.ofTable(plan.findings()).sample(job.rule()) + "Strategy: " + strategy + ". "
                + plan.reason() + "\n\n" + plan.sql());
        Report report = new Report(Report.headline(summary, "would keep", "remove"), summary);
        plan.notes().forEach(report::say);
        return report.field("strategy", strategy).say("This was a dry run. Add --apply to change the table.");
    }
}
