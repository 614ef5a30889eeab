package dev.keepone.parquet;

import static dev.keepone.core.sql.RuleTerms.BARE;

import dev.keepone.core.Projection;
import dev.keepone.core.Rule;
import dev.keepone.files.engine.Resources;
import dev.keepone.files.io.Output;
import dev.keepone.files.io.Progress;
import dev.keepone.parquet.pages.PageCopier;
import dev.keepone.parquet.pages.RowChoice;
import java.util.ArrayList;
import java.util.List;
import org.duckdb.DuckDBReadableVector;

/** Writes a ranking's rows in input order: page by page where it can, and through DuckDB where values must be read. */
final class ResultWriter {
    private final Ranking ranking;
    private final Dataset dataset;
    private final TempFolder folder;
    private final Resources resources;
    private final Progress progress;

    ResultWriter(Ranking ranking, TempFolder folder, Resources resources, Progress progress) {
        this.ranking = ranking;
        this.dataset = ranking.dataset();
        this.folder = folder;
        this.resources = resources;
        this.progress = progress;
    }

    void writeSurvivors(Rule rule, Export export, Output output) {
        List<Projection.Output> columns = rule.outputs(dataset.columns());
        RowChoice survivors = RowChoice.allBut(ranking.losers());
        if (rule.rank().isEmpty()) {
            write(columns, "kept", survivors, export, output);
            return;
        }
        List<Export.Value> values = values(columns);
        String name = rule.rank().get().column();
        if (rule.writesAllRows()) {
            values.add(new Export.Value(name, "COALESCE(place, 1)", "BIGINT"));
            String places = "SELECT " + Dataset.ROW + ", " + ranking.terms().rowNumber(BARE) + " AS place FROM "
                    + Ranking.CANDIDATES;
            String rest = "FROM " + Dataset.VIEW + " LEFT JOIN (FROM (" + places + ") WHERE place > 1) USING ("
                    + Dataset.ROW + ") ORDER BY " + Dataset.ROW;
            verify(export.write(dataset.duckDb(), values, rest, folder, output), dataset.rows());
        } else {
            values.add(new Export.Value(name, "1::BIGINT", "BIGINT"));
            export(values, "kept", survivors, export, output);
        }
    }

    void writeRemoved(Export export, Output output) {
        write(Projection.ALL.applyTo(dataset.columns()), "removed", RowChoice.only(ranking.losers()), export, output);
    }

    private void write(List<Projection.Output> columns, String label, RowChoice choice, Export export, Output output) {
        if (export.isParquet() && !dataset.hasPartitionColumns() && PageCopier.handles(dataset.files())) {
            new PageCopier(dataset.files(), columns, choice).writeTo(output, resources, progress);
        } else {
            export(values(columns), label, choice, export, output);
        }
    }

    /** A filter keeps the rows in order as they stream by, which a join to the losers would not. */
    private void export(List<Export.Value> values, String label, RowChoice choice, Export export, Output output) {
        String function = "keepone_is_" + label;
        dataset.duckDb().define(function, (input, chosen) -> {
            DuckDBReadableVector rows = input.vector(0);
            for (int row = 0; row < input.rowCount(); row++) {
                chosen.setBoolean(row, choice.includes(rows.getLong(row)));
            }
            if (input.rowCount() > 0) {
                progress.report("Writing", rows.getLong(0), dataset.rows());
            }
        });
        String rest = "FROM " + Dataset.VIEW + " WHERE " + function + "(" + Dataset.ROW + ")";
        verify(export.write(dataset.duckDb(), values, rest, folder, output), choice.count(0, dataset.rows()));
    }

    private List<Export.Value> values(List<Projection.Output> columns) {
        dataset.requireExact(columns.stream().map(Projection.Output::source).toList());
        List<Export.Value> values = new ArrayList<>();
        for (Projection.Output column : columns) {
            values.add(new Export.Value(column.name(), Dataset.column(column.source()), dataset.type(column.source())));
        }
        return values;
    }

    private static void verify(long written, long expected) {
        if (written != expected) {
            throw new IllegalStateException(written + " rows were written where " + expected + " were chosen");
        }
    }
}
