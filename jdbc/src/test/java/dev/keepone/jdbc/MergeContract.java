package dev.keepone.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keepone.conformance.servers.Server;
import dev.keepone.core.Keep;
import dev.keepone.core.Match;
import dev.keepone.core.Projection;
import dev.keepone.core.Rule;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.TableName;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a merge must do on every engine. */
abstract class MergeContract extends Fixture {
    private static final String HEADER = "id|k|at|note";
    private static final Batch BATCH = batch(HEADER, "6|1|30|new", "7|2|5|late", "8|9|1|first", "9|9|2|second");
    private static final List<String> MERGED = List.of("2|2|10|b", "5|3|20|e", "6|1|30|new", "9|9|2|second");

    final void createCleanOrders() {
        createOrders();
        box.execute("DELETE FROM orders WHERE id IN (1, 3)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "CREATE INDEX by_k ON orders (k)", "CREATE UNIQUE INDEX by_k ON orders (k)"})
    void mergesOnceAndUndoes(String index) {
        createCleanOrders();
        box.execute(index.isEmpty() ? "SELECT 1" : index);
        Merged planned = database.planMerge(LATEST, BATCH);
        assertThat(planned.sql()).contains("UPDATE", "COMMIT");
        assertThat(orders()).isEqualTo(CLEAN);

        Merged merged = database.merge(LATEST, BATCH);
        for (Merged each : List.of(planned, merged)) {
            assertThat(List.of(each.inserted(), each.updated(), each.unchanged()))
                    .containsExactly(1L, 1L, 1L);
        }
        assertThat(orders()).isEqualTo(MERGED);
        assertThat(database.merge(LATEST, BATCH).outcome().run()).isEmpty();
        assertThat(orders()).isEqualTo(MERGED);

        database.undo(merged.outcome().run().orElseThrow().id());
        assertThat(orders()).isEqualTo(CLEAN);
    }

    @Test
    void undoOfAMergeRefusesToOverwriteALaterWrite() {
        createCleanOrders();
        String run = database.merge(LATEST, BATCH).outcome().run().orElseThrow().id();
        box.execute("UPDATE orders SET note = 'NEW' WHERE k = 1");
        List<String> before = orders();
        assertFails(() -> database.undo(run), "conflicts with a later change");
        assertThat(orders()).isEqualTo(before);
    }

    @Test
    void mergesAStagingTableWithOtherColumns() {
        createCleanOrders();
        box.execute(
                "CREATE TABLE staging (load_id INT, note VARCHAR(20), " + at() + " INT, k INT, id INT, junk INT)",
                "INSERT INTO staging VALUES (1, 'x', 30, 1, 6, 0), (2, 'y', 30, 1, 7, 0)");
        Batch staged = new Batch.Staged(TableName.parse("staging"));
        Rule.Builder rule = rule("k", "at desc, load_id desc");
        assertFails(() -> database.merge(Job.of("orders", rule.build()), staged), "\"junk\"", "--drop");
        rule.projection(new Projection(List.of(), List.of("junk"), List.of()));
        database.merge(Job.of("orders", rule.build()), staged);
        assertThat(orders()).containsExactly("2|2|10|b", "5|3|20|e", "7|1|30|y");
    }

    @Test
    void mergeRefusesKeylessRowsAndATargetThatIsNotUnique() {
        createOrders();
        assertFails(() -> database.merge(LATEST, batch(HEADER, "6|7|1|x")), "is not unique");
        box.execute("CREATE INDEX by_k ON orders (k)");
        assertFails(() -> database.merge(LATEST, batch(HEADER, "6|1|99|x")), "is not unique");
        assertFails(() -> database.merge(LATEST.enforcing(), batch(HEADER, "6|7|1|x")), "is not unique");
        assertFails(() -> database.merge(LATEST, batch(HEADER, "6||1|x")), "1 row with no key");
        assertFails(() -> database.merge(LATEST, batch(HEADER, "6|7.4|1|x")), "a whole number, not \"7.4\"");
        assertThat(orders()).isEqualTo(ALL);
        assertThat(box.sideTables()).isEmpty();
    }

    @Test
    void mergeRefusesKeysThatTheTargetsTypeWouldMakeOne() {
        box.execute(
                "CREATE TABLE t (k INT)",
                "CREATE TABLE staging (k DECIMAL(3, 1))",
                "INSERT INTO staging VALUES (1.1), (1.2)");
        Runnable merge =
                () -> database.merge(Job.of("t", rule("k", "").build()), new Batch.Staged(TableName.parse("staging")));
        if (dialect() == Dialect.SQLITE) {
            // It stores a fraction in any column.
            merge.run();
            assertThat(box.rows("SELECT * FROM t")).containsExactly("1.1", "1.2");
        } else {
            assertFails(merge, "become the same");
        }
    }

    @Test
    void mergeMatchesPartlyNullKeysAndExactText() {
        box.execute("CREATE TABLE t (a VARCHAR(9), b INT, v INT)", "INSERT INTO t VALUES ('x', NULL, 1), ('y', 1, 1)");
        Job job = Job.of("t", rule("a,b", "v desc").build());
        Batch batch = batch("a|b|v", "x||2", "Y|1|2", "y |1|2", "|5|2");
        String run = database.merge(job, batch).outcome().run().orElseThrow().id();
        assertThat(database.merge(job, batch).outcome().run()).isEmpty();
        assertThat(box.rows("SELECT * FROM t")).containsExactlyInAnyOrder("x||2", "y|1|1", "Y|1|2", "y |1|2", "|5|2");
        database.undo(run);
        assertThat(box.rows("SELECT * FROM t")).containsExactly("x||1", "y|1|1");
    }

    @Test
    void mergeKeepsTheLastOfAFileAndCanIgnoreCase() {
        box.execute("CREATE TABLE t (a VARCHAR(9), v INT, d INT DEFAULT 7)", "INSERT INTO t VALUES ('x', 1, 1)");
        Job job = Job.of(
                "t", rule("a", "").keep(Keep.LAST).match(new Match(true, true)).build());
        Batch batch = batch("a|v", "X|5", " X|3", "z|9", "Z|8");
        database.merge(job, batch);
        assertThat(database.merge(job, batch).outcome().run()).isEmpty();
        assertThat(box.rows("SELECT * FROM t")).containsExactly(" X|3|1", "Z|8|7");
    }

    @Test
    void mergeLeavesChildRowsTheirParents() {
        createCleanOrders();
        box.execute(
                "CREATE TABLE line (parent INT, FOREIGN KEY (parent) REFERENCES orders (id))",
                "INSERT INTO line VALUES (4)");
        assertFails(() -> database.merge(LATEST, BATCH), "1 row of", "line", "would be replaced");
        database.merge(LATEST, batch("k|at|note", "1|30|new"));
        assertThat(orders()).contains("4|1|30|new");
    }

    @Test
    void aMergeThatBreaksAnotherUniqueKeyChangesNothing() {
        createCleanOrders();
        assertFails(() -> database.merge(LATEST, batch(HEADER, "6|1|30|new", "2|9|1|clash")), "The database reported");
        assertThat(orders()).isEqualTo(CLEAN);
    }

    @ParameterizedTest
    @CsvSource({
        "FLOAT4, 16777216, 16777217",
        "FLOAT4, 1, 1.00000001",
        "FLOAT4, 0, 1e-50",
        "DOUBLE PRECISION, 9007199254740992, 9007199254740993"
    })
    void mergeNeverRoundsAFloatingPointKeyFromAFile(String type, String held, String finer) {
        box.execute(
                "CREATE TABLE t (k " + (dialect() == Dialect.SQLITE ? "REAL" : type) + ", v INT)",
                "INSERT INTO t VALUES (" + held + ", 1)");
        Job job = Job.of("t", rule("k", "v desc").build());
        if (dialect() == Dialect.SQLITE && type.equals("FLOAT4")) {
            // It has only doubles.
            assertThat(database.merge(job, batch("k|v", finer + "|2")).inserted())
                    .isEqualTo(1);
            return;
        }
        assertFails(() -> database.merge(job, batch("k|v", finer + "|2")), "would round", finer);
        Merged merged = database.merge(job, batch("k|v", held + ".0|2", "0.1|1", "-3.14159e20|1"));
        assertThat(List.of(merged.updated(), merged.inserted())).containsExactly(1L, 2L);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "DECIMAL(6, 2); 1.5; 1.501; 1.5000",
                "TIME; 2024-01-01 10:00:00; 2024-01-01 10:00:00.2; 2024-01-01 10:00:00.000"
            })
    void mergeNeverRoundsAKeyOrAnOrder(String type, String held, String finer, String padded) {
        boolean mysql = dialect() == Server.MYSQL_FAMILY;
        String time = mysql ? "DATETIME" : "TIMESTAMP";
        String coarse = type.equals("TIME") ? time + (mysql ? "" : "(0)") : type;
        box.execute(
                "CREATE TABLE t (k " + coarse + ", v INT)",
                "CREATE TABLE staging (k " + (type.equals("TIME") ? time + "(6)" : "DECIMAL(9, 4)") + ", v INT)",
                "INSERT INTO t VALUES ('" + held + "', 1)",
                "INSERT INTO staging VALUES ('" + finer + "', 2)");
        Job byKey = Job.of("t", rule("k", "v desc").build());
        Job byOrder = Job.of("t", rule("v", "k desc").build());
        if (dialect() == Dialect.SQLITE) {
            // It rounds nothing.
            assertThat(database.merge(byKey, batch("k|v", finer + "|2")).inserted())
                    .isEqualTo(1);
            return;
        }
        for (Job job : List.of(byKey, byOrder)) {
            assertFails(() -> database.merge(job, batch("k|v", finer + "|2")), "would round", finer);
            assertFails(() -> database.merge(job, new Batch.Staged(TableName.parse("staging"))), "would round");
        }
        assertThat(database.merge(byKey, batch("k|v", padded + "|2")).updated()).isEqualTo(1);
        box.execute("UPDATE staging SET k = '" + padded + "', v = 3");
        assertThat(database.merge(byKey, new Batch.Staged(TableName.parse("staging")))
                        .updated())
                .isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "TEXT; FLOAT4; 16777216; 16777217",
                "TEXT; FLOAT4; 0.1; 0.1000000001",
                "TEXT; DOUBLE PRECISION; 9007199254740992; 9007199254740993",
                "BIGINT; FLOAT4; 16777216; 16777217",
                "BIGINT; DOUBLE PRECISION; 9007199254740992; 9007199254740993",
                "DECIMAL(20, 10); FLOAT4; 0.5; 0.5000000001",
                "TEXT; DECIMAL(6, 2); 1.5; 1.5000000000000000000000001",
                "TEXT; TIME(0); 10:00:00; 10:00:00.0000001"
            })
    void mergeNeverRoundsAKeyFromAStagingTable(String from, String to, String held, String finer) {
        boolean sqlite = dialect() == Dialect.SQLITE;
        String type = dialect() == Dialect.DUCKDB ? to.replace("TIME(0)", "TIME") : to;
        box.execute(
                "CREATE TABLE t (k " + type + ", v INT)",
                "CREATE TABLE staging (k " + from + ", v INT)",
                "INSERT INTO t VALUES ('" + held + "', 1)",
                "INSERT INTO staging VALUES ('" + finer + "', 2)");
        Job job = Job.of("t", rule("k", "v desc").build());
        Batch staged = new Batch.Staged(TableName.parse("staging"));
        // SQLite's floats are all doubles, and its times are text.
        if (sqlite && (to.equals("FLOAT4") || to.startsWith("TIME"))) {
            assertThat(database.merge(job, staged).inserted()).isEqualTo(1);
        } else {
            assertFails(() -> database.merge(job, staged), "would round", finer);
        }
        assertThat(box.rows("SELECT MIN(v) FROM t")).containsExactly("1");
        box.execute("UPDATE staging SET k = '" + held + "'");
        assertThat(database.merge(job, staged).updated()).isEqualTo(1);
    }

    @Test
    void mergeReadsTheBytesThatAnExportWrites() {
        box.execute("CREATE TABLE t (k INT, b " + (dialect() == Dialect.POSTGRES ? "BYTEA" : "BLOB") + ", c "
                + (dialect() == Dialect.SQLITE ? "TEXT COLLATE NOCASE" : "TEXT") + ")");
        database.merge(Job.of("t", rule("k", "").build()), batch("k|b", "1|\\x00ff"));
        assertThat(box.rows("SELECT " + (dialect() == Dialect.SQLITE ? "length" : "octet_length") + "(b) FROM t"))
                .containsExactly("2");
    }

    @Test
    void mergeComparesNoStoredNumberAsText() {
        box.execute("CREATE TABLE t (k INT, v VARCHAR(9))", "INSERT INTO t VALUES (1, '10')");
        assertFails(
                () -> database.merge(Job.of("t", rule("k", "v desc").build()), batch("k|v", "1|9")), "--order-as-text");
    }

    @Test
    void mergesAStagingTableOfText() {
        String time = dialect() == Server.MYSQL_FAMILY ? "DATETIME" : "TIMESTAMP";
        box.execute(
                "CREATE TABLE t (k DECIMAL(6, 2), v " + time + ", n INT)",
                "INSERT INTO t VALUES (1.5, '2024-01-01 00:00:00', 1)",
                "CREATE TABLE staging (k TEXT, v TEXT, n TEXT)",
                "INSERT INTO staging VALUES ('1.50', '2024-01-02 00:00:00', '2'), ('7', NULL, '3')");
        Runnable merge = () ->
                database.merge(Job.of("t", rule("k", "v desc").build()), new Batch.Staged(TableName.parse("staging")));
        merge.run();
        assertThat(box.rows("SELECT n FROM t")).containsExactly("2", "3");
        if (dialect() != Dialect.SQLITE) {
            box.execute("UPDATE staging SET k = '7.001' WHERE n = '3'");
            assertFails(merge, "would round", "7.001");
            box.execute("UPDATE staging SET v = '2024-01-01 10:00:00+02:00' WHERE n = '3'");
            assertFails(merge, "times without an offset");
        }
    }
}
