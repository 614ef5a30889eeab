package dev.keepone.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepone.core.Key;
import dev.keepone.core.Rule;
import dev.keepone.core.RuleSyntax;
import dev.keepone.parquet.pages.Footer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Parquet to Parquet, against DuckDB's own reading of the input. */
class PagesTest {
    private static final String VARIED = """
            SELECT n, hash(n) %% %d AS k, n // 100 AS run, hash(n, 1) AS unsigned,
                CASE WHEN hash(n, 2) %% 4 > 0 THEN 'é' || hash(n, 3) %% 50 END AS few, md5(n::VARCHAR) AS many,
                CASE WHEN n %% 9 > 0 THEN hash(n, 4) %% 2 = 0 END AS flag, (hash(n, 5) %% 999)::FLOAT - 700 AS real,
                (hash(n, 6)::HUGEINT - 9000000000000000000)::DECIMAL(30, 2) AS money,
                CASE WHEN n %% 7 > 0 THEN [{a: range(n %% 3), b: MAP {'x': NULLIF(n %% 2, 0)}}, NULL] END AS nested
            FROM range(5000) numbers(n)""";

    @AutoClose
    private final Workshop shop;

    PagesTest(@TempDir Path folder) throws Exception {
        shop = new Workshop(folder);
    }

    @ParameterizedTest
    @CsvSource({"3, snappy", "4000, snappy", "4000, zstd", "4000, gzip", "900000, uncompressed"})
    void keepsValuesAndMeasuresBounds(int keys, String compression) throws Exception {
        shop.write("in.parquet", VARIED.formatted(keys), "COMPRESSION " + compression, "ROW_GROUP_SIZE 2048");
        assertSplit();
        assertSameSchema();
        for (String column : List.of("k", "unsigned", "few", "many", "real", "money")) {
            String type = shop.rows("SELECT typeof(" + column + ") " + shop.from("in.parquet"))
                    .get(0)
                    .get(0);
            String bounds = """
                    SELECT min(stats_min_value::%1$s)::VARCHAR, max(stats_max_value::%1$s)::VARCHAR,
                    sum(stats_null_count) FROM parquet_metadata('%2$s') WHERE path_in_schema = '%3$s'
                    """.formatted(type, shop.folder.resolve("kept.parquet"), column);
            String measured = "SELECT min(%1$s)::VARCHAR, max(%1$s)::VARCHAR, count(*) - count(%1$s) FROM expected"
                    .formatted(column);
            assertThat(shop.rows(bounds)).isEqualTo(shop.rows(measured));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"PARQUET_VERSION v2", "COMPRESSION lz4_raw"})
    void otherEncodingsGoThroughDuckDb(String option) throws Exception {
        shop.write("in.parquet", VARIED.formatted(4000), option, "ROW_GROUP_SIZE 2048");
        assertSplit();
    }

    @ParameterizedTest
    @ValueSource(strings = {"version-2-pages.parquet", "int96.parquet"})
    void keepsTypesThatDuckDbWouldChange(String fixture) throws Exception {
        shop.copyFixture(fixture);
        assertSplit();
        assertSameSchema();
        assertThatThrownBy(() -> shop.run(key("huge"), "out.parquet", "in.parquet"))
                .hasMessageContaining("\"huge\"")
                .hasMessageContaining("has more digits than DuckDB reads");
    }

    @Test
    void refusesToOrderByNanosecondsThatDuckDbDrops() throws Exception {
        shop.copyFixture("int96.parquet");
        assertThatThrownBy(() -> shop.run(key("k").order(RuleSyntax.order("at")), "out.parquet", "in.parquet"))
                .hasMessageContaining("has more digits than DuckDB reads");
    }

    @Test
    void removedValuesLeaveNoTrace() throws Exception {
        String rows =
                "SELECT n % 900 AS k, CASE WHEN n < 900 THEN 'public' ELSE 'secret' END AS v FROM range(1000) t(n)";
        shop.write("in.parquet", rows, "COMPRESSION uncompressed");
        shop.run(key("k"), "out.parquet", "in.parquet");
        assertThat(Files.readString(shop.folder.resolve("out.parquet"), ISO_8859_1))
                .contains("public")
                .doesNotContain("secret");
    }

    @Test
    void damageStopsTheRun() throws Exception {
        Path input = shop.copyFixture("version-2-pages.parquet");
        byte[] bytes = Files.readAllBytes(input);
        var chunk =
                Footer.read("in", input).metadata().row_groups.get(0).columns.get(2).meta_data;
        bytes[(int) chunk.data_page_offset - 1] ^= 1;
        Files.write(input, bytes);
        assertThatThrownBy(() -> shop.run(key("k"), "out.parquet", "in.parquet"))
                .hasMessageEndingWith("in.parquet is damaged in the column \"text\". Get a new copy of the file.");
        assertThat(shop.folder.toFile().list()).containsExactlyInAnyOrder("in.parquet", ".temp");
        assertThat(shop.resources.tempDirectory()).isEmptyDirectory();
    }

    private static Rule.Builder key(String column) {
        return Rule.builder().key(Key.of(List.of(column)));
    }

    private void assertSplit() throws Exception {
        shop.engine.run(
                key("k").build(),
                shop.files("in.parquet"),
                shop.to("kept.parquet"),
                Optional.of(shop.to("removed.parquet")));
        String place = shop.from("in.parquet") + " QUALIFY row_number() OVER (PARTITION BY k ORDER BY n)";
        shop.duckDb.execute("CREATE TABLE expected AS " + place + " = 1 ORDER BY n");
        String asText = "SELECT COLUMNS(*)::VARCHAR ";
        assertThat(shop.rows(asText + shop.from("kept.parquet"))).isEqualTo(shop.rows(asText + "FROM expected"));
        assertThat(shop.rows(asText + shop.from("removed.parquet")))
                .isNotEmpty()
                .isEqualTo(shop.rows(asText + "FROM (" + place + " > 1 ORDER BY n)"));
    }

    private void assertSameSchema() {
        var before = Footer.read("in", shop.folder.resolve("in.parquet")).metadata();
        var after = Footer.read("kept", shop.folder.resolve("kept.parquet")).metadata();
        assertThat(after.schema).isEqualTo(before.schema);
        assertThat(after.key_value_metadata).isEqualTo(before.key_value_metadata);
    }
}
