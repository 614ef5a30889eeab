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
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code keepone run --db}. */
@Command(
        name = "run",
        description = {
            "Remove a table's duplicates.",
            "Prints the plan and changes nothing, unless --apply is given. Removed rows are saved for keepone undo."
        },
        footer = {
            "",
            "Examples:",
            "  keepone run --db jdbc:sqlite:sales.db --table orders -k order_id --max loaded_at",
            "  keepone run --db jdbc:sqlite:sales.db --table orders -k order_id --max loaded_at --apply",
            "  keepone run --db jdbc:sqlite:sales.db --table orders -k order_id --into orders_clean"
        })
final class TableRunCommand extends TableCommand {
    private static final int GROUPS_SHOWN = 3;
    private static final int ROWS_SHOWN = 5;

    @Option(names = "--table", required = true, paramLabel = "NAME", order = 11, description = "The table.")
    String table = "";

    @Option(names = "--apply", order = 200, description = "Change the table.")
    boolean apply;

    @Option(
            names = "--strategy",
            paramLabel = "auto|delete|rebuild",
            order = 201,
            description = "Delete the losers, or build a new table and keep the old. Default: auto, which deletes.")
    Strategy strategy = Strategy.AUTO;

    @Option(names = "--enforce", order = 202, description = "Add a unique index on the key.")
    boolean enforce;

    @Option(names = "--into", paramLabel = "NAME", order = 203, description = "Build a new table of the survivors.")
    @Nullable
    String into;

    @Option(
            names = {"-o", "--output"},
            converter = OutputFile.class,
            paramLabel = "FILE",
            order = 204,
            description = "Write the survivors as CSV, TSV or JSON Lines, by the extension. - is standard output.")
    @Nullable
    Path output;

    @Override
    boolean worksInPlace() {
        return into == null && output == null;
    }

    @Override
    boolean writes() {
        return apply || into != null;
    }

    @Override
    List<Path> outputFiles(Terminal terminal) {
        List<Path> files = super.outputFiles(terminal);
        if (output != null && !output.equals(Terminal.DASH)) {
            files.add(output);
        }
        return files;
    }

    @Override
    Report apply(Database database, Terminal terminal) {
        if (output != null && (apply || into != null || enforce)) {
            throw new KeeponeException("-o only reads the table, so it takes no --apply, --into or --enforce.");
        }
        if (into != null && apply) {
            throw new KeeponeException("--apply changes the table and --into builds a copy. Give one of them.");
        }
        if (strategy != Strategy.AUTO && (output != null || into != null)) {
            throw new KeeponeException("--strategy is for changing the table, which --into and -o leave alone.");
        }
        TableJob stated = job(database, table).strategy(strategy);
        TableJob job = enforce ? stated.enforce() : stated;
        job.caveats().forEach(ruleOptions::warn);
        if (output != null) {
            return export(job, database, output, terminal);
        }
        if (into != null) {
            Applied copied = job.copyTo(into, FlowOverrides.specification(ruleOptions));
            reached("The copy itself was made.");
            return conclude(done(copied.summary()).say("Built and verified " + quote(into) + "."), copied, terminal);
        }
        if (!apply) {
            return plan(job.plan(GROUPS_SHOWN, ROWS_SHOWN), job, terminal);
        }
        Applied applied = job.apply();
        Report report = conclude(done(applied.summary()), applied, terminal);
        return applied.run().isPresent() ? report : report.say("There was nothing to change.");
    }

    private Report done(Summary summary) {
        return new Report(RunCommand.headline(summary, ruleOptions.allRows), summary);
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
