package dev.keepone.spark;

import dev.keepone.core.KeeponeException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** The place of each row's file in a list. Public only because Spark's generated code calls it. */
public final class FileNumbers implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Broadcast<Map<String, Integer>> byPath;

    /** A task meets one file after another. */
    private transient @Nullable Numbered latest;

    private record Numbered(UTF8String uri, int number) {}

    private FileNumbers(Broadcast<Map<String, Integer>> byPath) {
        this.byPath = byPath;
    }

    static Column column(Dataset<Row> rows, List<String> paths) {
        Map<String, Integer> byPath = new HashMap<>();
        paths.forEach(path -> byPath.putIfAbsent(path, byPath.size()));
        return Sql.call(
                new FileNumbers(Sql.context(rows.sparkSession()).broadcast(byPath)),
                "numberOf",
                DataTypes.IntegerType,
                rows.metadataColumn("_metadata").getField("file_path"));
    }

    public int numberOf(UTF8String uri) {
        Numbered known = latest;
        if (known == null || !known.uri().binaryEquals(uri)) {
            Integer number = byPath.value().get(ParquetScan.normalized(uri.toString()));
            if (number == null) {
                throw new KeeponeException(uri + " appeared after the rule was applied. Apply it again.");
            }
            known = new Numbered(uri.copy(), number);
            latest = known;
        }
        return known.number();
    }
}
