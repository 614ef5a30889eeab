package dev.keepone.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepone.core.Findings;
import dev.keepone.core.Keep;
import dev.keepone.core.Key;
import dev.keepone.core.Profile;
import dev.keepone.core.RemovalLimit;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.TableName;
import dev.keepone.jdbc.engine.Engine;
import dev.keepone.jdbc.engine.Session;
import dev.keepone.jdbc.engine.SqlFailure;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What every engine must do with a table. An engine's test extends this, and adds its own traps. */
abstract class TableContract extends ReadingContract {
    /** Creates a trigger named audit, on deleting from orders. */
    abstract void createDeleteTrigger();

    /** Columns of awkward types, and then the values of a row. */
    abstract List<String> awkwardValues();

    @TestFactory
    Stream<DynamicTest> conformsWhenDeleting() {
        return new AppliedConformance(box, database, Strategy.DELETE).survivors();
    }

    @TestFactory
    Stream<DynamicTest> conformsWhenRebuilding() {
        return new AppliedConformance(box, database, Strategy.REBUILD).survivors();
    }

    @Test
    void findsAndChecks() {
        createOrders();
        box.execute("INSERT INTO orders VALUES (6, 3, 20, 'f'), (7, NULL, 1, 'g'), (8, NULL, 1, 'h')");
        Findings found =
                database.find(Job.of("orders", rule("k", "at desc, note desc").build()), 5, 1);
        assertThat(found.summary()).isEqualTo(new Summary(8, 5, 3, 2, 2, 0));
        assertThat(found.conflictingKeys()).hasValue(2);
        Findings.Group largest = found.largest().get(0);
        assertThat(List.of(largest.key(), largest.size(), largest.decidedBy()))
                .containsExactly(List.of("3"), 3L, List.of("at", "note"));
        assertThat(largest.rows()).map(row -> row.winner() + row.cells().get(3)).containsExactly("truef", "falsee");
        assertThat(database.check(LATEST, 5).largest())
                .map(Findings.Group::size)
                .containsExactly(3L, 2L);
    }

    @ParameterizedTest
    @EnumSource(names = {"AUTO", "REBUILD"})
    void plansAppliesUndoesAndPurges(Strategy strategy) {
        createOrders();
        Plan plan = database.plan(LATEST.using(strategy), 3, 3);
        assertThat(plan.sql()).contains("ROW_NUMBER()", "COMMIT");
        assertThat(orders()).isEqualTo(ALL);
        assertThat(box.sideTables()).isEmpty();

        Applied applied = database.apply(LATEST.using(strategy));
        String run = applied.run().orElseThrow().id();
        assertThat(applied.summary()).isEqualTo(plan.findings().summary());
        assertThat(orders()).isEqualTo(CLEAN);
        assertThat(database.apply(LATEST.using(strategy)).run()).isEmpty();
        assertThat(database.history()).containsExactly(applied.run().get());
        if (strategy == Strategy.REBUILD) {
            assertThat(box.rows("SELECT * FROM " + box.sideTables().get(0))).isEqualTo(ALL);
        }

        box.execute("INSERT INTO orders VALUES (6, 6, 10, 'f')");
        database.undo(run);
        assertThat(orders()).containsAll(ALL).hasSize(6);
        assertFails(() -> database.undo(run), "already been undone");
        database.purge(run);
        assertThat(box.sideTables()).isEmpty();
        assertFails(() -> database.undo(run), "was purged");
    }

    @ParameterizedTest
    @EnumSource(names = {"DELETE", "REBUILD"})
    void keepsAwkwardValuesExactlyWithNoPrimaryKey(Strategy strategy) {
        List<String> awkward = awkwardValues();
        String row = "(1, " + awkward.get(1) + ")";
        box.execute("CREATE TABLE t (k INT, " + awkward.get(0) + ")", "INSERT INTO t VALUES " + row + ", " + row);
        Job whole = Job.of("t", Rule.builder().build());
        List<String> before = exported(whole);
        List<String> both = box.rows("SELECT * FROM t");
        assertThat(database.find(whole, 1, 1).conflictingKeys()).hasValue(0);
        String run = apply(Job.of("t", rule("k", "").build()).using(strategy));
        assertThat(box.rows("SELECT * FROM t")).isEqualTo(both.subList(0, 1));
        database.undo(run);
        assertThat(box.rows("SELECT * FROM t")).isEqualTo(both);
        assertThat(exported(whole)).isEqualTo(before).hasSize(1);
    }

    @Test
    void profilesEveryGroupExactly() {
        box.execute(
                "CREATE TABLE t (k INT, copies " + looseText() + ", differs_0 BOOLEAN, note TEXT, d DATE)",
                "INSERT INTO t VALUES (1, 'a', TRUE, '', NULL), (1, 'A', TRUE, NULL, NULL), (1, 'a', TRUE, '', NULL),"
                        + " (2, 'b', TRUE, 'x', '2026-01-01'), (2, 'b ', FALSE, 'x', '2026-01-01'),"
                        + " (3, 'c', NULL, 'y', NULL), (3, 'c', NULL, 'y', NULL), (4, 'd', TRUE, 'z', NULL),"
                        + " (NULL, 'e', TRUE, 'p', NULL), (NULL, 'f', FALSE, 'q', '2026-01-01')");
        Job job = Job.of("t", rule("k", "").build());
        Findings found = database.profile(job, 1, 5);
        assertThat(found.profile())
                .hasValue(new Profile(new TreeMap<>(Map.of(2L, 2L, 3L, 1L)), List.of(0L, 2L, 1L, 1L, 0L)));
        assertThat(found.largest().get(0).rows())
                .map(Findings.Row::nulls)
                .containsExactlyInAnyOrder(Set.of(4), Set.of(3, 4), Set.of(4));
        assertThat(database.find(job, 1, 5).profile()).isEmpty();
    }

    @Test
    void aLooseCollationDoesNotMergeKeys() {
        box.execute(
                "CREATE TABLE t (k " + looseText() + ")", "INSERT INTO t VALUES ('a'), ('A'), ('a '), ('á'), ('a')");
        apply(Job.of("t", rule("k", "").build()));
        assertThat(box.rows("SELECT * FROM t")).containsExactly("A", "a", "a ", "á");
    }

    @Test
    void longKeysWithOnePrefixStayApart() {
        String prefix = "x".repeat(2048);
        box.execute("CREATE TABLE t (id INT NOT NULL PRIMARY KEY, k TEXT, v TEXT)");
        for (int id = 0; id < 6; id++) {
            box.execute("INSERT INTO t VALUES (" + id + ", '" + prefix + id % 2 + "', '" + prefix + id + "')");
        }
        apply(Job.of("t", rule("k", "v desc").build()));
        assertThat(box.rows("SELECT id FROM t")).containsExactly("4", "5");
    }

    @Test
    void oddNamesAreOnlyNames() {
        String table = dialect().quoted("O'dd; ?{d} %_" + "x".repeat(50));
        String key = dialect().quoted("a\"b`c ?");
        box.execute(
                "CREATE TABLE " + table + " (" + key
                        + " INT, rowid INT, _rowid_ INT, id_1 INT, _standing INT, tgt INT)",
                "INSERT INTO " + table + " VALUES (1, 1, 1, 1, 1, 1), (1, 1, 1, 1, 1, 2), (2, 1, 1, 1, 1, 3)");
        Job job = Job.of(table, Rule.builder().key(Key.of(List.of("a\"b`c ?"))).build());
        for (Strategy strategy : List.of(Strategy.DELETE, Strategy.REBUILD)) {
            assertThat(database.plan(job.using(strategy), 1, 1).findings().largest())
                    .hasSize(1);
            String run = apply(job.using(strategy).enforcing());
            assertThat(box.rows("SELECT tgt FROM " + table)).containsExactly("1", "3");
            database.undo(run);
        }
    }

    @Test
    void refusesWhatItCannotDoSafely() {
        createOrders();
        assertRefused(Job.of("orders", rule("kk", "").build()), "has no column \"kk\"");
        assertRefused(Job.of("orders", rule("k", "").keep(Keep.LAST).build()), "no row order");
        assertRefused(
                Job.of(
                        "orders",
                        rule("k", "").maxRemoved(RemovalLimit.parse("1")).build()),
                "--max-removed");
        assertFails(() -> database.apply(Job.of("order_", LATEST.rule())), "There is no table \"order_\"");
        box.execute("CREATE VIEW seen AS SELECT * FROM orders");
        assertRefused(Job.of("seen", LATEST.rule()), "is a view");
        assertThat(exported(Job.of("seen", LATEST.rule()))).isEqualTo(CLEAN);
        createDeleteTrigger();
        assertRefused(LATEST, "the trigger \"audit\"");
        assertRefused(LATEST.using(Strategy.REBUILD), "the trigger \"audit\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ON DELETE CASCADE", " ON DELETE SET NULL"})
    void refusesToTouchChildRows(String action) {
        createOrders();
        box.execute(
                "CREATE TABLE line (parent INT, FOREIGN KEY (parent) REFERENCES orders (id)"
                        + (dialect() == Dialect.DUCKDB ? "" : action) + ")",
                "INSERT INTO line VALUES (1), (4)");
        assertRefused(LATEST, "1 row of", "line", "deleted, changed or orphaned");
        assertRefused(LATEST.using(Strategy.REBUILD), "line", "--strategy delete");
        box.execute("DELETE FROM line WHERE parent = 1");
        apply(LATEST);
        assertThat(box.rows("SELECT * FROM line")).containsExactly("4");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '"',
            value = {
                "INSERT INTO orders VALUES (3, 7, 1, 'x'); breaks a constraint",
                "DELETE FROM orders WHERE k = 3; no longer has 1 key",
                "ALTER TABLE orders RENAME COLUMN note TO memo; its column"
            })
    void undoRefusesAConflict(String write, String message) {
        createOrders();
        String run = apply(LATEST);
        box.execute(write);
        List<String> before = orders();
        assertFails(() -> database.undo(run), "conflicts with a later change", message);
        assertThat(orders()).isEqualTo(before);
        assertThat(database.history()).map(Run::state).containsExactly(Run.State.APPLIED);
    }

    @Test
    void enforceStopsARecurrenceUntilUndone() {
        createOrders();
        String run = apply(LATEST.enforcing());
        String repeat = "INSERT INTO orders VALUES (9, 1, 1, 'x')";
        assertThatThrownBy(() -> box.execute(repeat)).isInstanceOf(SqlFailure.class);
        assertThat(database.apply(LATEST.enforcing()).notes())
                .singleElement()
                .asString()
                .contains("already keeps");

        box.execute("INSERT INTO orders VALUES (1, NULL, 1, 'x'), (8, NULL, 1, 'x')");
        assertFails(() -> database.undo(run), "breaks a constraint");
        assertThatThrownBy(() -> box.execute(repeat)).isInstanceOf(SqlFailure.class);
        box.execute("DELETE FROM orders WHERE k IS NULL");
        database.undo(run);
        assertThat(orders()).isEqualTo(ALL);
    }

    @Test
    void buildsACopyAndNeverOverwrites() {
        createOrders();
        database.copy(LATEST.enforcing(), TableName.parse("clean"));
        assertThat(box.rows("SELECT * FROM clean")).isEqualTo(CLEAN);
        assertThatThrownBy(() -> box.execute("INSERT INTO clean SELECT * FROM clean"))
                .isInstanceOf(SqlFailure.class);
        assertFails(() -> database.copy(LATEST, TableName.parse("orders")), "never overwrites");
        Job limited = Job.of(
                "orders", rule("k", "").maxRemoved(RemovalLimit.parse("0")).build());
        assertFails(() -> database.copy(limited, TableName.parse("other")), "--max-removed");
        assertThatThrownBy(() -> box.rows("SELECT * FROM other")).isInstanceOf(SqlFailure.class);
        assertThat(orders()).isEqualTo(ALL);
        assertThat(box.sideTables()).isEmpty();
    }

    @Test
    void opensTheFirstFormatAndRefusesALaterOne() {
        createCleanOrders();
        box.execute(
                "CREATE TABLE keepone_20260101_000000_abcdef_rows AS SELECT * FROM orders WHERE id = 2",
                "UPDATE keepone_20260101_000000_abcdef_rows SET id = 1",
                "CREATE TABLE keepone_runs (run_id VARCHAR(32), format_version INT, table_name TEXT, action TEXT,"
                        + " state TEXT, started_at TEXT, rows_removed INT, rows_inserted INT, rows_updated INT,"
                        + " index_name TEXT, details TEXT)",
                "INSERT INTO keepone_runs VALUES ('20260101-000000-abcdef', 2, 'orders', 'delete', 'applied',"
                        + " '2026-01-01T00:00:00Z', 1, 0, 0, NULL, '{\"key\":[\"k\"],\"ignore_case\":[],\"trim\":[],\"flags\":[],\"columns\":[\"id\","
                        + "\"k\"],\"types\":[\"" + integerType() + "\",\"" + integerType() + "\"],\"written\":[]}')");
        assertFails(() -> database.undo("20260101-000000-abcdef"), "a later release");
        box.execute("UPDATE keepone_runs SET format_version = 1");
        database.undo("20260101-000000-abcdef");
        assertThat(orders()).contains("1|2||");
    }

    private String integerType() {
        return Engine.of(new Session(box.connection()), IMPATIENT)
                .describe(TableName.parse("orders"))
                .columns()
                .get(0)
                .type()
                .declared();
    }

    @Test
    void leavesACallersTransactionAlone() throws SQLException {
        box.connection().setAutoCommit(false);
        assertFails(() -> Database.on(box.connection(), IMPATIENT).history(), "autocommit");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "9; 10",
                "9.50; 10.5",
                "-2; -1",
                "31/01/2024; 01/02/2024",
                "31 Jan 2024; 01 Feb 2024",
                "n/a; 2024-01-01",
                "2024-01-01T01:00; 2024-01-01 02:00",
                "2024-01-01 01:00+02:00; 2024-01-01 00:30+01:00"
            })
    void refusesNumbersAndDatesThatTextWouldMisorder(String lower, String higher) {
        box.execute(
                "CREATE TABLE t (k INT, v VARCHAR(40))",
                "INSERT INTO t VALUES (1, '" + lower + "'), (1, '" + higher + "')");
        Job job = Job.of("t", rule("k", "v desc").build());
        assertRefused(job, "\"v\"");
        apply(job.orderingAsText());
        assertThat(box.rows("SELECT v FROM t")).containsExactly(lower);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "009; 010",
                "10.25; 10.5",
                "2024-01-01; 2024-01-01 00:01",
                "2024-01-01T01:00+02:00; 2024-01-01T02:00+02:00",
                "10 High St; b"
            })
    void ordersTextThatSortsAsItReads(String lower, String higher) {
        box.execute(
                "CREATE TABLE t (k INT, v VARCHAR(40))",
                "INSERT INTO t VALUES (1, '" + lower + "'), (1, '" + higher + "'), (1, NULL)");
        apply(Job.of("t", rule("k", "v desc").build()));
        assertThat(box.rows("SELECT v FROM t")).containsExactly(higher);
    }
}
