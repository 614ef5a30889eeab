package dev.keepone.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepone.core.Key;
import dev.keepone.core.OrderTerm;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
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

/** Types of Arrow and Polars that Parquet's schema or DuckDB does not hold in full. */
class ArrowTypesTest {
    @AutoClose
    private final Workshop shop;

    ArrowTypesTest(@TempDir Path folder) throws Exception {
        shop = new Workshop(folder);
    }

    @ParameterizedTest
    @CsvSource({
        "millis, micros, a duration by the microsecond",
        "millis, integers, of a plain type",
        "list-of-micros, list-of-millis, a duration by the millisecond"
    })
    void refusesNumbersOfTwoUnits(String first, String second, String type) {
        assertThatThrownBy(() -> run(by("g"), "out.parquet", first, second))
                .hasMessageContainingAll("\"k\" is " + type + " in", second + ".parquet");
        assertThat(shop.folder.resolve("out.parquet")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({"millis, more-millis, 2, 1", "nulls, millis, 2, 0", "enum-ab, enum-ac, 3, 0", "pairs, triples, 2, 0"})
    void keepsTheArrowSchemaOnlyIfItIsTrueOfEveryFile(String first, String second, long rows, String schemas)
            throws Exception {
        assertThat(run(by("k"), "out.parquet", first, second).rowsKept()).isEqualTo(rows);
        assertThat(shop.rows("SELECT count(*) FROM parquet_kv_metadata('" + shop.folder.resolve("out.parquet")
                        + "') WHERE key = 'ARROW:schema'"))
                .containsExactly(List.of(schemas));
    }

    @ParameterizedTest
    @ValueSource(strings = {"not base 64!", "AAAA", "/////wAAAAD///9/", "/////wAAAAAAAAAAAAAAAA=="})
    void passesOverADamagedArrowSchema(String schema) throws Exception {
        shop.write("a.parquet", "SELECT 1 AS k", "KV_METADATA {'ARROW:schema': '" + schema + "'}");
        shop.write("b.parquet", "SELECT 1 AS k");
        assertThat(shop.run(by("k"), "out.parquet", "a.parquet", "b.parquet")
                        .summary()
                        .rowsKept())
                .isEqualTo(1);
    }

    @Test
    void takesAWideIntegerAsAKeyButNotAsAnOrder() throws Exception {
        assertThat(run(by("k"), "out.parquet", "int128").rowsKept()).isEqualTo(2);
        assertThatThrownBy(() -> run(by("g").order(List.of(OrderTerm.desc("k"))), "best.parquet", "int128"))
                .hasMessageContaining("128-bit integers");
    }

    @Test
    void neverCutsTheNanosecondsOfATimeInUtc() throws Exception {
        assertThat(run(by("k"), "out.parquet", "utc-nanos").rowsKept()).isEqualTo(2);
        assertThatThrownBy(() -> run(by("k"), "out.csv", "utc-nanos")).hasMessageContaining("more digits");
        assertThatThrownBy(() -> shop.engine.run(
                        by("k").build(), shop.forDuckDb("out.parquet"), shop.to("again.parquet"), Optional.empty()))
                .hasMessageContaining("The column \"k\"");
    }

    private static Rule.Builder by(String column) {
        return Rule.builder().key(Key.of(List.of(column)));
    }

    private Summary run(Rule.Builder rule, String output, String... fixtures) throws Exception {
        String[] names = new String[fixtures.length];
        for (int index = 0; index < names.length; index++) {
            names[index] = fixtures[index] + ".parquet";
            Files.write(
                    shop.folder.resolve(names[index]), Files.readAllBytes(shop.copyFixture("arrow/" + names[index])));
        }
        return shop.run(rule, output, names).summary();
    }
}
