package dev.keepone.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepone.cli.RuleArguments;
import dev.keepone.core.Summary;
import dev.keepone.core.flow.Plan;
import dev.keepone.formats.Imported;
import dev.keepone.formats.RuleFiles;
import dev.keepone.formats.Selection;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.XXH64;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("internals")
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
    void keysWithOneHashStayApart() {
        // XXH64 mixes the second long into a state that the first one made, in a step that can be undone.
        long firstPrime = 0x9E3779B185EBCA87L;
        long secondPrime = 0xC2B2AE3D27D4EB4FL;
        LongUnaryOperator state = first -> XXH64.hashLong(first, 42) + 0x27D4EB2F165667C5L + Long.BYTES;
        LongUnaryOperator inverse = odd -> BigInteger.valueOf(odd)
                .modInverse(BigInteger.ONE.shiftLeft(Long.SIZE))
                .longValue();
        long mixed = state.applyAsLong(1) ^ state.applyAsLong(2);
        long twin = Long.rotateRight(mixed * inverse.applyAsLong(firstPrime), 31) * inverse.applyAsLong(secondPrime);
        Dataset<Row> rows = spark.range(0, 12, 1, 2)
                .selectExpr("1 + id % 2 AS a", "IF(id % 2 = 0, 0, " + twin + "L) AS b", "id AS v");
        Deduplicator rule = rule("-k a,b --max v");
        Column hash = rule.bind(rows, "The rows", Optional.empty()).keyHash();
        assertThat(Set.copyOf(LocalSpark.lines(rows.select(hash.as("hash"))))).hasSize(1);

        for (Dataset<Row> input : List.of(rows, stored(rows))) {
            Deduplicated result = rule.apply(input);
            assertThat(LocalSpark.lines(result.survivors().select("v"))).containsExactlyInAnyOrder("10", "11");
            assertThat(LocalSpark.lines(result.removed())).hasSize(10);
            assertThat(result.summary()).isEqualTo(new Summary(12, 2, 10, 2, 0, 0));
        }
    }

    @Test
    void keysThatDifferInWhereTheirNullsAreHashApart() {
        Dataset<Row> rows = spark.sql("SELECT * FROM VALUES (1, NULL), (NULL, 1) AS t(a, b)");
        Column hash = rule("-k a,b").bind(rows, "The rows", Optional.empty()).keyHash();
        assertThat(LocalSpark.lines(rows.select(hash.as("hash")))).doesNotHaveDuplicates();
    }

    @Test
    void moreRepeatedRowsThanATaskHoldsStillMeet() {
        Dataset<Row> rows =
                spark.range(0, 1_200, 1, 1).selectExpr("id % 300 AS k", "id DIV 600 AS v", "SPACE(80000) AS filler");
        Deduplicated result = rule("-k k --max v").apply(rows);
        assertThat(LocalSpark.lines(result.survivors().selectExpr("COUNT(DISTINCT k)", "SUM(v)")))
                .containsExactly("300|300");
        assertThat(rule("-k k,filler --max v").apply(rows).summary())
                .isEqualTo(new Summary(1_200, 300, 900, 300, 0, 300));
    }

    @Test
    void whereAnyRowMayWinNoneIsBothKeptAndRemoved() {
        Dataset<Row> rows = spark.range(0, 600, 1, 3).selectExpr("id % 7 AS k", "HASH(id) AS v");
        Deduplicated result = rule("-k k --ties any").apply(rows);
        assertThat(LocalSpark.lines(result.survivors().union(result.removed())))
                .containsExactlyInAnyOrderElementsOf(LocalSpark.lines(rows));
    }

    @Test
    void resultsAreOrdinaryDatasets() {
        Dataset<Row> rows = spark.range(0, 6, 1, 2).selectExpr("id % 2 AS `k.1`", "id AS entry", "MAP(id, 1) AS f2");
        Dataset<Row> survivors = rule("-k k.1 --max entry").apply(rows).survivors();
        assertThat(survivors.schema()).isEqualTo(rows.schema());
        assertThat(survivors.queryExecution().analyzed().deterministic()).isTrue();
        assertThat(LocalSpark.lines(survivors.join(survivors, "entry").select("entry")))
                .containsExactlyInAnyOrder("4", "5");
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
        assertThat(result).isInstanceOf(ByShuffle.class);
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

        assertThat(Arrays.stream(hashes).limit(5_000).allMatch(filter)).isTrue();
        assertThat(tally.stoppedBy(segment))
                .isEqualTo(
                        Arrays.stream(hashes).filter(hash -> !filter.test(hash)).count())
                .isGreaterThan(44_000);
    }
}
