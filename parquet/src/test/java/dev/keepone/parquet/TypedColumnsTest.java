package dev.keepone.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepone.core.Findings;
import dev.keepone.core.Keep;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Key;
import dev.keepone.core.Match;
import dev.keepone.core.NullKeys;
import dev.keepone.core.Projection;
import dev.keepone.core.Rule;
import dev.keepone.core.RuleSyntax;
import dev.keepone.core.Summary;
import dev.keepone.files.engine.Listing;
import dev.keepone.files.engine.Resources;
import dev.keepone.files.engine.Tuning;
import dev.keepone.files.io.Progress;
import dev.keepone.parquet.pages.Footer;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is read straight from the pages, against DuckDB doing the same work on the same file. */
class TypedColumnsTest {
    /** Each type's awkward values, separated by bars. */
    private static final Map<String, String> VALUES = new TreeMap<>(Map.ofEntries(
            Map.entry("BOOLEAN", "true|false"),
            Map.entry("TINYINT", "-128|-1|0|127"),
            Map.entry("INTEGER", "-2147483648|-257|-256|-129|-128|-1|0|127|128|255|256|2147483647"),
            Map.entry("BIGINT", "-9223372036854775808|-4294967296|-1|0|72057594037927936|9223372036854775807"),
            Map.entry("UINTEGER", "0|1|2147483648|4294967295"),
            Map.entry("UBIGINT", "0|1|9223372036854775808|18446744073709551615"),
            Map.entry("FLOAT", "nan|inf|-inf|0|0.1|-1.5|1e-5|3e38|16777216"),
            Map.entry(
                    "DOUBLE",
                    "nan|-nan|inf|-inf|0|-0.0|0.1|-1999.99|1e-4|1.25e-4|1e-5|1e15|1e16|1.5e300|12345678.9012345"),
            Map.entry("DECIMAL(2, 2)", "-0.99|-0.05|0|0.5"),
            Map.entry("DECIMAL(9, 0)", "-999999999|0|7"),
            Map.entry("DECIMAL(18, 4)", "-99999999999999.9999|-0.0001|0|0.1234|1.5"),
            Map.entry("DECIMAL(38, 10)", "-9999999999999999999999999999.5|-1|0|0.0000000001|1234567890123456789012"),
            Map.entry("DATE", "-infinity|0044-03-15 (BC)|0001-01-01|1969-12-31|2024-02-29|12345-01-01|infinity"),
            Map.entry(
                    "TIMESTAMP",
                    "-infinity|0044-03-15 (BC) 12:00:00|1969-12-31 23:59:59.5|9999-12-31 23:59:59.999999|infinity"),
            Map.entry("TIMESTAMPTZ", "1500-01-01 00:00:00|1969-12-31 23:59:59.00001|2024-01-01 10:00:00+02"),
            Map.entry("TIMESTAMP_MS", "1969-12-31 23:59:59.999|2024-01-01 00:00:00"),
            Map.entry(
                    "TIMESTAMP_NS",
                    "1969-12-31 23:59:59.000000001|2024-01-01 00:00:00.1|2024-01-01 00:00:00.100000001"),
            Map.entry(
                    "VARCHAR",
                    "| |a|A| a |É|é|ab|a\u0001|a,b|a\tb|#|\"q\"|two\nlines\r|\\|\uffff|😀|" + "long".repeat(1100))));

    private static final Map<String, String> NOT_WRITTEN_DIRECTLY = new TreeMap<>(Map.of(
            "BLOB", "|\\x00|\\x00\\x00|\\x01|a|A| a|\\xFF",
            "TIME", "00:00:00|12:00:00.5|23:59:59",
            "UUID", "00000000-0000-0000-0000-000000000001|80000000-0000-0000-0000-000000000000"));

    /** Small enough for a few thousand rows to be combined, sifted and spilled. */
    private static final Tuning TINY = new Tuning(1 << 10, 1 << 11, 1 << 14, 1 << 8, 24, -1L);

    @AutoClose
    private final Workshop shop;

    TypedColumnsTest(@TempDir Path folder) throws Exception {
        shop = new Workshop(folder);
    }

    private List<String> writeRows(Map<String, String> types, String... options) throws Exception {
        List<String> names = new ArrayList<>();
        StringBuilder query = new StringBuilder("SELECT n, hash(n) % 2000 AS k");
        types.forEach((type, values) -> {
            String name = type.replaceAll("\\W", "").toLowerCase(Locale.ROOT) + "_";
            int choices = values.split("\\|", -1).length + 1;
            query.append(", split('%s', '|')[1 + (hash(n * 100 + %d) %% %d)::INT]::%s AS %s"
                    .formatted(values, names.size(), choices, type, name));
            names.add(name);
        });
        shop.write("in.parquet", query + " FROM range(4500) t(n)", options);
        return names;
    }

    private static Map<String, String> allTypes() {
        Map<String, String> types = new TreeMap<>(VALUES);
        types.putAll(NOT_WRITTEN_DIRECTLY);
        return types;
    }

    @ParameterizedTest
    @ValueSource(strings = {"ROW_GROUP_SIZE 2048", "DICTIONARY_SIZE_LIMIT 0"})
    void everyTypeComparesAsInSql(String option) throws Exception {
        List<String> names = writeRows(allTypes(), option);
        ParquetFiles forDuckDb = shop.forDuckDb("in.parquet");
        Random random = new Random(option.length());
        for (String name : names) {
            String other = names.get(random.nextInt(names.size()));
            String order = name + (random.nextBoolean() ? " desc" : "") + (random.nextBoolean() ? " nulls first" : "");
            Rule.Builder rule = Rule.builder()
                    .key(Key.of(random.nextInt(3) == 0 || other.equals(name) ? List.of("k") : List.of("k", other)))
                    .order(RuleSyntax.order(order))
                    .keep(random.nextBoolean() ? Keep.FIRST : Keep.LAST);
            assertSameSurvivors(rule, forDuckDb);
            assertSameSurvivors(
                    Rule.builder()
                            .key(Key.of(List.of(name)))
                            .match(new Match(random.nextBoolean(), random.nextBoolean()))
                            .nullKeys(random.nextBoolean() ? NullKeys.KEEP : NullKeys.EQUAL),
                    forDuckDb);
        }
    }

    private void assertSameSurvivors(Rule.Builder builder, ParquetFiles forDuckDb) throws Exception {
        Rule rule = builder.projection(new Projection(List.of("n"), List.of(), List.of()))
                .build();
        Summary expected = shop.engine
                .run(rule, forDuckDb, shop.to("sql.csv"), Optional.empty())
                .summary();
        for (ParquetEngine engine : List.of(shop.withoutDuckDb(256 << 20), spilling())) {
            Summary summary = engine.run(rule, shop.files("in.parquet"), shop.to("direct.csv"), Optional.empty())
                    .summary();
            assertThat(summary).as(rule.toString()).isEqualTo(expected);
            assertThat(shop.folder.resolve("direct.csv"))
                    .as(rule.toString())
                    .hasSameBinaryContentAs(shop.folder.resolve("sql.csv"));
        }
    }

    private ParquetEngine spilling() {
        return new ParquetEngine(new Resources(16 << 20, shop.resources.tempDirectory(), 3), Progress.NONE, TINY);
    }

    @Test
    void findAndCheckSayWhatSqlSays() throws Exception {
        Map<String, String> types = new TreeMap<>(VALUES);
        types.keySet().retainAll(List.of("BOOLEAN", "INTEGER", "DOUBLE", "VARCHAR"));
        writeRows(types, "ROW_GROUP_SIZE 2048");
        shop.write(
                "in2.parquet",
                "SELECT * EXCLUDE n REPLACE (k % 40 AS k) " + shop.from("in.parquet"),
                "ROW_GROUP_SIZE 2048");
        ParquetFiles forDuckDb = shop.forDuckDb("in2.parquet");
        Listing listing = new Listing(20, 3, true);
        for (Rule.Builder builder : List.of(
                Rule.builder(),
                Rule.builder().key(Key.of(List.of("k", "boolean_"))).keep(Keep.NONE),
                Rule.builder().key(Key.of(List.of("k", "integer_"))).order(RuleSyntax.order("varchar_ desc, double_")),
                Rule.builder()
                        .key(Key.of(List.of("k", "double_")))
                        .order(RuleSyntax.order("integer_, varchar_, boolean_ desc")),
                Rule.builder()
                        .key(Key.of(List.of("varchar_", "k")))
                        .match(new Match(true, true))
                        .keep(Keep.LAST))) {
            Rule rule = builder.build();
            Findings found = shop.engine.find(rule, forDuckDb, listing);
            Findings checked = shop.engine.check(rule, forDuckDb, new Listing(5, 2));
            assertThat(found.largest()).hasSize(20);
            for (ParquetEngine engine : List.of(shop.engine, spilling())) {
                assertThat(engine.find(rule, shop.files("in2.parquet"), listing))
                        .isEqualTo(found);
                assertThat(engine.check(rule, shop.files("in2.parquet"), new Listing(5, 2)))
                        .isEqualTo(checked);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "tsv", "jsonl"})
    void commonTypesAreWrittenAsDuckDbWritesThem(String extension) throws Exception {
        writeRows(VALUES, "ROW_GROUP_SIZE 2048");
        assertSameText(extension, shop.forDuckDb("in.parquet"));
    }

    @Test
    void commonTypesAreListedAsDuckDbListsThem() throws Exception {
        writeRows(VALUES, "ROW_GROUP_SIZE 2048");
        Rule rule = Rule.builder().key(Key.of(List.of("k"))).build();
        assertThat(shop.withoutDuckDb(256 << 20).find(rule, shop.files("in.parquet"), new Listing(50, 5)))
                .isEqualTo(shop.engine.find(rule, shop.forDuckDb("in.parquet"), new Listing(50, 5)));
    }

    @Test
    void aTimeBeyondDuckDbIsWrittenAsTextOrElseNamed() throws Exception {
        Path input = shop.write(
                "in.parquet",
                "SELECT 1 AS k, make_timestamp_ms(4702111234474)::TIMESTAMP_MS AS at",
                "COMPRESSION uncompressed");
        // The value's two highest bytes are zero, and now become 0x40.
        String stored = new String(
                ByteBuffer.allocate(8)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putLong(4702111234474L)
                        .array(),
                ISO_8859_1);
        Files.writeString(
                input, Files.readString(input, ISO_8859_1).replace(stored, stored.substring(0, 6) + "@@"), ISO_8859_1);
        Rule.Builder rule = Rule.builder().rank(new Rule.Rank("r", false));
        shop.run(rule, "out.csv", "in.parquet");
        assertThat(shop.folder.resolve("out.csv")).content().matches("k,at,r\n1,\\d{9}-.*,1\n");
        assertThatThrownBy(() -> shop.run(rule, "out.parquet", "in.parquet"))
                .hasMessageEndingWith(
                        "in.parquet, a timestamp in the column \"at\" is over 290,000 years from today, which is"
                                + " beyond DuckDB, and this run needs that. If it stands for no value or is in the wrong unit,"
                                + " correct it. Or else --drop its column.");
    }

    @Test
    void anyNumberAndTimeIsWrittenAsDuckDbWritesIt() throws Exception {
        shop.write("in.parquet", """
                SELECT n // 2 AS k, ((hash(n) % 2000000)::INT - 1000000) / 10 ** (n % 12) AS "short, or not",
                    hash(n, 1) / 7 * 10 ** (n % 24 - 28) AS long, (hash(n, 2) % 99999 / 10 ** (n % 12))::FLOAT AS float,
                    make_timestamp((hash(n, 3) >> 5)::BIGINT - 100000000000000000) AS "#at"
                FROM range(20000) t(n)""", "ROW_GROUP_SIZE 2048");
        assertSameText("csv", shop.forDuckDb("in.parquet"));
    }

    private void assertSameText(String extension, ParquetFiles forDuckDb) throws Exception {
        Rule rule = Rule.builder()
                .key(Key.of(List.of("k")))
                .rank(new Rule.Rank("place", false))
                .build();
        shop.engine.run(rule, forDuckDb, shop.to("sql." + extension), Optional.of(shop.to("sql-old." + extension)));
        shop.withoutDuckDb(16 << 20)
                .run(
                        rule,
                        shop.files("in.parquet"),
                        shop.to("direct." + extension),
                        Optional.of(shop.to("old." + extension + ".gz")));
        assertThat(shop.folder.resolve("direct." + extension))
                .hasSameTextualContentAs(shop.folder.resolve("sql." + extension), UTF_8);
        try (InputStream removed =
                new GZIPInputStream(Files.newInputStream(shop.folder.resolve("old." + extension + ".gz")))) {
            assertThat(removed.readAllBytes())
                    .isEqualTo(Files.readAllBytes(shop.folder.resolve("sql-old." + extension)));
        }
    }

    @Test
    void columnsOfSeveralPagesAreReadInStep() throws Exception {
        shop.copyFixture("version-2-pages.parquet");
        Rule rule = Rule.builder()
                .key(Key.of(List.of("k")))
                .order(RuleSyntax.order("text desc"))
                .projection(new Projection(List.of("n", "k", "text"), List.of(), List.of()))
                .build();
        shop.withoutDuckDb(16 << 20).run(rule, shop.files("in.parquet"), shop.to("out.parquet"), Optional.empty());
        assertThat(shop.rows(shop.from("out.parquet")))
                .isEqualTo(shop.rows("SELECT n, k, text " + shop.from("in.parquet")
                        + " QUALIFY row_number() OVER (PARTITION BY k ORDER BY text DESC, n) = 1 ORDER BY n"));
    }

    @Test
    void textThatIsNotUtf8IsCopiedButNeverInterpreted() throws Exception {
        Path input = shop.write("in.parquet", "FROM (VALUES ('a'), ('b~z'), ('a')) t(k)", "COMPRESSION uncompressed");
        Files.writeString(input, Files.readString(input, ISO_8859_1).replace("b~z", "béz"), ISO_8859_1);
        Rule.Builder rule = Rule.builder().key(Key.of(List.of("k")));
        assertThat(shop.run(rule, "out.parquet", "in.parquet").summary().rowsKept())
                .isEqualTo(2);
        String message =
                "in.parquet, row 2: some text is not UTF-8, so it cannot be converted or have its case ignored."
                        + " Write the file again with valid text.";
        assertThatThrownBy(() -> shop.run(rule, "out.csv", "in.parquet")).hasMessageEndingWith(message);
        assertThatThrownBy(() -> shop.run(rule.match(new Match(true, false)), "out.parquet", "in.parquet"))
                .hasMessageEndingWith(message);
    }

    /** Without checksums a changed byte may go unseen, but it must not crash the reader. */
    @Test
    void damageInAKeyIsReportedAsSuch() throws Exception {
        Path input = shop.write(
                "in.parquet",
                "SELECT NULLIF(n % 5, 0) AS k, 'v' || n AS v, n % 3 = 0 AS b FROM range(40) t(n)",
                "COMPRESSION uncompressed");
        byte[] sound = Files.readAllBytes(input);
        var last = Footer.read("in", input).metadata().row_groups.get(0).columns.get(2).meta_data;
        int refused = 0;
        for (int at = 4; at < last.data_page_offset + last.total_compressed_size; at++) {
            byte[] bytes = sound.clone();
            bytes[at] ^= (byte) (at % 2 == 0 ? 0x82 : 0x7f);
            Files.write(input, bytes);
            try {
                shop.withoutDuckDb(16 << 20)
                        .run(
                                Rule.builder().build(),
                                shop.files("in.parquet"),
                                shop.to("out.parquet"),
                                Optional.empty());
            } catch (KeeponeException e) {
                assertThat(e).hasMessageContaining("in.parquet is damaged in the column");
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(100);
    }
}
