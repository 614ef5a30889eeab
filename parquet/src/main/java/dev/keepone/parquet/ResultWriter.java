package dev.keepone.parquet;

import static dev.keepone.core.sql.RuleTerms.BARE;

import dev.keepone.core.Projection;
import dev.keepone.core.Rule;
import dev.keepone.files.engine.Resources;
import dev.keepone.files.engine.RowSet;
import dev.keepone.files.io.Output;
import dev.keepone.files.io.Progress;
import dev.keepone.parquet.pages.PageCopier;
import dev.keepone.parquet.pages.RowChoice;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.duckdb.DuckDBReadableVector;

/** Writes rows in input order: straight from the pages where it can, and else through DuckDB. */
final class ResultWriter {
    private final OpenInput input;
    private final Dataset dataset;
    private final Resources resources;
    private final Progress progress;

    ResultWriter(OpenInput input, Resources resources, Progress progress) {
        this.input = input;
        this.dataset = input.dataset();
        this.resources = resources;
        this.progress = progress;
    }

    void writeSurvivors(Rule rule, RowSet losers, Export export, Output output) {
        Optional<String> rank = rule.rank().map(Rule.Rank::column);
        write(rule.outputs(dataset.columns()), rank, "kept", RowChoice.allBut(losers), export, output);
    }

    void writeAllRows(Rule rule, Ranking ranking, Export export, Output output) {
        List<Export.Value> values = values(rule.outputs(dataset.columns()));
        values.add(new Export.Value(rule.rank().orElseThrow().column(), "COALESCE(place, 1)", "BIGINT"));
        String places =
                "SELECT " + View.ROW + ", " + ranking.terms().rowNumber(BARE) + " AS place FROM " + Ranking.CANDIDATES;
        String rest = "FROM " + View.NAME + " LEFT JOIN (FROM (" + places + ") WHERE place > 1) USING (" + View.ROW
                + ") ORDER BY " + View.ROW;
        verify(export.write(input.view().duckDb(), values, rest, input.folder(), output), dataset.rows());
    }

    void writeRemoved(RowSet losers, Export export, Output output) {
        write(
                Projection.ALL.applyTo(dataset.columns()),
                Optional.empty(),
                "removed",
                RowChoice.only(losers),
                export,
                output);
    }

    /** Takes the name of any rank column, in which every survivor has 1. */
    private void write(
            List<Projection.Output> columns,
            Optional<String> rank,
            String label,
            RowChoice choice,
            Export export,
            Output output) {
        if (export.isParquet()
                && rank.isEmpty()
                && dataset.folderColumns().isEmpty()
                && PageCopier.handles(dataset.files())) {
            new PageCopier(dataset.files(), columns, choice).writeTo(output, resources, progress);
            return;
        }
        Optional<ParquetToText> direct = export.isParquet()
                ? Optional.empty()
                : dataset.pages().flatMap(table -> ParquetToText.of(table, columns, resources));
        if (direct.isPresent()) {
            long written = direct.get().write(choice, rank, export, output, progress);
            verify(written, choice.count(0, dataset.rows()));
        } else {
            List<Export.Value> values = values(columns);
            rank.ifPresent(name -> values.add(new Export.Value(name, "1::BIGINT", "BIGINT")));
            export(values, label, choice, export, output);
        }
    }

    /** A filter keeps the rows in order as they stream by, which a join to the losers would not. */
    private void export(List<Export.Value> values, String label, RowChoice choice, Export export, Output output) {
        String function = "keepone_is_" + label;
        input.view().duckDb().define(function, (batch, chosen) -> {
            DuckDBReadableVector rows = batch.vector(0);
            for (int row = 0; row < batch.rowCount(); row++) {
                chosen.setBoolean(row, choice.includes(rows.getLong(row)));
            }
            if (batch.rowCount() > 0) {
                progress.report("Writing", rows.getLong(0), dataset.rows());
            }
        });
        String rest = "FROM " + View.NAME + " WHERE " + function + "(" + View.ROW + ")";
        verify(
                export.write(input.view().duckDb(), values, rest, input.folder(), output),
                choice.count(0, dataset.rows()));
    }

    private List<Export.Value> values(List<Projection.Output> columns) {
        input.view()
                .requireExact(columns.stream().map(Projection.Output::source).toList());
        List<Export.Value> values = new ArrayList<>();
        for (Projection.Output column : columns) {
            values.add(new Export.Value(
                    column.name(), View.column(column.source()), input.view().type(column.source())));
        }
        return values;
    }

    private static void verify(long written, long expected) {
        if (written != expected) {
            throw new IllegalStateException(written + " rows were written where " + expected + " were chosen");
        }
    }
}
