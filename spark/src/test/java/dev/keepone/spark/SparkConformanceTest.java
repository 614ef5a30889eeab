package dev.keepone.spark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keepone.conformance.Conformance;
import dev.keepone.conformance.Outcome;
import dev.keepone.conformance.Sample;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import dev.keepone.files.order.OrderType;
import dev.keepone.files.scan.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * The conformance suite on each of the three ways that rows reach Spark. A job takes a good part of a second, so by
 * default the cases are dealt out among the three; with {@code -Dspark.all} each way runs them all.
 */
class SparkConformanceTest {
    private static final int WAYS = 3;

    @TempDir
    static Path folder;

    abstract static class Way extends Conformance {
        private final int turn;

        Way(int turn) {
            this.turn = turn;
        }

        @Override
        protected boolean keepsInputOrder() {
            return false;
        }

        @Override
        protected int randomCases() {
            return Boolean.getBoolean("spark.all") ? 30 : 6;
        }

        @TestFactory
        @Override
        protected Stream<DynamicTest> survivors() {
            AtomicInteger dealt = new AtomicInteger();
            return super.survivors()
                    .filter(test -> Boolean.getBoolean("spark.all") || dealt.getAndIncrement() % WAYS == turn);
        }

        static Outcome outcome(Dataset<Row> kept, Dataset<Row> removed, Summary summary) {
            return new Outcome(List.of(kept.columns()), LocalSpark.cells(kept), LocalSpark.cells(removed), summary);
        }
    }

    @Nested
    class AnyDataset extends Way {
        AnyDataset() {
            super(0);
        }

        @Override
        protected Outcome apply(Sample sample, Rule rule) {
            Deduplicated result = Deduplicator.of(rule)
                    .withRowOrder(sample.rowOrder().stream().toList())
                    .apply(LocalSpark.of(sample));
            assertThat(result).isInstanceOf(ByShuffle.class);
            return outcome(result.survivors(), result.removed(), result.summary());
        }
    }

    @Nested
    class ParquetFiles extends Way {
        ParquetFiles() {
            super(1);
        }

        @Override
        protected Outcome apply(Sample sample, Rule rule) {
            String path = folder.resolve(UUID.randomUUID().toString()).toString();
            Dataset<Row> rows = LocalSpark.of(sample);
            rows.write().parquet(path);
            Deduplicated result = Deduplicator.of(rule)
                    .apply(LocalSpark.session().read().schema(rows.schema()).parquet(path));
            assertThat(result).isInstanceOf(rule.writesAllRows() ? ByShuffle.class : ByRowId.class);
            return outcome(result.survivors(), result.removed(), result.summary());
        }
    }

    @Nested
    class TextFiles extends Way {
        TextFiles() {
            super(2);
        }

        @Override
        protected Outcome apply(Sample sample, Rule rule) throws IOException {
            Path file = folder.resolve(UUID.randomUUID() + ".csv");
            Files.write(
                    file,
                    Stream.concat(Stream.of(sample.schema().names()), sample.rows().stream())
                            .map(row -> row.stream()
                                    .map(cell -> '"' + cell.replace("\"", "\"\"") + '"')
                                    .collect(joining(",")))
                            .toList());
            Map<String, OrderType> types = new HashMap<>();
            sample.schema().columns().stream()
                    .filter(column ->
                            List.of("double", "text").contains(column.type().declared()))
                    .forEach(column -> types.put(
                            column.name(),
                            OrderType.parse(column.type().declared().equals("text") ? "text" : "number")));
            SparkSession spark = LocalSpark.session();
            List<InputFile> files = InputFile.list(List.of(file.toString()), Storage.configuration(spark));
            try (TextOrigin origin =
                    new TextOrigin(spark, files, ReadOptions.DEFAULT.withNullValues(List.of("")), types, rule)) {
                Origin.Verdict verdict = origin.decide(Deduplicator.of(rule));
                return outcome(
                        verdict.rows(Origin.Side.SURVIVORS),
                        verdict.rows(Origin.Side.REMOVED),
                        verdict.counts().summary());
            }
        }
    }
}
