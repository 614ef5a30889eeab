package dev.keepone.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepone.core.Keep;
import dev.keepone.core.OrderTerm;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ObjectJobTest {
    record Row(Object key, Object value) {}

    private static long keys(Object... values) {
        return Dedup.byKey("key")
                .onObjects(Row.class)
                .run(Stream.of(values).map(value -> new Row(value, 0)))
                .summary()
                .rowsKept();
    }

    private static Object winner(OrderTerm term, Object... values) {
        return Dedup.byKey("key")
                .orderBy(term)
                .onObjects(Row.class)
                .run(Stream.of(values).map(value -> new Row(1, value)))
                .kept()
                .get(0)
                .value;
    }

    @Test
    void equalValuesAreOneKeyWhateverTheirClass() {
        assertThat(keys(1, 1L, 1.0, new BigDecimal("1.00"), BigInteger.ONE, Optional.of(1)))
                .isOne();
        assertThat(keys(0.0, -0.0, 0)).isOne();
        assertThat(keys(0.1, new BigDecimal("0.10"))).isOne();
        assertThat(keys(Long.MAX_VALUE, BigInteger.valueOf(Long.MAX_VALUE))).isOne();
        assertThat(keys(new byte[] {1, 2}, new byte[] {1, 2})).isOne();
        assertThat(keys("a", 'a', CharBuffer.wrap("a"))).isOne();
        assertThat(keys(OffsetDateTime.parse("2026-01-01T12:00Z"), OffsetDateTime.parse("2026-01-01T13:00+01:00")))
                .isOne();
    }

    @Test
    void differentValuesStayApart() {
        assertThat(keys(9007199254740993L, 9007199254740992.0, "1", 1, 0.1, new BigDecimal("0.1000000000000000000001")))
                .isEqualTo(6);
        assertThat(keys("", "", Optional.empty(), null)).isEqualTo(3);
    }

    @Test
    void ordersMixedNumbersByValue() {
        OrderTerm highest = OrderTerm.desc("value");
        assertThat(winner(highest, 9, 10.5, new BigDecimal("10.25"), null)).isEqualTo(10.5);
        assertThat(winner(highest, new BigDecimal("1e999"), Double.POSITIVE_INFINITY, 5))
                .isEqualTo(Double.POSITIVE_INFINITY);
        assertThat(winner(OrderTerm.asc("value").nullsFirst(), 1, null)).isNull();
    }

    @Test
    void anEmptyOptionalNumberIsNoKey() {
        for (Object empty : List.of(OptionalInt.empty(), OptionalLong.empty(), OptionalDouble.empty())) {
            assertThat(keys(empty, empty)).isEqualTo(2);
        }
        assertThat(keys(1, OptionalInt.of(1), OptionalLong.of(1), OptionalDouble.of(1)))
                .isOne();
    }

    @Test
    void aLargeDoubleEqualsOnlyTheLongOfItsValue() {
        assertThat(keys(0x1p60, 1L << 60)).isOne();
        assertThat(keys(0x1p60, (1L << 60) + 4)).isEqualTo(2);
        assertThat(keys(0x1p63, Long.MAX_VALUE)).isEqualTo(2);
    }

    @Test
    void ordersUuidsAsTheirText() {
        UUID high = new UUID(-1, 0);
        assertThat(winner(OrderTerm.desc("value"), new UUID(1, 0), high)).isEqualTo(high);
    }

    @Test
    void cdapsTieBreakDoesNotReverseAnAddedOrder(@TempDir Path directory) throws IOException {
        Dedup cdap = Dedup.load(Files.writeString(directory.resolve("cdap.json"), """
                {"name": "Deduplicate", "properties": {"uniqueFields": "key", "filterOperation": "key:max"}}"""));
        assertThat(survivor(cdap)).isEqualTo(2);
        assertThat(survivor(cdap.orderBy("value desc"))).isEqualTo(3);
        assertThat(survivor(cdap.trim().any("value").orderBy("value"))).isEqualTo(1);
        assertThat(survivor(cdap.keep(Keep.LAST).orderBy("value"))).isEqualTo(3);
    }

    private static Object survivor(Dedup dedup) {
        return dedup.onObjects(Row.class)
                .run(Stream.of(1, 3, 2).map(value -> new Row(1, value)))
                .kept()
                .get(0)
                .value;
    }

    @Test
    void aParallelStreamKeepsItsOrder() {
        List<Row> kept = Dedup.byKey("key")
                .onObjects(Row.class)
                .run(IntStream.range(0, 50_000).parallel().mapToObj(row -> new Row(row % 3, row)))
                .kept();
        assertThat(kept).extracting(Row::value).containsExactly(0, 1, 2);
    }

    @Test
    void saysWhatCannotBeOrdered() {
        assertThatThrownBy(() -> winner(OrderTerm.asc("value"), new Object()))
                .hasMessage("Object 1 of the stream: the order column \"value\" has a value of class java.lang.Object,"
                        + " which is not Comparable. Convert it with column().");
        assertThatThrownBy(() -> winner(OrderTerm.asc("value"), 1, "a"))
                .hasMessageContaining("has a value that cannot be compared with that of object 1");
        assertThatThrownBy(
                        () -> winner(OrderTerm.of("value", OrderTerm.Kind.MAX).refusingText(), "a"))
                .hasMessageContaining("has text, and this rule takes");
    }

    @Test
    void refusesWhatWouldRemoveTheWrongObjects() {
        assertThatThrownBy(() -> Dedup.wholeRows().onObjects(String.class).run(Stream.of("a", "b")))
                .hasMessage("String is not a record, so its columns are unknown. Give each to column().");
        assertThatThrownBy(() -> Dedup.byKey("kye").onObjects(Row.class).run(Stream.of()))
                .hasMessageStartingWith("Row has no column \"kye\".");
        assertThatThrownBy(() -> Dedup.byKey("key").trim("value"))
                .hasMessageStartingWith("\"value\" is not in the key");
        assertThatThrownBy(() -> Dedup.wholeRows()
                        .maxRemoved("0")
                        .onObjects(Row.class)
                        .run(Stream.of(new Row(1, 1), new Row(1, 1))))
                .hasMessageStartingWith("The rule would remove 1 of 2 rows");
    }
}
