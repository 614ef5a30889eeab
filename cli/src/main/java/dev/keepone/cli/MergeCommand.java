package dev.keepone.cli;

import static dev.keepone.core.Wording.count;
import static dev.keepone.core.Wording.number;

import dev.keepone.api.TableJob;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Summary;
import dev.keepone.core.sql.TableName;
import dev.keepone.files.TextRows;
import dev.keepone.files.io.Input;
import dev.keepone.jdbc.Batch;
import dev.keepone.jdbc.Database;
import dev.keepone.jdbc.Merged;
import dev.keepone.parquet.ParquetFiles;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code keepone merge}. */
@Command(
        name = "merge",
        description = {
            "Deduplicate a batch, and merge it into a table.",
            "Adds new keys, and replaces a row only with one that beats it. Changes nothing unless --apply is given."
        },
        footer = {
            "",
            "Examples:",
            "  keepone merge today.csv --db jdbc:sqlite:sales.db --into orders -k order_id --max loaded_at --apply",
            "  keepone merge --from staging --db jdbc:sqlite:sales.db --into orders -k order_id --max loaded_at"
        })
final class MergeCommand extends TableCommand {
    @Mixin
    FileOptions fileOptions = new FileOptions();

    @Option(names = "--into", required = true, paramLabel = "NAME", order = 11, description = "The table to change.")
    String into = "";

    @Option(names = "--from", paramLabel = "NAME", order = 12, description = "A table that holds the batch, for FILE.")
    @Nullable
    String from;

    @Option(names = "--apply", order = 200, description = "Change the table.")
    boolean apply;

    @Option(names = "--enforce", order = 201, description = "Add a unique index on the key.")
    boolean enforce;

    @Override
    boolean worksInPlace() {
        return true;
    }

    @Override
    boolean writes() {
        return apply;
    }

    @Override
    List<Input> inputFiles(Terminal terminal) {
        if (from != null && !fileOptions.files.isEmpty()) {
            throw new KeeponeException("Give the batch as files or with --from, not both.");
        }
        if (!fileOptions.types.isEmpty()) {
            throw new KeeponeException("A merge takes its types from the table, so it takes no --type.");
        }
        return from == null ? fileOptions.inputs(terminal) : List.of();
    }

    @Override
    Report apply(Database database, Terminal terminal) {
        TableJob job = enforce ? job(database, into).enforce() : job(database, into);
        if (from != null) {
            return merge(job, new Batch.Staged(TableName.parse(from)), terminal);
        }
        ParquetFiles files = ParquetFiles.among(inputFiles(terminal));
        if (files.isParquet()) {
            throw new KeeponeException(
                    "A merge reads CSV, TSV, JSON Lines and .xlsx. Convert Parquet with keepone run -o.");
        }
        try (TextRows rows = new TextRows(
                files.inputs(),
                fileOptions.readOptions(),
                fileOptions.resources().tempDirectory(),
                job.rule().namedColumns())) {
            return merge(job, new FileBatch(rows), terminal);
        }
    }

    private Report merge(TableJob job, Batch batch, Terminal terminal) {
        Merged merged = apply ? job.merge(batch) : job.planMerge(batch);
        Summary summary = merged.outcome().summary();
        Report report = new Report(Report.headline(summary, "kept", "passed over"), summary)
                .say((apply ? "Inserted " : "Would insert ") + count(merged.inserted(), "row")
                        + (apply ? ", updated " : ", update ") + number(merged.updated())
                        + (apply ? " and left " : " and leave ") + number(merged.unchanged()) + " unchanged.")
                .field("rows_inserted", merged.inserted())
                .field("rows_updated", merged.updated())
                .field("rows_unchanged", merged.unchanged());
        conclude(report, merged.outcome(), terminal);
        if (!apply) {
            terminal.print(merged.sql());
            report.say("This was a dry run. Add --apply to change the table.");
        }
        return report;
    }

    private record FileBatch(TextRows rows) implements Batch.Rows {
        @Override
        public String name() {
            return rows.columns().source();
        }

        @Override
        public List<String> columns() {
            return rows.columns().names();
        }

        @Override
        public void forEach(Consumer<@Nullable String[]> consumer) {
            rows.forEach(consumer);
        }
    }
}
