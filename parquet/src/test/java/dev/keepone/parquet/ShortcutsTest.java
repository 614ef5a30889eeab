package dev.keepone.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keepone.core.Findings;
import dev.keepone.core.Keep;
import dev.keepone.core.Key;
import dev.keepone.core.NullKeys;
import dev.keepone.core.Rule;
import dev.keepone.core.RuleSyntax;
import dev.keepone.core.Summary;
import dev.keepone.files.engine.Listing;
import dev.keepone.files.engine.Resources;
import dev.keepone.files.engine.Tuning;
import dev.keepone.files.io.Progress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Repeats settled early, rows compared only on a tie and pages passed over, against the generated SQL. */
class ShortcutsTest {
    /** Few keys, many, one crowded among unique ones, keys that drift, and keys that differ only in their top bits. */
    private static final List<String> KEYS = List.of(
            "r % 7 - 3",
            "r % 900", "r % 9000", "if(r % 2 = 0, 0, n)", "n // 40 + r % 30", "(r % 200 - 100) * 72057594037927936");

    /** Few values, many, rising, falling and extreme ones. */
    private static final List<String> ORDERS = List.of(
            "s % 2", "s - 500000", "n // 3", "-n", "[-9223372036854775808, -1, 0, 9223372036854775807][1 + s % 4]");

    @AutoClose
    private final Workshop shop;

    ShortcutsTest(@TempDir Path folder) throws Exception {
        shop = new Workshop(folder);
    }

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("keepone.cases", 30));
    }

    private static <T> T any(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static String withNulls(String value, int salt, Random random) {
        return "if(hash(n, %d) %% 1000 < %d, NULL, %s)::BIGINT"
                .formatted(salt, any(random, List.of(0, 0, 1, 300)), value);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void numbersAreJudgedAsInSql(int seed) throws Exception {
        Random random = new Random(seed * 7919L);
        shop.write(
                "in.parquet",
                """
                SELECT %s AS k, %s AS o, if(hash(n, 5) %% %d = 0, 'other', 'same') AS v
                FROM (SELECT n, (hash(n, %d) %% 1000000)::BIGINT AS r, (hash(n * 3 + 1) %% 1000000)::BIGINT AS s
                  FROM range(7000) t(n))""".formatted(
                                withNulls(KEYS.get(seed % KEYS.size()), 1, random),
                                withNulls(any(random, ORDERS), 2, random),
                                any(random, List.of(3, 2000)),
                                seed + 10),
                "ROW_GROUP_SIZE 2048");
        Rule.Builder builder = Rule.builder()
                .key(Key.of(List.of("k")))
                .keep(any(random, List.of(Keep.FIRST, Keep.FIRST, Keep.LAST, Keep.LAST, Keep.NONE)))
                .nullKeys(any(random, List.of(NullKeys.KEEP, NullKeys.EQUAL)));
        if (builder.build().keep() != Keep.NONE && random.nextInt(4) > 0) {
            builder.order(RuleSyntax.order(any(random, List.of("o", "o desc", "o nulls first", "o desc nulls first"))));
        }
        Tuning tuning =
                new Tuning(1 << 10, 1 << random.nextInt(6, 13), 1 << 14, 1 << 8, 24, any(random, List.of(-1L, 255L)));
        Resources resources =
                new Resources(1L << random.nextInt(20, 25), shop.resources.tempDirectory(), random.nextInt(1, 4));
        assertAgreesWithSql(new ParquetEngine(resources, Progress.NONE, tuning), builder.build());
    }

    @Test
    void pagesWithNoWantedRowArePassedOver() throws Exception {
        StringBuilder lines = new StringBuilder();
        for (int row = 0; row < 90_000; row++) {
            boolean repeats = row == 3 || row == 45_000 || row == 89_999;
            lines.append("{\"k\":%d,\"o\":1,\"v\":%s}\n"
                    .formatted(repeats ? -1 : row, row % 3 == 1 ? null : "\"v" + row % 1000 + '"'));
        }
        Files.writeString(shop.folder.resolve("in.jsonl"), lines);
        shop.convert(Rule.builder(), "in.jsonl", "in.parquet", Optional.empty());
        assertAgreesWithSql(
                shop.withoutDuckDb(256 << 20),
                Rule.builder()
                        .key(Key.of(List.of("k")))
                        .order(RuleSyntax.order("o"))
                        .build());
    }

    private void assertAgreesWithSql(ParquetEngine engine, Rule rule) throws Exception {
        ParquetFiles forDuckDb = shop.forDuckDb("in.parquet");
        ParquetFiles direct = shop.files("in.parquet");
        Summary expected = shop.engine
                .run(rule, forDuckDb, shop.to("sql.csv"), Optional.of(shop.to("sql-old.csv")))
                .summary();
        assertThat(engine.run(rule, direct, shop.to("new.csv"), Optional.of(shop.to("old.csv")))
                        .summary())
                .as(rule.toString())
                .isEqualTo(expected);
        assertThat(shop.folder.resolve("new.csv")).hasSameBinaryContentAs(shop.folder.resolve("sql.csv"));
        assertThat(shop.folder.resolve("old.csv")).hasSameBinaryContentAs(shop.folder.resolve("sql-old.csv"));
        engine.run(rule, direct, shop.to("new.parquet"), Optional.of(shop.to("old.parquet")));
        for (String name : List.of("new", "old")) {
            shop.duckDb.execute(
                    "COPY (" + shop.from(name + ".parquet") + ") TO '" + shop.folder.resolve("copied.csv") + "'");
            assertThat(shop.folder.resolve("copied.csv")).hasSameBinaryContentAs(shop.folder.resolve(name + ".csv"));
        }
        assertThat(engine.find(rule, direct, new Listing(30, 3)))
                .as(rule.toString())
                .isEqualTo(shop.engine.find(rule, forDuckDb, new Listing(30, 3)));
        assertThat(places(engine.check(rule, direct, Listing.ofPlaces(4, 2))))
                .isEqualTo(places(shop.engine.check(rule, forDuckDb, new Listing(4, 2))));
    }

    private static List<String> places(Findings findings) {
        return findings.largest().stream()
                .map(group -> group.key() + " " + group.size()
                        + group.rows().stream().map(Findings.Row::line).toList())
                .toList();
    }
}
