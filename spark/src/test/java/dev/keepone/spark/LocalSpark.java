package dev.keepone.spark;

import dev.keepone.conformance.Sample;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/**
 * One real Spark for all the tests in a JVM, on loopback. A test tagged {@code iceberg} runs on Spark 4.1, where there is
 * a catalog named {@code lake}; one tagged {@code internals} runs both there and on the latest Spark.
 */
public final class LocalSpark {
    private static SparkSession session;

    private LocalSpark() {}

    public static synchronized SparkSession session() {
        if (session == null) {
            String warehouse = Path.of("target", "warehouse-" + UUID.randomUUID())
                    .toAbsolutePath()
                    .toString();
            session = SparkSession.builder()
                    .master("local[2]")
                    .config("spark.ui.enabled", false)
                    .config("spark.driver.host", "127.0.0.1")
                    .config("spark.driver.bindAddress", "127.0.0.1")
                    .config("spark.sql.warehouse.dir", warehouse + "/tables")
                    .config("spark.sql.catalog.lake", "org.apache.iceberg.spark.SparkCatalog")
                    .config("spark.sql.catalog.lake.type", "hadoop")
                    .config("spark.sql.catalog.lake.warehouse", warehouse + "/lake")
                    .config("spark.sql.session.timeZone", "UTC")
                    // The rest only make tiny jobs quicker. The packaged jar is tested without them.
                    .config("spark.sql.shuffle.partitions", 2)
                    .config("spark.sql.adaptive.enabled", false)
                    .config("spark.sql.codegen.wholeStage", false)
                    .config("spark.sql.codegen.factoryMode", "NO_CODEGEN")
                    .config("spark.sql.artifact.isolation.enabled", false)
                    .config("spark.sql.ui.explainMode", "simple")
                    .getOrCreate();
        }
        return session;
    }

    /** Each row's cells as text, with an empty string for a null. */
    public static List<List<String>> cells(Dataset<Row> rows) {
        return rows
                .select(Stream.of(rows.schema().fields()).map(Sql::asText).toArray(Column[]::new))
                .collectAsList()
                .stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(index -> row.isNullAt(index) ? "" : row.getString(index))
                        .toList())
                .toList();
    }

    public static List<String> lines(Dataset<Row> rows) {
        return cells(rows).stream().map(row -> String.join("|", row)).toList();
    }

    /** The sample, with its columns' types. */
    static Dataset<Row> of(Sample sample) {
        StructType text = new StructType();
        List<Column> typed = new ArrayList<>();
        for (var column : sample.schema().columns()) {
            text = text.add(column.name(), DataTypes.StringType);
            String type = switch (column.type().declared()) {
                case "integer" -> "bigint";
                case "decimal" -> "decimal(12, 2)";
                case "text" -> "string";
                default -> column.type().declared();
            };
            typed.add(Sql.column(column.name()).cast(type).as(column.name()));
        }
        List<Row> rows = sample.rows().stream()
                .map(row -> RowFactory.create(
                        row.stream().map(cell -> cell.isEmpty() ? null : cell).toArray()))
                .toList();
        return session().createDataFrame(rows, text).select(typed.toArray(Column[]::new));
    }
}
