package dev.keepone.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepone.cli.RuleArguments;
import dev.keepone.core.Summary;
import dev.keepone.core.flow.Plan;
import dev.keepone.formats.Imported;
import dev.keepone.formats.RuleFiles;
import dev.keepone.formats.Selection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeduplicatorTest {
    private final SparkSession spark = LocalSpark.session();

    @TempDir
    Path folder;

    private static Deduplicator rule(String arguments) {
        return RuleArguments.deduplicator(List.of(arguments.split(" ")));
    }

    private Dataset<Row> stored(Dataset<Row> rows) {
        String path = folder.resolve("rows 100% new").toString();
        rows.write().parquet(path);
        return spark.read().parquet(path);
    }

    @Test
    void aKeyWithHalfOfAllRowsReachesNoTaskWhole() throws Exception {
        Dataset<Row> rows = spark.range(0, 8_000, 1, 4).selectExpr("IF(id % 2 = 0, -1, id) AS k", "id AS v");
        Dataset<Row> parquet = stored(rows);
        AtomicLong mostRead = new AtomicLong();
        SparkListener listener = new SparkListener() {
            @Override
            public void onTaskEnd(SparkListenerTaskEnd end) {
                mostRead.accumulateAndGet(end.taskMetrics().shuffleReadMetrics().recordsRead(), Math::max);
            }
        };
        spark.sparkContext().addSparkListener(listener);
        try {
            for (Dataset<Row> input : List.of(rows, parquet)) {
                Deduplicated result = rule("-k k --max v").apply(input);
                assertThat(LocalSpark.lines(result.survivors())).hasSize(4_001).contains("-1|7998");
                assertThat(result.summary()).isEqualTo(new Summary(8_000, 4_001, 3_999, 1, 0, 0));
            }
            spark.sparkContext().listenerBus().waitUntilEmpty();
        } finally {
            spark.sparkContext().removeSparkListener(listener);
        }
        assertThat(mostRead.get()).isBetween(1L, 3_000L);
    }

    @Test
    void parquetUnderAFilterKeepsFileOrderWhateverThePartitionCount() {
        Dataset<Row> rows = stored(spark.range(0, 3_000, 1, 3).selectExpr("id % 1700 AS k", "-id AS v"))
                .where("k > 0")
                .selectExpr("k", "-v AS position");
        for (int partitions : new int[] {1, 5}) {
            Deduplicated result =
                    rule("-k k --keep last --partitions " + partitions).apply(rows);
            assertThat(result).isInstanceOf(ByRowId.class);
            assertThat(LocalSpark.lines(result.survivors().selectExpr("COUNT(*)", "MIN(position)")))
                    .containsExactly("1699|1300");
        }
    }

    @Test
    void aFileThatIsReadTwiceLosesItsSecondCopy() {
        String file = stored(spark.range(0, 3, 1, 1).toDF()).inputFiles()[0];
        String path = ParquetScan.normalized(file);
        assertThat(rule("-k id")
                        .apply(spark.read().parquet(path, path))
                        .survivors()
                        .count())
                .isEqualTo(3);
    }

    @Test
    void noFilterOfOursReachesTheFilesOfAnyDataset() {
        Dataset<Row> file = spark.read().parquet("src/test/resources/polars-nan.parquet");
        Deduplicated result = rule("-k k --min row").apply(file.repartition(2));
        assertThat(result).isInstanceOf(ByWindow.class);
        assertThat(LocalSpark.lines(result.survivors())).containsExactlyInAnyOrder("1.0|0", "2.0|2", "NaN|3");
        assertThat(LocalSpark.lines(result.removed())).containsExactly("1.0|1");
        assertThat(result.summary()).isEqualTo(new Summary(4, 3, 1, 1, 0, 0));
    }

    @Test
    void aRankingThatMissesRowsStopsTheRun() {
        Dataset<Row> file = spark.read().parquet("src/test/resources/polars-nan.parquet");
        Subject bound = rule("-k k").bind(file, "The file", Optional.empty());
        Subject exposed = bound.with(
                ParquetScan.behind(file).orElseThrow().numbered(bound.rowId().orElseThrow(), Optional.empty()));
        assertThatThrownBy(() -> new ByRowId(exposed)).hasMessageContaining("Two readings of the input");
    }

    @Test
    void partitionsSetTheWidthOfTheShuffle() {
        Dataset<Row> survivors =
                rule("-k id --partitions 7").apply(spark.range(20).toDF()).survivors();
        assertThat(survivors.rdd().getNumPartitions()).isEqualTo(7);
    }

    @Test
    void cdapsNumPartitionsSetsItToo(@TempDir Path place) throws Exception {
        Path plugin = Files.writeString(place.resolve("plugin.json"), """
                {"name": "Deduplicate", "properties": {"uniqueFields": "id", "numPartitions": "5"}}""");
        Dataset<Row> survivors =
                rule("--rule " + plugin).apply(spark.range(20).toDF()).survivors();
        assertThat(survivors.rdd().getNumPartitions()).isEqualTo(5);
    }

    @Test
    void comparesKeysExactlyWhateverTheirTypeOrCollation() {
        Dataset<Row> rows = spark.sql("""
                SELECT name COLLATE UTF8_LCASE AS name, MAP('a', n) AS tags, zero
                FROM VALUES ('a', 1, 0D), ('A', 1, 0D), ('a', 1, -0D), ('a', 2, 0D) AS t(name, n, zero)""");
        for (Dataset<Row> input : List.of(rows, stored(rows))) {
            assertThat(rule("--keep first").apply(input).summary().rowsKept()).isEqualTo(3);
        }
    }

    @Test
    void runsAFlow() {
        Imported.OfFlow job = (Imported.OfFlow) RuleFiles.load(
                Path.of("../examples/orders.osh"), new Selection(Optional.empty(), Optional.empty(), Map.of()));
        Dataset<Row> orders = spark.read().option("header", true).csv("../examples/orders.csv");
        String input = Plan.of(job.flow(), Plan.Settings.NONE).inlets().get(0).name();
        SparkFlow flow = new SparkFlow(job.flow(), Plan.Settings.NONE, Map.of(input, orders));
        String output = flow.plan().outlets().get(0).name();

        assertThat(LocalSpark.lines(flow.output(output)))
                .hasSize(5)
                .startsWith("1001|Northside Bakery|delivered|120.00", "1002|Harbour Cycles|placed|89.50");
        assertThat(flow.removed(output, "OnePerOrder").count()).isEqualTo(5);
        assertThat(flow.summary(output, "OnePerOrder").duplicateKeys()).isEqualTo(4);
    }

    @Test
    void theFilterNeverMissesARepeatedHash() {
        Random random = new Random(1);
        long[] hashes = random.longs(50_000).toArray();
        HashTally tally = new HashTally();
        Arrays.stream(hashes).forEach(tally::add);
        Arrays.stream(hashes).limit(5_000).forEach(tally::add);
        long[] segment = tally.segment(1 << 20);
        KeyFilter filter = new KeyFilter(new long[][] {segment});

        assertThat(Arrays.stream(hashes).limit(5_000).allMatch(filter::mayRepeat))
                .isTrue();
        assertThat(tally.stoppedBy(segment))
                .isEqualTo(Arrays.stream(hashes)
                        .filter(hash -> !filter.mayRepeat(hash))
                        .count())
                .isGreaterThan(44_000);
    }
}
