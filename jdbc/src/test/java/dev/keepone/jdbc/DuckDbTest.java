package dev.keepone.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.TableName;
import java.util.List;
import org.junit.jupiter.api.Test;

class DuckDbTest extends TableContract {
    @Override
    Dialect dialect() {
        return Dialect.DUCKDB;
    }

    @Override
    void createDeleteTrigger() {
        box.execute(
                "CREATE TABLE log (n INT)",
                "CREATE TRIGGER audit AFTER DELETE ON orders FOR EACH STATEMENT INSERT INTO log VALUES (1)");
    }

    @Override
    String looseText() {
        return "VARCHAR COLLATE NOCASE.NOACCENT";
    }

    @Override
    List<String> awkwardValues() {
        return List.of(
                "h HUGEINT, n TIMESTAMP_NS, l INT[], s STRUCT(a INT), m MAP(TEXT, INT), e ENUM('b', 'a'), f DOUBLE,"
                        + " g INT AS (k * 2)",
                "170141183460469231731687303715884105727, '2024-01-01 00:00:00.123456789', [1, NULL], {a: 1},"
                        + " MAP {'a': 1}, 'a', 'NaN'");
    }

    @Test
    void aFractionIsExportedWithItsZero() {
        box.execute("CREATE TABLE t (k DECIMAL(2, 2))", "INSERT INTO t VALUES (0.5), (-0.25), (0), (NULL)");
        assertThat(exported(Job.of("t", rule("k", "").build()))).containsExactly("-0.25", "0.00", "0.50", "null");
    }

    @Test
    void nestedKeysWithNullsInsideAreFoundAgain() {
        box.execute(
                "CREATE TABLE t (l INT[], s STRUCT(a INT))",
                "INSERT INTO t VALUES ([1, NULL], {a: NULL}), ([1, NULL], {a: NULL}), ([1], {a: 1})");
        for (String key : List.of("l", "s")) {
            Job job = Job.of("t", rule(key, "").build());
            assertThat(database.find(job, 1, 1).largest()).hasSize(1);
            assertThat(exported(job)).hasSize(2);
        }
    }

    /** DuckDB inserts in another way from a row group of 122,880 rows on. */
    @Test
    void noRowIsLostFromALargeCopyOrUndo() {
        box.execute(
                "SET threads = 2",
                "CREATE TABLE orders AS SELECT range::INT AS id, (range // 2)::INT AS k, range::INT AS \"at\""
                        + " FROM range(600000)");
        String totals = "SELECT count(*), sum(id) FROM ";
        List<String> before = box.rows(totals + "orders");
        database.copy(LATEST, TableName.parse("clean"));
        assertThat(box.rows(totals + "clean")).containsExactly("300000|90000000000");
        for (Strategy strategy : List.of(Strategy.DELETE, Strategy.REBUILD)) {
            String run = apply(LATEST.using(strategy));
            assertThat(box.rows(totals + "orders")).isEqualTo(box.rows(totals + "clean"));
            database.undo(run);
            assertThat(box.rows(totals + "orders")).isEqualTo(before);
        }
        assertThat(box.rows("SELECT current_setting('preserve_insertion_order')::INT"))
                .containsExactly("1");
    }

    @Test
    void aRebuildKeepsIndexesViewsAndComments() {
        createOrders();
        box.execute(
                "COMMENT ON TABLE orders IS 'kept'",
                "CREATE INDEX by_note ON orders (note)",
                "CREATE VIEW seen AS SELECT * FROM orders");
        apply(LATEST.using(Strategy.REBUILD));
        assertThat(box.rows("SELECT * FROM seen")).isEqualTo(CLEAN);
        assertThat(box.rows("SELECT comment, index_count FROM duckdb_tables() WHERE table_name = 'orders'"))
                .containsExactly("kept|2");
    }
}
