package dev.keepone.jdbc;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.keepone.core.Findings;
import dev.keepone.core.Match;
import dev.keepone.core.RemovalLimit;
import dev.keepone.core.Summary;
import dev.keepone.core.sql.TableName;
import dev.keepone.jdbc.engine.Session;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Counting, exporting and copying, by each of the ways that an engine has for them. */
abstract class ReadingContract extends InterruptionContract {
    /** A text type whose collation holds different strings equal. */
    abstract String looseText();

    @Test
    void exportsEveryValueAsItIsStored() {
        List<String> values = Arrays.asList(
                null,
                "",
                " ",
                "\\",
                "\\N",
                "\\\\N",
                "N",
                "\\;",
                ";",
                "a\\",
                "\\t",
                "\t",
                "\r\n",
                "\b\f\u000B",
                "\\.",
                "Àé€😀");
        // More columns than go in one pack.
        int width = 40;
        box.execute(IntStream.range(0, width)
                .mapToObj(column -> "c" + column + (column == 1 ? " " + looseText() : " TEXT"))
                .collect(joining(", ", "CREATE TABLE t (id VARCHAR(9) NOT NULL PRIMARY KEY, ", ")")));
        List<List<String>> stored = new ArrayList<>();
        for (int row = 0; row < values.size(); row++) {
            List<String> cells = new ArrayList<>(List.of("row " + row));
            for (int column = 0; column < width; column++) {
                cells.add(values.get((row + column) % values.size()));
            }
            new Session(box.connection())
                    .update("INSERT INTO t VALUES (?" + ", ?".repeat(width) + ")", cells.toArray());
            stored.add(cells);
        }
        List<List<String>> exported = new ArrayList<>();

        database.export(Job.of("t", rule("id", "").build()), sink(exported::add));

        assertThat(exported).containsExactlyInAnyOrderElementsOf(stored);
    }

    @Test
    void exportsALoneEmptyStringNullAndBytes() {
        box.execute("CREATE TABLE t (k VARCHAR(9))", "INSERT INTO t VALUES (''), (''), (NULL)");
        assertThat(exported(Job.of("t", rule("k", "").build()))).containsExactly("", "null");

        String bytes = switch (dialect().id()) {
            case "postgres" -> "CAST('\\x5c4e' AS bytea)";
            case "duckdb" -> "unhex('5c4e')";
            default -> "x'5c4e'";
        };
        box.execute("CREATE TABLE b AS SELECT " + bytes + " AS k");
        assertThat(exported(Job.of("b", rule("k", "").build()))).containsExactly("\\x5c4e");
    }

    @ParameterizedTest
    @CsvSource({"at desc, 1", "'at desc, id', 0", "'at desc, note', 0", "'', 0"})
    void countsTiesUnlessTheOrderRulesThemOut(String order, long tiedKeys) {
        createOrders();
        box.execute(
                "INSERT INTO orders VALUES (6, 3, 20, 'f'), (7, NULL, 1, 'g'), (8, NULL, 1, 'g')",
                "CREATE VIEW seen AS SELECT * FROM orders");
        Summary expected = new Summary(8, 5, 3, 2, 2, tiedKeys);
        for (String table : List.of("seen", "orders")) {
            Job job = Job.of(table, rule("k", order).build());
            assertThat(database.find(job, 0, 0).summary()).isEqualTo(expected);
            assertThat(database.export(job, sink(cells -> {}))).isEqualTo(expected);
            assertThat(database.copy(job, TableName.parse(table + "_copy")).summary())
                    .isEqualTo(expected);
        }
        assertThat(database.apply(Job.of("orders", rule("k", order).build())).summary())
                .isEqualTo(expected);
        assertThat(box.sideTables()).hasSize(1);
    }

    @Test
    void checkShowsKeysAsTheyAreStored() {
        box.execute(
                "CREATE TABLE t (n INT, s " + looseText() + ")",
                "INSERT INTO t VALUES (1, 'B'), (1, 'B'), (1, 'b'), (NULL, 'é'), (NULL, 'é'), (2, 'c')");
        assertThat(database.check(Job.of("t", rule("n,s", "").build()), 5).largest())
                .extracting(Findings.Group::key, Findings.Group::size)
                .containsExactlyInAnyOrder(tuple(List.of("1", "B"), 2L), tuple(List.of("", "é"), 2L));
        box.execute("DELETE FROM t WHERE n IS NULL");
        Job loose = Job.of(
                "t",
                rule("s", "")
                        .match(new Match(true, false, List.of(), List.of()))
                        .build());
        assertThat(database.check(loose, 5).largest()).map(Findings.Group::key).containsExactly(List.of("B"));
        Findings counted = database.check(Job.of("t", rule("n", "").build()), 0);
        assertThat(counted.largest()).isEmpty();
        assertThat(counted.summary()).isEqualTo(new Summary(4, 2, 2, 1, 0, 0));
    }

    @Test
    void theLimitStopsAnExportBeforeItsFirstRow() {
        createOrders();
        List<List<String>> rows = new ArrayList<>();
        Job limited = Job.of(
                "orders", rule("k", "").maxRemoved(RemovalLimit.parse("1")).build());
        assertFails(() -> database.export(limited, sink(rows::add)), "--max-removed");
        assertThat(rows).isEmpty();
    }

    @Test
    void aKeyOfManyColumnsIsCountedLikeAnyOther() {
        List<String> key =
                IntStream.range(0, 40).mapToObj(column -> "c" + column).toList();
        box.execute(
                "CREATE TABLE t (id INT NOT NULL PRIMARY KEY, v INT, " + String.join(" INT, ", key) + " INT)",
                "INSERT INTO t (id, v, c39) VALUES (1, 1, 1), (2, 1, 1), (3, 1, 2), (4, 2, 2), (5, 1, NULL), (6, 1, NULL)");
        Job job = Job.of("t", rule(String.join(",", key), "v desc").build());
        Summary expected = new Summary(6, 4, 2, 2, 2, 1);
        assertThat(database.find(job, 1, 1).summary()).isEqualTo(expected);
        assertThat(database.export(job, sink(cells -> {}))).isEqualTo(expected);
        assertThat(database.copy(job, TableName.parse("clean")).summary()).isEqualTo(expected);
        assertThat(database.apply(job).summary()).isEqualTo(expected);
        assertThat(box.rows("SELECT id FROM t JOIN clean USING (id)")).containsExactly("1", "4", "5", "6");
    }

    /** Rows in which id counts from 0, and two keys in three have two rows. Half of those have a null part. */
    final void createMany() {
        box.execute(
                "CREATE TABLE digit (d INT)",
                "INSERT INTO digit VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)",
                "CREATE TABLE many (id INT NOT NULL PRIMARY KEY, a INT, b VARCHAR(9), v INT)");
        fillMany();
    }

    final void fillMany() {
        box.execute(
                "INSERT INTO many SELECT n, n % 36000, CASE WHEN n % 2 = 0 THEN 'x' END, 1 FROM (SELECT p.d + 10 * q.d"
                        + " + 100 * r.d + 1000 * s.d + 10000 * t.d AS n FROM digit p, digit q, digit r, digit s, digit t) AS numbers WHERE n < 60000");
    }

    /** A join that scanned a list for each row would take minutes here. */
    final void assertManyAreHandled() {
        Job job = Job.of("many", rule("a,b", "v desc").build());
        Summary expected = new Summary(60_000, 36_000, 24_000, 24_000, 0, 24_000);
        List<Integer> ids = new ArrayList<>();
        assertThat(database.find(job, 1, 1).summary()).isEqualTo(expected);
        assertThat(database.export(job, sink(cells -> ids.add(Integer.valueOf(cells.get(0))))))
                .isEqualTo(expected);
        assertThat(ids.stream().sorted().toList())
                .isEqualTo(IntStream.range(0, 36_000).boxed().toList());
        assertThat(database.copy(job, TableName.parse("clean")).summary()).isEqualTo(expected);
        assertThat(database.apply(job).summary()).isEqualTo(expected);
        assertThat(box.rows("SELECT MAX(id) FROM clean UNION ALL SELECT MAX(id) FROM many"))
                .containsExactly("35999", "35999");
    }

    /** A window that went over its partition again for each row would take minutes here. */
    @Test
    void showsOneGiantGroup() {
        createMany();
        Findings found = database.profile(Job.of("many", rule("v", "").build()), 1, 1);
        assertThat(found.largest())
                .extracting(Findings.Group::size, Findings.Group::conflicting)
                .containsExactly(tuple(60_000L, true));
    }

    @Test
    void aSinkThatFailsLeavesTheConnectionFitForUse() {
        createMany();
        RowSink failing = sink(cells -> {
            throw new IllegalStateException("full");
        });
        assertThatThrownBy(() -> database.export(Job.of("many", rule("a", "").build()), failing))
                .hasMessage("full");

        assertManyAreHandled();
    }
}
