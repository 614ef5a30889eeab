package dev.keepone.spark;

import dev.keepone.core.KeeponeException;
import java.util.Map;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** A value that all the rows of a file share. Each task has its own copy, and meets one file after another. */
final class PerFile<T> implements UDF1<String, T> {
    private static final long serialVersionUID = 1L;

    private final Broadcast<Map<String, T>> byPath;
    private transient Map.@Nullable Entry<String, T> latest;

    private PerFile(Broadcast<Map<String, T>> byPath) {
        this.byPath = byPath;
    }

    static <T> Column column(Dataset<Row> rows, Map<String, T> byPath, DataType type) {
        return functions
                .udf(new PerFile<>(Sql.context(rows.sparkSession()).broadcast(byPath)), type)
                .asNonNullable()
                .apply(rows.metadataColumn("_metadata").getField("file_path"));
    }

    @Override
    public T call(String uri) {
        Map.Entry<String, T> known = latest;
        if (known == null || !known.getKey().equals(uri)) {
            T value = byPath.value().get(ParquetScan.normalized(uri));
            if (value == null) {
                throw new KeeponeException(uri + " appeared after the rule was applied. Apply it again.");
            }
            known = Map.entry(uri, value);
            latest = known;
        }
        return known.getValue();
    }
}
