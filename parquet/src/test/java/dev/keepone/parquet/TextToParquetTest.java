package dev.keepone.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepone.core.Key;
import dev.keepone.core.Rule;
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

/** Text to Parquet, as DuckDB reads the result. */
class TextToParquetTest {
    @AutoClose
    private final Workshop shop;

    TextToParquetTest(@TempDir Path folder) throws Exception {
        shop = new Workshop(folder);
    }

    private void convert(Rule.Builder rule, String input, Optional<String> removed) {
        shop.convert(rule, input, "out.parquet", removed);
    }

    /** With a dictionary that lasts, one that fills up, and a column that starts with pages of nulls. */
    private void writeLarge(String name) throws Exception {
        shop.duckDb.execute("""
                CREATE TABLE input AS SELECT lpad(n::VARCHAR, 6, '0') AS n, (hash(n) % 60000)::VARCHAR AS k,
                    CASE WHEN n % 7 > 0 THEN 'é, "' || hash(n, 1) % 50 END AS few,
                    CASE WHEN n > 25000 THEN 'late' || n % 3 END AS late, NULL::VARCHAR AS never
                FROM range(150000) t(n)""");
        shop.duckDb.execute("COPY input TO '" + shop.folder.resolve(name) + "'");
    }

    private void assertHolds(String file, String query) throws Exception {
        String digest = "SELECT count(*), md5(string_agg(t::VARCHAR)) FROM (%s) t";
        assertThat(shop.rows(digest.formatted(shop.from(file)))).isEqualTo(shop.rows(digest.formatted(query)));
    }

    @ParameterizedTest
    @CsvSource({"in.csv", "in.jsonl"})
    void rowsKeepTheirOrderAcrossPagesAndRowGroups(String input) throws Exception {
        writeLarge(input);
        shop.duckDb.execute("SET threads = 1");
        convert(Rule.builder().key(Key.of(List.of("k"))), input, Optional.of("old.parquet"));
        String place = "FROM input QUALIFY row_number() OVER (PARTITION BY k ORDER BY n)";
        assertHolds("out.parquet", place + " = 1 ORDER BY n");
        assertHolds("old.parquet", place + " > 1 ORDER BY n");
        assertThat(Footer.read("out", shop.folder.resolve("out.parquet")).metadata().row_groups)
                .hasSizeGreaterThan(2);
        assertThat(shop.rows("SELECT min(stats_min_value), max(stats_max_value), sum(stats_null_count) FROM"
                        + " parquet_metadata('" + shop.folder.resolve("out.parquet")
                        + "') WHERE path_in_schema = 'few'"))
                .isEqualTo(shop.rows("SELECT min(few), max(few), count(*) - count(few) " + shop.from("out.parquet")));
    }

    @Test
    void ranksAreNumbers() throws Exception {
        writeLarge("in.csv");
        shop.duckDb.execute("SET threads = 1");
        convert(Rule.builder().key(Key.of(List.of("k"))).rank(new Rule.Rank("r", true)), "in.csv", Optional.empty());
        assertHolds(
                "out.parquet", "SELECT *, row_number() OVER (PARTITION BY k ORDER BY n) AS r FROM input ORDER BY n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -9223372036854775808 | 9223372036854775807 | BIGINT         | -9223372036854775808 | 9223372036854775807
            -1                   | 9223372036854775808 | DECIMAL(38,0)  | -1                   | 9223372036854775808
            -0.05                | 12                  | DECIMAL(18,2)  | -0.05                | 12.00
            -1.5                 | 0.0000000000000000001 | DECIMAL(38,19) | -1.5000000000000000000 | 0.0000000000000000001
            true                 | false               | BOOLEAN        | true                 | false
            "\\u00e9"            | "\\ud83d\\ude00"      | VARCHAR        | é                    | 😀
            1e3                  | 2                   | JSON           | 1e3                  | 2
            [1, {}]              | 2                   | JSON           | [1, {}]              | 2
            """)
    void aMemberGetsTheTypeThatHoldsAllItsValues(String one, String other, String type, String first, String second)
            throws Exception {
        Files.writeString(shop.folder.resolve("in.jsonl"), "{\"v\":%s}\n{}\n{\"v\":%s}\n".formatted(one, other));
        convert(Rule.builder(), "in.jsonl", Optional.empty());
        assertThat(shop.rows("SELECT typeof(v), COALESCE(v::VARCHAR, 'none') " + shop.from("out.parquet")))
                .containsExactly(List.of(type, first), List.of(type, "none"), List.of(type, second));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            in.csv   | a\\nx\\né            | in.csv, line 3: "\ufffd" is not UTF-8, as text in Parquet is. Give --encoding
            in.csv   | é\\nx                | The column name "\ufffd" is not UTF-8, as names in Parquet are.
            in.csv   | a,A\\n1,2            | The columns "a" and "A" differ only in case, so many programs would take them for one.
            in.csv   | a,a\\n1,2            | Two columns are named "a", and Parquet needs a name for each.
            in.csv   | a,,b\\n1,2,3         | Column 2 of the output has no name, and needs one. Give it one with --rename
            in.csv   | \\n                  | The input has no columns, and a Parquet file needs at least one.
            in.jsonl | {}                   | The input has no columns, and a Parquet file needs at least one.
            in.jsonl | {"a":["é"]}          | is not UTF-8, as text in Parquet is.
            in.jsonl | {"a":1}\\n{"a":NaN}  | in.jsonl, line 2: "NaN" is not strict JSON, so Parquet has no type for it.
            in.jsonl | {"a":"\\ud83d"}      | is not strict JSON
            in.jsonl | {"a":["\\ude00"]}    | is not strict JSON
            in.jsonl | {"a":007}            | in.jsonl, line 1: "007" is not strict JSON
            in.jsonl | {"a":1,"a":2}        | in.jsonl, line 1: the object has the member "a" twice
            """)
    void whatParquetCannotHoldIsRefused(String name, String text, String message) throws Exception {
        Files.writeString(shop.folder.resolve(name), text.replace("\\n", "\n"), ISO_8859_1);
        assertThatThrownBy(() -> convert(Rule.builder(), name, Optional.empty()))
                .hasMessageContaining(message);
        assertThat(shop.folder.resolve("out.parquet")).doesNotExist();
    }
}
