package dev.keepone.benchmark;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OrdersTest {
    private static final Orders PLAIN = new Orders(Shape.PLAIN, 10_000, 21);

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({
        "PLAIN, 0, 6000",
        "PLAIN, 21, 4740",
        "PLAIN, 99, 60",
        "WIDE, 21, 4740",
        "QUOTED, 21, 4740",
        "LONG_KEYS, 21, 4740",
        "UNLIKE_KEYS, 21, 4740",
        "SKEWED, 50, 3000",
        "JSON_LINES, 21, 4740"
    })
    void hasTheStatedKeysAndNoTies(Shape shape, int percent, long keys) throws IOException {
        Orders orders = new Orders(shape, 6000, percent);
        List<List<String>> rows = rows(orders);
        int time = orders.columns().indexOf(Orders.TIME);

        assertThat(rows.stream().map(row -> row.get(0)).distinct().count()).isEqualTo(keys);
        assertThat(rows.stream().map(row -> row.get(time)).distinct().count())
                .isEqualTo(rows.stream().distinct().count());
        assertThat(Digest.of(OrdersFile.in(directory, orders)).rows()).isEqualTo(6000);
    }

    @Test
    void plainRowsTakeAbout91BytesAndAThirdOfTheDuplicatesAreCopies() throws IOException {
        assertThat(Files.size(OrdersFile.in(directory, PLAIN))).isBetween(900_000L, 915_000L);
        assertThat(rows(PLAIN).stream().distinct().count()).isEqualTo(9_300);
    }

    @Test
    void duplicatesAreScattered() {
        List<List<String>> firstHalf = rows(PLAIN).subList(0, 5_000);
        assertThat(firstHalf.stream().map(row -> row.get(0)).distinct().count()).isBetween(4_300L, 4_600L);
    }

    @Test
    void oneSkewedKeyHoldsAFifthOfTheRows() {
        Map<String, Long> sizes =
                rows(new Orders(Shape.SKEWED, 10_000, 50)).stream().collect(groupingBy(row -> row.get(0), counting()));
        assertThat(Collections.max(sizes.values())).isBetween(2_000L, 2_500L);
    }

    @Test
    void csvAndJsonLinesHoldTheSameCells() throws IOException {
        assertThat(Digest.of(OrdersFile.in(directory, new Orders(Shape.JSON_LINES, 10_000, 21))))
                .isEqualTo(Digest.of(OrdersFile.in(directory, PLAIN)));
    }

    private static List<List<String>> rows(Orders orders) {
        return LongStream.range(0, orders.rows()).mapToObj(orders::row).toList();
    }
}
