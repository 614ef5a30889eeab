package dev.keepone.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepone.core.OrderTerm;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.TableName;
import dev.keepone.jdbc.engine.SqlFailure;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqliteTest extends TableContract {
    @Override
    Dialect dialect() {
        return Dialect.SQLITE;
    }

    @Override
    void createDeleteTrigger() {
        box.execute("CREATE TRIGGER audit /* update */ BEFORE DELETE ON orders BEGIN SELECT RAISE(IGNORE); END");
    }

    @Override
    String looseText() {
        return "STRING COLLATE NOCASE";
    }

    @Override
    List<String> awkwardValues() {
        return List.of(
                "b BLOB, f REAL, n, t TIMESTAMP, i INT, g AS (k * 2)", "x'00ff', 0.1 + 0.2, '007', '2024-01-01', 'x'");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(k INT, id TEXT PRIMARY KEY, v ANY) WITHOUT ROWID, STRICT",
                "(k INT, id TEXT, v, rowid, _rowid_, oid)",
                "(k INT, id TEXT PRIMARY KEY, v)"
            })
    void tellsRowsApartWhateverTheirIds(String definition) {
        String ids = definition.contains("WITHOUT")
                ? "'a', '007'), (1, 'b', '008'), (2, 'c'"
                : "NULL, '007'), (1, NULL, '008'), (2, NULL";
        box.execute("CREATE TABLE t " + definition, "INSERT INTO t (k, id, v) VALUES (1, " + ids + ", 9)");
        for (Strategy strategy : List.of(Strategy.DELETE, Strategy.REBUILD)) {
            String run = apply(Job.of("t", rule("k", "").build()).using(strategy));
            assertThat(box.rows("SELECT quote(v) FROM t")).containsExactly("'007'", "9");
            database.undo(run);
            assertThat(box.rows("SELECT quote(v) FROM t")).containsExactly("'007'", "'008'", "9");
        }
    }

    @Test
    void aRebuildKeepsIndexesViewsRowIdsAndTheCounter() {
        createOrders("id INTEGER PRIMARY KEY AUTOINCREMENT", "");
        box.execute(
                "CREATE INDEX by_note ON orders (note)",
                "CREATE VIEW seen AS SELECT * FROM orders",
                "INSERT INTO orders VALUES (9, 1, 1, 'x')",
                "CREATE TABLE t AS SELECT * FROM orders");
        apply(LATEST.using(Strategy.REBUILD));
        apply(Job.of("t", LATEST.rule()).using(Strategy.REBUILD));
        assertThat(box.rows("SELECT * FROM seen")).isEqualTo(CLEAN);
        assertThat(box.rows("SELECT id FROM orders INDEXED BY by_note WHERE note = 'b'"))
                .containsExactly("2");
        assertThat(box.rows("SELECT seq FROM sqlite_sequence")).containsExactly("9");
        assertThat(box.rows("SELECT rowid FROM t")).containsExactly("2", "4", "5");
    }

    @Test
    void undoNeverReplacesALaterRow() {
        createOrders("id INT PRIMARY KEY ON CONFLICT REPLACE", "");
        String run = apply(LATEST);
        box.execute("INSERT INTO orders VALUES (1, 9, 9, 'later')");
        assertFails(() -> database.undo(run), "breaks a constraint");
        assertThat(orders()).contains("1|9|9|later");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'2024-01-01T01:00'), (1, '2024-01-01 02:00'",
                "'2024-01-01 01:00+02:00'), (1, '2024-01-01 00:30+00:00'",
                "'31/01/2024'), (1, '01/02/2024'",
                "5), (1, ''",
                "'2024-01-01 01:00+02:00'), (1, '2024-01-01 01:00+02:00'), (2, '2024-01-01 00:30+01:00'",
                "NULL), (1, '2024-01-01'), (1, '2024-01-01 01:00'), (1, '2024-01-01T01:00'",
                "'2024-01-01 01:00'), (1, CAST('2024-01-01 01:00' AS BLOB)), (1, 5"
            })
    void refusesAnOrderThatDependsOnSpelling(String values) {
        box.execute("CREATE TABLE t (k INT, v TIMESTAMP)", "INSERT INTO t VALUES (1, " + values + ")");
        assertRefused(Job.of("t", rule("k", "v desc").build()), "by how its values are spelled");
    }

    @Test
    void timesMayDifferInLength() {
        box.execute(
                "CREATE TABLE t (k INT, v TIMESTAMP)",
                "INSERT INTO t VALUES (1, '2024-01-01 01:00Z'), (1, '2024-01-01'), (1, '2024-01-02 01:00:00.5Z')");
        assertThat(exported(Job.of("t", rule("k", "v desc").build()))).containsExactly("1|2024-01-02 01:00:00.5Z");
    }

    @Test
    void exportsFromUtf16OnAConnectionThatMayOnlyQuery() {
        box.execute("PRAGMA encoding = 'UTF-16le'");
        createOrders();
        box.execute("UPDATE orders SET note = 'é'", "PRAGMA query_only = ON");
        List<String> notes = new ArrayList<>();

        Database.on(box.connection(), IMPATIENT).export(LATEST, sink(cells -> notes.add(cells.get(0) + cells.get(3))));

        assertThat(notes).containsExactlyInAnyOrder("2é", "4é", "5é");
        assertThat(box.rows("PRAGMA threads")).containsExactly("0");
    }

    @Test
    void aCopyKeepsDeclaredTypes() {
        box.execute("CREATE TABLE t (k VARCHAR(9), v TIMESTAMP)");
        database.copy(Job.of("t", rule("k", "").build()), TableName.parse("clean"));
        assertThat(box.rows("SELECT type FROM pragma_table_info('clean')")).containsExactly("TIMESTAMP", "VARCHAR(9)");
    }

    @Test
    void findsChildrenThatNameNoParentColumn() {
        createOrders();
        box.execute("CREATE TABLE line (parent REFERENCES Orders)", "INSERT INTO line VALUES (3)");
        assertRefused(LATEST, "orphaned");
    }

    @Test
    void refusesAConnectionWithNoJournal() {
        createOrders();
        box.execute("PRAGMA journal_mode = OFF");
        assertFails(() -> Database.on(box.connection(), IMPATIENT).apply(LATEST), "cannot roll back");
    }

    @Test
    void enforcesExactlyTheRule() {
        box.execute("CREATE TABLE t (a TEXT COLLATE NOCASE, b INT)", "INSERT INTO t VALUES ('a', NULL), ('a', NULL)");
        apply(Job.of("t", rule("a,b", "").build()).enforcing());
        box.execute("INSERT INTO t VALUES (NULL, NULL), (NULL, NULL), ('A', NULL), ('a', 0)");
        assertThatThrownBy(() -> box.execute("INSERT INTO t VALUES ('a', NULL)"))
                .isInstanceOf(SqlFailure.class);
    }

    @Test
    void aFileIsNotMergedByAKeyThatItCannotMatch() {
        box.execute("CREATE TABLE t (k, v)", "INSERT INTO t VALUES ('a', 1)");
        Job job = Job.of("t", rule("k", "").build());
        assertThat(database.merge(job, batch("k|v", "a|2")).unchanged()).isEqualTo(1);
        box.execute("INSERT INTO t VALUES (1, 1)");
        assertFails(() -> database.merge(job, batch("k|v", "1|2")), "has no type");
    }

    @Test
    void preferringAnyValueComparesNoSpellings() {
        box.execute(
                "CREATE TABLE t (id INTEGER PRIMARY KEY, k INT, v)",
                "INSERT INTO t VALUES (1, 1, NULL), (2, 1, 5), (3, 1, 'x')");
        apply(Job.of(
                "t",
                rule("k", "")
                        .order(List.of(OrderTerm.of("v", OrderTerm.Kind.ANY)))
                        .build()));
        assertThat(box.rows("SELECT id FROM t")).containsExactly("2");
    }
}
