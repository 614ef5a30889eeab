package dev.keepone.flows;

import dev.keepone.core.flow.Field;
import dev.keepone.core.flow.FlowSql;
import dev.keepone.core.flow.Inlet;
import dev.keepone.files.io.Input;
import dev.keepone.files.io.Source;
import dev.keepone.parquet.ParquetFiles;
import dev.keepone.parquet.TypedRows;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The files that are bound to an inlet. */
interface Feed {
    /** Their columns, with the job's types where it declares any. */
    List<Field> fields();

    /** The layout that outputs take if the job gives them none. Absent unless the files are delimited text. */
    Optional<Delimited> layout();

    default boolean isJson() {
        return false;
    }

    /** Makes the part's table, and returns the ranks that it could not add. */
    Map<String, String> load(FlowSql.Part part);

    static Feed open(Inlet inlet, List<Input> inputs, Workshop workshop) {
        ParquetFiles files = ParquetFiles.among(inputs);
        if (files.isParquet()) {
            return new TypedFeed(TypedRows.ofParquet(workshop.duckDb, files, workshop.folder), false, inlet, workshop);
        }
        FlowEngine engine = workshop.engine;
        List<Source> sources = files.inputs().stream()
                .map(input -> Source.open(input, engine.options().encoding(), workshop.scratch, engine.progress()))
                .toList();
        TextColumns columns = TextColumns.of(inlet, sources, workshop);
        return columns.table().isJson()
                ? TypedFeed.ofJson(columns.table(), inlet, workshop)
                : new TextFeed(columns, workshop);
    }
}
