package dev.keepone.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keepone.cli.RuleArguments;
import dev.keepone.core.Summary;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Half of the rows have one key. No task may receive much more than half of those. */
class CrowdedKeysTest {
    private static final int ROWS = 32_000;
    private static final int CROWD = ROWS / 2;
    private static final String WIDTH = "spark.sql.shuffle.partitions";

    private final SparkSession spark = LocalSpark.session();
    private final String usualWidth = spark.conf().get(WIDTH);
    private final AtomicLong mostReceived = new AtomicLong();
    private final SparkListener listener = new SparkListener() {
        @Override
        public void onTaskEnd(SparkListenerTaskEnd end) {
            mostReceived.accumulateAndGet(end.taskMetrics().shuffleReadMetrics().recordsRead(), Math::max);
        }
    };

    @TempDir
    Path folder;

    @BeforeEach
    void listen() {
        spark.conf().set(WIDTH, 8);
        spark.sparkContext().addSparkListener(listener);
    }

    @AfterEach
    void noTaskReceivedTheCrowd() throws Exception {
        spark.sparkContext().listenerBus().waitUntilEmpty();
        spark.sparkContext().removeSparkListener(listener);
        spark.conf().set(WIDTH, usualWidth);
        assertThat(mostReceived.get()).isBetween(1L, CROWD * 2L / 3);
    }

    private static Deduplicator rule(String arguments) {
        return RuleArguments.deduplicator(List.of(arguments.split(" ")));
    }

    private Dataset<Row> rows(String key, String value) {
        return spark.range(0, ROWS, 1, 8).selectExpr("IF(id % 2 = 0, " + key + ", id) AS k", value + " AS v");
    }

    private Dataset<Row> stored(Dataset<Row> rows) {
        rows.write().parquet(folder + "/rows");
        return spark.read().parquet(folder + "/rows");
    }

    private static List<String> sorted(Dataset<Row> rows) {
        return LocalSpark.lines(rows).stream().sorted().toList();
    }

    private static List<String> crowd(Dataset<Row> rows) {
        return LocalSpark.lines(rows).stream()
                .filter(line -> line.startsWith("-1|"))
                .toList();
    }

    @Test
    void survivorsRemovedRowsAndCounts() {
        Dataset<Row> rows = rows("-1", "id");
        for (Dataset<Row> input : List.of(rows, stored(rows))) {
            Deduplicated result = rule("-k k --max v --partitions 7").apply(input);
            assertThat(crowd(result.survivors())).containsExactly("-1|" + (ROWS - 2));
            assertThat(sorted(result.survivors().union(result.removed()))).isEqualTo(sorted(rows));
            assertThat(result.summary()).isEqualTo(new Summary(ROWS, CROWD + 1, CROWD - 1, 1, 0, 0));
        }
    }

    @Test
    void exactCopies() {
        Dataset<Row> rows = rows("-1", "0");
        assertThat(crowd(rule("--keep first").apply(rows).removed())).hasSize(CROWD - 1);
        assertThat(crowd(rule("--keep none").apply(rows).removed())).hasSize(CROWD);
        assertThat(crowd(rule("--rank-column r --all-rows").apply(rows).survivors()).stream()
                        .mapToInt(line -> Integer.parseInt(line.substring("-1|0|".length())))
                        .distinct()
                        .summaryStatistics())
                .extracting("count", "min", "max")
                .containsExactly((long) CROWD, 1, CROWD);
    }

    @Test
    void rowsWithNoKey() {
        Dataset<Row> rows = rows("NULL", "id");
        assertThat(sorted(rule("-k k").apply(rows).survivors())).isEqualTo(sorted(rows));
        assertThat(sorted(rule("-k k --rank-column r --all-rows").apply(rows).survivors()))
                .isEqualTo(sorted(rows.selectExpr("*", "1")));
    }

    @Test
    @Tag("internals")
    void ranksCountOnFromTaskToTask() {
        // Two crowds, so that one task has the end of one and the start of the other.
        Dataset<Row> rows = spark.range(0, ROWS, 1, 8)
                .selectExpr("CASE WHEN id % 2 = 0 THEN -1 WHEN id % 8 < 7 THEN -2 ELSE id END AS k", "id AS v");
        List<String> expected = sorted(rows.selectExpr(
                "*", "CASE k WHEN -1 THEN v DIV 2 + 1 WHEN -2 THEN v DIV 8 * 3 + v % 8 DIV 2 + 1 ELSE 1 END"));
        Stream.of(rows, stored(rows))
                .map(rule("-k k --min v --rank-column r --all-rows")::apply)
                .forEach(result -> assertThat(sorted(result.survivors())).isEqualTo(expected));
    }
}
