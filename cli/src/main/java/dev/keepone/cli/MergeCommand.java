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

/** {@code keepone merge}. */
final class MergeCommand extends TableCommand {
    final FileOptions fileOptions = new FileOptions(this);

    final Option<String> into = required("--into", "NAME", 11, "The table to change.");

    final NullableOption<String> from =
            optional(String.class, "--from", "NAME", 12, "A table that holds the batch, for FILE.");

    final Option<Boolean> apply = flag("--apply", 200, "Change the table.");

    final Option<Boolean> enforce = flag("--enforce", 201, "Add a unique index on the key.");

    MergeCommand() {
        command.usageMessage()
                .description(
                        "Deduplicate a batch, and merge it into a table.",
                        "Adds new keys, and replaces a row only with one that beats it. Changes nothing unless --apply is given.")
                .footer(
                        "",
                        "Examples:",
                        "  keepone merge today.csv --db jdbc:sqlite:sales.db --into orders -k order_id --max loaded_at --apply",
                        "  keepone merge --from staging --db jdbc:sqlite:sales.db --into orders -k order_id --max loaded_at");
    }

    @Override
    boolean worksInPlace() {
        return true;
    }

    @Override
    boolean writes() {
        return apply.get();
    }

    @Override
    List<Input> inputFiles(Terminal terminal) {
        if (from.get() != null && !fileOptions.files.get().isEmpty()) {
            throw new KeeponeException("Give the batch as files or with --from, not both.");
        }
        if (!fileOptions.types.get().isEmpty()) {
            throw new KeeponeException("A merge takes its types from the table, so it takes no --type.");
        }
        return from.get() == null ? fileOptions.inputs(terminal) : List.of();
    }

    @Override
    Report apply(Database database, Terminal terminal) {
        TableJob job = enforce.get() ? job(database, into.get()).enforce() : job(database, into.get());
        if (from.get() != null) {
            return merge(job, new Batch.Staged(TableName.parse(from.get())), terminal);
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
        Merged merged = apply.get() ? job.merge(batch) : job.planMerge(batch);
        Summary summary = merged.outcome().summary();
        Report report = new Report(Report.headline(summary, "kept", "passed over"), summary)
                .say((apply.get() ? "Inserted " : "Would insert ") + count(merged.inserted(), "row")
                        + (apply.get() ? ", updated " : ", update ") + number(merged.updated())
                        + (apply.get() ? " and left " : " and leave ") + number(merged.unchanged()) + " unchanged.")
                .field("rows_inserted", merged.inserted())
                .field("rows_updated", merged.updated())
                .field("rows_unchanged", merged.unchanged());
        conclude(report, merged.outcome(), terminal);
        if (!apply.get()) {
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
