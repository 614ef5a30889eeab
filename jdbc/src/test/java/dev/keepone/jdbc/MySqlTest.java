package dev.keepone.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keepone.conformance.servers.Server;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.TableName;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs on MariaDB or, with -Dmysql, on MySQL. */
class MySqlTest extends TableContract {
    @Override
    Dialect dialect() {
        return Server.MYSQL_FAMILY;
    }

    @Override
    void createDeleteTrigger() {
        box.execute("CREATE TRIGGER audit AFTER DELETE ON orders FOR EACH ROW SET @gone = 1");
    }

    @Override
    String looseText() {
        return "VARCHAR(9) COLLATE utf8mb4_general_ci";
    }

    @Override
    List<String> awkwardValues() {
        box.execute("SET sql_mode = 'ALLOW_INVALID_DATES'");
        return List.of(
                "f FLOAT, u BIGINT UNSIGNED, z DATETIME(6), d DATE, b BLOB, t BIT(9), e ENUM('b', 'a'), s SET('x', 'y'),"
                        + " j JSON, o TINYINT(1), l VARCHAR(5) CHARACTER SET latin1, p POINT, w TIMESTAMP(3) NULL",
                "1.2345678, 18446744073709551615, '0000-00-00', '2024-02-31', x'00ff', 257, 'a', 'x,y', '{\"a\": 1}', 7,"
                        + " 'é ', POINT(1, 2), '2024-01-01 00:00:00.123'");
    }

    @Test
    void shortTextIsComparedAsBytesWithNoDigest() {
        box.execute(
                "CREATE TABLE t (id VARCHAR(150) NOT NULL PRIMARY KEY, k VARCHAR(9) CHARACTER SET latin1)",
                "INSERT INTO t VALUES ('1', 'é'), ('2', 'É'), ('3', 'é '), ('4', CONCAT('é', CHAR(0 USING utf8mb4))), ('5', 'é')");
        Job job = Job.of("t", rule("k", "").build());
        assertThat(database.plan(job, 1, 1).sql()).doesNotContain("SHA2");
        assertThat(exported(job)).containsExactly("1|é", "2|É", "3|é ", "4|é\0");
    }

    @Test
    void refusesATableThatCannotRollBack() {
        createOrders("id INT", " ENGINE=MyISAM");
        assertRefused(LATEST, "MyISAM", "roll back");
    }

    @ParameterizedTest
    @EnumSource(names = {"DELETE", "REBUILD"})
    void keepsAnIdOfZeroTheCounterAndHiddenColumns(Strategy strategy) {
        box.execute(
                "SET sql_mode = 'NO_AUTO_VALUE_ON_ZERO'",
                "CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, k INT, g INT AS (k * 2), h INT INVISIBLE)"
                        + " PARTITION BY HASH (id) PARTITIONS 2",
                "INSERT INTO t (id, k, h) VALUES (0, 1, 5), (1, 1, 6), (9, 1, 4)");
        Job job = Job.of("t", rule("k", "h desc").build()).using(strategy);
        assertThat(exported(job)).containsExactly("1|1|2|6");
        String run = apply(job);
        box.execute("INSERT INTO t (k) VALUES (2)");
        database.undo(run);
        assertThat(box.rows("SELECT id, g, h FROM t")).containsExactlyInAnyOrder("0|2|5", "1|2|6", "9|2|4", "10|4|");
    }

    @Test
    void undoOfAMergeRestoresAnAutomaticTimestamp() {
        box.execute(
                "CREATE TABLE t (k INT PRIMARY KEY, v INT, seen DATETIME ON UPDATE CURRENT_TIMESTAMP)",
                "INSERT INTO t VALUES (1, 1, '2020-01-01')");
        Merged merged = database.merge(Job.of("t", rule("k", "v desc").build()), batch("k|v", "1|2"));
        database.undo(merged.outcome().run().orElseThrow().id());
        assertThat(box.rows("SELECT v, YEAR(seen) FROM t")).containsExactly("1|2020");
    }

    @Test
    void refusesAUserWhoCannotSeeTriggersOrChildren() {
        createOrders();
        String user = box.name + "_user";
        String hidden = box.server().newDatabase();
        box.execute(
                "CREATE TABLE " + hidden + ".line (id INT, FOREIGN KEY (id) REFERENCES " + box.name
                        + ".orders (id) ON DELETE CASCADE)",
                "INSERT INTO " + hidden + ".line VALUES (1)",
                "CREATE USER " + user + " IDENTIFIED BY 'secret'");
        DatabaseUrl url = DatabaseUrl.parse(box.server().url(box.name, user)).withPassword("secret");
        BiConsumer<String, String> refusedWith = (grant, message) -> {
            box.execute("GRANT " + grant + " TO " + user);
            try (Database limited = Database.open(url, IMPATIENT)) {
                assertFails(() -> limited.apply(LATEST), message);
            }
        };
        refusedWith.accept("SELECT, DELETE ON " + box.name + ".*", "any triggers");
        refusedWith.accept("ALL ON " + box.name + ".*", "any foreign keys");
        refusedWith.accept("SELECT ON *.*", "orphaned");
        box.execute("REVOKE SELECT ON *.* FROM " + user, "DROP TABLE " + hidden + ".line");
        try (Database trusting = Database.open(url, new Settings(Duration.ofSeconds(1), true))) {
            trusting.apply(LATEST);
        }
        assertThat(orders()).isEqualTo(CLEAN);
    }

    @Test
    void refusesAnIndexThatWouldHoldDifferentKeysEqual() {
        box.execute("CREATE TABLE t (k VARCHAR(9))", "INSERT INTO t VALUES ('a'), ('A'), ('a')");
        assertRefused(Job.of("t", rule("k", "").build()).enforcing(), "collation ignores case");
    }

    @Test
    void theHourThatAClockChangeRepeatsHoldsDifferentKeys() {
        box.execute(
                "INSERT INTO mysql.time_zone VALUES (900, 'N')",
                "INSERT INTO mysql.time_zone_name VALUES ('Test/Autumn', 900)",
                "INSERT INTO mysql.time_zone_transition_type VALUES (900, 0, 3600, 1, 'S'), (900, 1, 0, 0, 'W')",
                "INSERT INTO mysql.time_zone_transition VALUES (900, 1711846800, 0), (900, 1729990800, 1)",
                "SET time_zone = '+00:00'",
                "CREATE TABLE t (k TIMESTAMP NULL)",
                "INSERT INTO t VALUES ('2024-10-27 00:30:00'), ('2024-10-27 01:30:00'), ('2024-10-27 01:30:00')",
                "SET time_zone = 'Test/Autumn'");
        Database.on(box.connection(), IMPATIENT).apply(Job.of("t", rule("k", "").build()));
        assertThat(box.rows("SELECT UNIX_TIMESTAMP(k), HOUR(k) FROM t"))
                .containsExactly("1729989000|1", "1729992600|1");
    }

    @Test
    void neverRewritesAVersionedTable() {
        // MySQL has no such tables, and takes the comment for one.
        createOrders("id INT", " /*M! WITH SYSTEM VERSIONING */");
        if (dialect() == Dialect.MARIADB) {
            assertRefused(LATEST, "system-versioned");
        } else {
            assertThat(database.apply(LATEST).summary().rowsRemoved()).isEqualTo(2);
        }
    }

    @Test
    void restoresACallersSettingsAndTakesMySqlUrls() {
        createOrders();
        box.execute("SET sql_mode = 'ANSI_QUOTES', sql_select_limit = 4, sql_safe_updates = 1");
        Database.on(box.connection(), IMPATIENT).apply(LATEST);
        assertThat(box.rows("SELECT @@sql_mode, @@sql_select_limit")).containsExactly("ANSI_QUOTES|4");
        for (String scheme : List.of("mysql", "mariadb")) {
            try (Database other = Database.open(DatabaseUrl.parse(plainUrl().replace("mariadb", scheme)), IMPATIENT)) {
                assertThat(other.check(LATEST, 1).summary().rowsRead()).isEqualTo(3);
            }
        }
    }

    @Test
    void aUrlThatAsksForTlsNeverConnectsWithout() throws IOException {
        String off = dialect() == Dialect.MYSQL ? "--tls-version=" : "--skip-ssl";
        try (Server server = Server.start(dialect(), List.of(off))) {
            String plain = server.url("mysql").replace("&sslMode=disable", "");
            Database.open(DatabaseUrl.parse(plain), IMPATIENT).close();
            for (String option : List.of("sslMode=verify-full", "sslMode=trust", "serverSslCert=ca.pem")) {
                DatabaseUrl url = DatabaseUrl.parse(plain + "&" + option);
                assertFails(() -> Database.open(url, IMPATIENT).close(), "ssl not enabled");
            }
        }
    }

    private String plainUrl() {
        return box.url.replaceAll("&(sslMode|allowPublicKeyRetrieval)=\\w+", "");
    }

    @Test
    void mergeReadsBitsEnumsAndDatesAsTheyAreWritten() {
        box.execute(
                "CREATE TABLE t (k INT, one BIT(1), many BIT(8), e ENUM('z', 'a', '7'), d DATE)",
                "CREATE TABLE staging (k INT, d VARCHAR(10))",
                "INSERT INTO staging VALUES (1, '31/01/24')");
        Job job = Job.of("t", rule("k", "").build());
        assertFails(() -> database.merge(job, batch("k|e", "1|2")), "one of its members");
        assertFails(() -> database.merge(job, new Batch.Staged(TableName.parse("staging"))), "31/01/24");
        database.merge(job, batch("k|one|many|e", "1|true|5|7"));
        assertThat(box.rows("SELECT one + 0, many + 0, e FROM t")).containsExactly("1|5|7");
    }

    @Test
    void undoGivesAForeignKeyItsIndexBack() {
        String indexes =
                "SELECT index_name, column_name FROM information_schema.statistics WHERE table_schema = DATABASE() AND table_name = 't'";
        box.execute("CREATE TABLE parent (id INT PRIMARY KEY)", "INSERT INTO parent VALUES (1)");
        for (String constraint : List.of("", "CONSTRAINT to_parent")) {
            box.execute(
                    "DROP TABLE IF EXISTS t",
                    "CREATE TABLE t (id INT PRIMARY KEY, p INT, k INT, " + constraint
                            + " FOREIGN KEY (p) REFERENCES parent (id))",
                    "INSERT INTO t VALUES (1, 1, 1), (2, 1, 1)");
            List<String> before = box.rows(indexes);
            database.undo(apply(Job.of("t", rule("p,k", "").build()).enforcing()));
            assertThat(box.rows("SELECT id FROM t")).containsExactly("1", "2");
            assertThat(box.rows(indexes)).isEqualTo(before);
        }
    }
}
