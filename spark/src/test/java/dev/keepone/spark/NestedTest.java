package dev.keepone.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepone.cli.RuleArguments;
import dev.keepone.core.sql.TableName;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("internals")
class NestedTest {
    private final SparkSession spark = LocalSpark.session();

    private static Deduplicator rule(String arguments) {
        return RuleArguments.deduplicator(List.of(arguments.split(" ")));
    }

    private static List<String> survivors(String arguments, Dataset<Row> rows) {
        return LocalSpark.lines(rule(arguments).apply(rows).survivors().select("id"));
    }

    @Test
    void partsOrderByValueWithNullsHighest(@TempDir Path folder) {
        Dataset<Row> rows = spark.sql("""
                SELECT id, 1 AS k, ARRAY(n) AS list, NAMED_STRUCT('{} `n', n) AS record, MAP('a', ARRAY(n)) AS tags
                FROM VALUES (1, 10), (2, 9), (3, NULL), (4, -1), (5, -2) AS t(id, n)""");
        String path = folder.resolve("rows").toString();
        rows.write().parquet(path);
        for (String column : List.of("list", "record", "tags")) {
            assertThat(survivors("-k k --max " + column, rows.where("id < 3"))).containsExactly("1");
            assertThat(survivors("-k k --min " + column, spark.read().parquet(path)))
                    .containsExactly("5");
        }
        assertThat(LocalSpark.lines(rule("-k k --max record --rank-column n --all-rows --select id")
                        .apply(rows)
                        .survivors()))
                .containsExactlyInAnyOrder("3|1", "1|2", "2|3", "4|4", "5|5");
    }

    @Test
    void keysAreEqualByTheirParts() {
        Dataset<Row> rows = spark.sql("""
                SELECT id, STRUCT(ARRAY(n), MAP(bytes, 1), CAST(text AS STRING) COLLATE UTF8_LCASE, PARSE_JSON('1')) AS k
                FROM VALUES (1, 0D, X'00', X'61'), (2, -0D, X'00', X'61'), (3, 0D, X'01', X'61'), (4, 0D, X'00', X'41'),
                  (5, 0D, X'00', X'FE'), (6, 0D, X'00', X'FF') AS t(id, n, bytes, text)""");
        assertThat(survivors("-k k", rows)).containsExactlyInAnyOrder("1", "3", "4", "5", "6");
    }

    @Test
    void mapKeysAreWrittenAsTheirValues() {
        Dataset<Row> rows = spark.sql("""
                SELECT MAP(X'00FF', 1), NAMED_STRUCT('a.b', ARRAY(MAP(DATE'2026-01-31', MAP(ARRAY(1), 2))), 'c', 3)""");
        assertThat(LocalSpark.lines(rows.toDF("bytes", "deep")))
                .containsExactly("{\"00FF\":1}|{\"a.b\":[{\"2026-01-31\":{\"[1]\":2}}],\"c\":3}");
    }

    @Test
    @Tag("iceberg")
    void aMergeComparesPartsAndStoresThemWholeOrStops() {
        TableName table = TableName.parse("lake.shop.releases");
        spark.sql("CREATE TABLE lake.shop.releases (k ARRAY<INT>, v STRUCT<major: INT, minor: INT>) USING iceberg");
        spark.sql("INSERT INTO lake.shop.releases VALUES (ARRAY(1), STRUCT(1, 9))");
        Deduplicator rule = rule("-k k --max v");
        String batch = "SELECT ARRAY(1L) AS k, NAMED_STRUCT(%s) AS v";
        rule.merge(spark.sql(batch.formatted("'major', 1L, 'minor', 10")), table, Merge.Mode.APPLY);

        for (List<String> bad : List.of(
                List.of("'minor', 3, 'major', 2", "same fields in the same order"),
                List.of("'major', 2.5, 'minor', 0", "cannot hold"),
                List.of("'major', 2, 'minor', 'x'", "cannot hold"))) {
            assertThatThrownBy(() -> rule.merge(spark.sql(batch.formatted(bad.getFirst())), table, Merge.Mode.APPLY))
                    .hasMessageContaining(bad.getLast());
        }
        assertThat(LocalSpark.lines(spark.table("lake.shop.releases")))
                .containsExactly("[1]|{\"major\":1,\"minor\":10}");
    }
}
