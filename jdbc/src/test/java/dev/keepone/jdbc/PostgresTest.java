package dev.keepone.jdbc;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepone.core.Rule;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.TableName;
import dev.keepone.jdbc.engine.SqlFailure;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresTest extends TableContract {
    private static final Job REBUILD = LATEST.using(Strategy.REBUILD);

    @Override
    Dialect dialect() {
        return Dialect.POSTGRES;
    }

    @Override
    void createDeleteTrigger() {
        box.execute(
                "CREATE FUNCTION swallow() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END'",
                "CREATE TRIGGER audit BEFORE DELETE ON orders FOR EACH ROW EXECUTE FUNCTION swallow()");
    }

    @Override
    String looseText() {
        box.execute("CREATE EXTENSION citext");
        return "citext";
    }

    @Override
    List<String> awkwardValues() {
        box.execute("CREATE DOMAIN document AS json", "CREATE TYPE mood AS ENUM ('up')");
        return List.of(
                "j document, x xml, p point, b bytea, f float8, n numeric, z timestamptz, a int[], m mood, r int4range,"
                        + " g int GENERATED ALWAYS AS (k * 2) STORED",
                "'{\"b\": 1,  \"a\": 2}', '<a/>', '(1,2)', '\\x00ff', 0.1::float8 + 0.2, 1.500, 'infinity', '{1,NULL}',"
                        + " 'up', '[1,2)'");
    }

    /** A join by every column would pass the server's limit, or take it minutes to plan. */
    @Test
    void comparesWholeRowsOfAThousandColumns() {
        box.execute(
                IntStream.range(0, 1000)
                        .mapToObj(column -> "c" + column + " INT")
                        .collect(joining(", ", "CREATE TABLE t (", ")")),
                "INSERT INTO t (c0, c999) VALUES (1, 1), (1, 1), (1, 2)");
        Job job = Job.of("t", Rule.builder().build());
        assertThat(database.check(job, 0).summary().duplicateKeys()).isOne();
        database.copy(job, TableName.parse("clean"));
        database.apply(job);
        assertThat(box.rows("SELECT c999 FROM clean UNION ALL SELECT c999 FROM t"))
                .containsExactly("1", "1", "2", "2");
    }

    @Test
    void anHeirMayHoldAnExactCopyDespiteThePrimaryKey() {
        createOrders();
        box.execute("CREATE TABLE heir () INHERITS (orders)", "INSERT INTO heir VALUES (2, 2, 10, 'b')");
        assertThat(database.find(LATEST, 1, 1).conflictingKeys()).hasValue(2);
    }

    @Test
    void anHeirsRowsAreNotTakenForThoseAtTheSameAddress() {
        createOrders();
        box.execute(
                "CREATE TABLE heir () INHERITS (orders)", "INSERT INTO heir VALUES (6, 6, 10, 'f'), (6, 6, 10, 'f')");
        Job job = Job.of("orders", rule("k", "at desc, id").build());
        assertThat(exported(job)).containsAll(CLEAN).hasSize(4);
        assertThat(database.copy(job, TableName.parse("clean")).summary().tiedKeys())
                .isOne();
    }

    @Test
    void anHeirsKeylessRowsAreKeptDespiteTheParentsNotNull() {
        box.execute(
                "CREATE TABLE t (id INT, k INT NOT NULL)",
                "CREATE TABLE heir () INHERITS (t)",
                "CREATE TABLE youngest () INHERITS (heir)",
                "ALTER TABLE youngest ALTER k DROP NOT NULL",
                "INSERT INTO youngest VALUES (1, NULL), (2, NULL), (3, 1), (4, 1)");
        Job job = Job.of("t", rule("k", "id").build());
        assertThat(exported(job)).containsExactly("1|null", "2|null", "3|1");
        assertThat(database.copy(job, TableName.parse("clean")).summary().keylessRows())
                .isEqualTo(2);
    }

    @Test
    void readingAndCopyingNeedNoFurtherPrivilege() {
        createOrders();
        String user = newUser("reader");
        box.execute(
                "REVOKE TEMPORARY ON DATABASE " + box.name + " FROM PUBLIC",
                "REVOKE CREATE ON SCHEMA public FROM PUBLIC, " + user,
                "CREATE SCHEMA own AUTHORIZATION " + user);
        for (String grant : List.of("SELECT (id, k, at, note)", "SELECT")) {
            box.execute("GRANT " + grant + " ON orders TO " + user);
            try (Database reader = as(user)) {
                assertThat(reader.export(LATEST, sink(cells -> {})).rowsKept()).isEqualTo(3);
                reader.copy(LATEST, TableName.parse("own.clean"));
            }
            assertThat(box.rows("SELECT * FROM own.clean")).isEqualTo(CLEAN);
            assertThat(box.sideTables()).isEmpty();
            box.execute("DROP TABLE own.clean");
        }
    }

    @Test
    void statisticsThatTakeTheTableForEmptyCauseNoNestedLoop() {
        createMany();
        box.execute(
                "ALTER TABLE many SET (autovacuum_enabled = off, vacuum_truncate = off)",
                "DELETE FROM many",
                "VACUUM ANALYZE many");
        fillMany();
        assertManyAreHandled();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"ADD extra INT", "ALTER note TYPE VARCHAR(30)", "ALTER k SET NOT NULL", "ADD UNIQUE (note)"})
    void refusesATableThatWasAlteredBeforeItWasLocked(String change) {
        createOrders();
        Connection watched = Watched.connection(box.connection(), sql -> {
            if (sql.startsWith("LOCK")) {
                box.execute("ALTER TABLE orders " + change);
            }
        });
        assertFails(() -> Database.on(watched, IMPATIENT).apply(LATEST), "was altered");
    }

    private String newUser(String purpose) {
        String user = box.name + "_" + purpose;
        box.execute("CREATE ROLE " + user + " LOGIN PASSWORD 'secret'", "GRANT CREATE ON SCHEMA public TO " + user);
        return user;
    }

    private Database as(String user) {
        return Database.open(DatabaseUrl.parse(box.server().url(box.name, user)).withPassword("secret"), IMPATIENT);
    }

    @Test
    void deletesFromPartitionsWhoseRowAddressesRepeat() {
        box.execute(
                "CREATE TABLE orders (id INT, k INT, at INT, note TEXT) PARTITION BY LIST (at)",
                "CREATE TABLE early PARTITION OF orders FOR VALUES IN (10)",
                "CREATE TABLE late (note TEXT, at INT, k INT, id INT)",
                "ALTER TABLE orders ATTACH PARTITION late DEFAULT",
                "INSERT INTO orders VALUES (1, 1, 10, 'a'), (2, 2, 10, 'b'), (3, 3, 10, 'c'), (4, 1, 20, 'd'),"
                        + " (5, 3, 20, 'e')");
        assertRefused(REBUILD, "it is partitioned");
        assertRefused(LATEST.enforcing(), "partitioned by");
        box.execute("CREATE UNIQUE INDEX ON early (id)", "CREATE TABLE line (id INT REFERENCES early (id))");
        box.execute("INSERT INTO line VALUES (1)");
        assertRefused(LATEST, "orphaned");
        box.execute("DELETE FROM line");
        String run = apply(LATEST);
        assertThat(orders()).isEqualTo(CLEAN);
        database.undo(run);
        assertThat(box.rows("SELECT id FROM early")).containsExactly("1", "2", "3");
    }

    @Test
    void aRebuildCarriesOverWhatTheTableHad() {
        String reader = newUser("reader");
        String owner = newUser("owner");
        box.execute(
                "CREATE TABLE parent (k INT PRIMARY KEY)",
                "INSERT INTO parent VALUES (1), (2)",
                """
                CREATE TABLE orders (id INT GENERATED ALWAYS AS IDENTITY (INCREMENT 5) PRIMARY KEY, s SERIAL,
                    k INT NOT NULL REFERENCES parent ON DELETE CASCADE, at INT DEFAULT 7 CHECK (at > 0),
                    g INT GENERATED ALWAYS AS (k * 2) STORED, UNIQUE (s) DEFERRABLE) WITH (fillfactor = 80)""",
                "CREATE INDEX \"By At\" ON orders (at DESC) WHERE k > 0",
                "COMMENT ON TABLE orders IS 'it''s \\ here'",
                "COMMENT ON INDEX \"By At\" IS 'index'",
                "ALTER TABLE orders OWNER TO " + owner,
                "GRANT SELECT, UPDATE (at) ON orders TO " + reader,
                "INSERT INTO orders (k, at) VALUES (1, 9), (2, 9), (1, 1)");
        String run = apply(REBUILD);
        assertThat(box.rows("INSERT INTO orders (k) VALUES (2) RETURNING *")).containsExactly("16|4|2|7|4");
        assertThat(box.rows("SELECT indexname FROM pg_indexes WHERE tablename = 'orders'"))
                .containsExactly("By At", "orders_pkey", "orders_s_key");
        String old = box.sideTables().get(0);
        assertThat(box.rows(
                        "SELECT has_table_privilege('" + reader + "', 'orders', 'SELECT'), has_any_column_privilege('"
                                + reader + "', '" + old + "', 'SELECT, UPDATE'), obj_description('orders'::regclass)"))
                .containsExactly("t|f|it's \\ here");
        database.undo(run);
        assertThat(box.rows("SELECT id FROM orders")).containsExactlyInAnyOrder("1", "6", "11", "16");
        box.execute("DELETE FROM parent");
        assertThat(box.rows("SELECT * FROM " + old)).hasSize(3);
        database.purge(run);
        assertThat(box.rows("SELECT nextval('orders_s_seq')")).containsExactly("5");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "CREATE VIEW v AS SELECT k FROM orders; view v",
                "CREATE MATERIALIZED VIEW v AS SELECT k FROM orders; materialized view v",
                "CREATE TABLE holder (o orders); holder",
                "CREATE FUNCTION f() RETURNS bigint RETURN (SELECT COUNT(*) FROM orders); function f()",
                "CREATE POLICY p ON orders USING (true); policy p",
                "ALTER TABLE orders ENABLE ROW LEVEL SECURITY; row security",
                "CREATE PUBLICATION pub FOR TABLE orders; publication pub",
                "ALTER TABLE orders REPLICA IDENTITY FULL; replica identity",
                "CREATE STATISTICS s ON id, k FROM orders; statistics object s"
            })
    void aRebuildNamesItsObstacleAndADeleteGoesAhead(String definition, String obstacle) {
        createOrders();
        box.execute(definition);
        assertRefused(REBUILD, obstacle, "--strategy delete");
        apply(LATEST);
        assertThat(orders()).isEqualTo(CLEAN);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "CREATE RULE r AS ON DELETE TO orders DO INSTEAD NOTHING; the rule",
                "CREATE TABLE heir () INHERITS (orders); inherits from",
                "CREATE PUBLICATION pub FOR TABLE orders; replica identity"
            })
    void refusesADeleteThatWouldNotDoAsItSays(String definition, String cause) {
        createOrders("id INT", "");
        box.execute(definition);
        assertRefused(LATEST, cause);
    }

    @Test
    void refusesRowsHiddenByRowSecurityEvenThroughAView() {
        createOrders();
        String user = newUser("user");
        box.execute(
                "ALTER TABLE orders ENABLE ROW LEVEL SECURITY",
                "CREATE POLICY few ON orders USING (id < 4)",
                "CREATE VIEW seen AS SELECT * FROM orders",
                "ALTER VIEW seen OWNER TO " + user,
                "GRANT ALL ON orders TO " + user);
        try (Database limited = as(user)) {
            assertFails(() -> limited.apply(LATEST), "Row security");
            assertFails(() -> limited.check(LATEST, 1), "Row security");
            assertFails(() -> limited.check(Job.of("seen", LATEST.rule()), 1), "row-level security");
        }
    }

    @Test
    void savedRowsAreClosedToDefaultPrivileges() {
        createOrders();
        String outsider = newUser("outsider");
        box.execute("ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO PUBLIC, " + outsider);
        database.undo(apply(LATEST));
        apply(REBUILD);
        database.merge(LATEST, batch("id|k|at|note", "4|1|99|z"));
        assertThat(box.sideTables()).hasSize(6);
        for (String table :
                Stream.concat(box.sideTables().stream(), Stream.of("orders")).toList()) {
            assertThat(box.rows("SELECT has_table_privilege('" + outsider + "', '" + table + "', 'SELECT')"))
                    .containsExactly("f");
        }
    }

    @Test
    void anOrdinaryOwnerCanDoEverything() {
        createOrders();
        String owner = newUser("owner");
        box.execute("ALTER TABLE orders OWNER TO " + owner);
        String byAdministrator = apply(LATEST);
        try (Database own = as(owner)) {
            own.undo(byAdministrator);
            own.purge(own.apply(REBUILD.enforcing()).run().orElseThrow().id());
        }
        assertThat(orders()).isEqualTo(CLEAN);
    }

    @Test
    void waitsOnlySoLongEvenToPlan() {
        createOrders();
        box.execute("BEGIN", "LOCK TABLE orders");
        assertFails(() -> database.plan(LATEST, 1, 1), "Another session");
        assertFails(() -> database.apply(REBUILD), "Another session");
    }

    @Test
    void aNondeterministicCollationDoesNotMergeKeys() {
        box.execute(
                "CREATE COLLATION loose (provider = icu, locale = 'und-u-ks-level1', deterministic = false)",
                "CREATE TABLE t (k TEXT COLLATE loose)",
                "INSERT INTO t VALUES ('a'), ('A'), ('a')");
        apply(Job.of("t", rule("k", "").build()).enforcing());
        assertThat(box.rows("SELECT * FROM t")).containsExactly("A", "a");
    }

    @Test
    void enforcesPartlyNullKeys() {
        box.execute("CREATE TABLE t (a INT, b TEXT)", "INSERT INTO t VALUES (1, NULL), (1, NULL)");
        apply(Job.of("t", rule("a,b", "").build()).enforcing());
        box.execute("INSERT INTO t VALUES (NULL, NULL), (NULL, NULL)");
        assertThatThrownBy(() -> box.execute("INSERT INTO t VALUES (1, NULL)")).isInstanceOf(SqlFailure.class);
    }

    @Test
    void aMergeReadsOnlyItsOwnKeysThoughTheyAreNullable() {
        box.execute(
                "CREATE TABLE t AS SELECT n AS a, n::text AS b, 1 AS v FROM generate_series(1, 100000) AS n",
                "CREATE UNIQUE INDEX ON t (a, b)",
                "ANALYZE t");
        List<String> scans = new ArrayList<>();
        String counter = "SELECT seq_tup_read FROM pg_stat_xact_user_tables WHERE relname = 't'";
        Connection watched = Watched.connection(box.connection(), sql -> {
            if (sql.equals("COMMIT") || sql.startsWith("LOCK")) {
                scans.addAll(box.rows(counter));
            }
        });
        Database.on(watched, IMPATIENT)
                .merge(Job.of("t", rule("a,b", "v desc").build()), batch("a|b|v", "1|1|2", "0|0|2"));
        assertThat(scans).hasSize(2).containsOnly(scans.get(0));
    }

    @ParameterizedTest
    @CsvSource({
        "01/02/2024|x, a time written as",
        "2024-01-02T00:00+02:00|x, without an offset",
        "2024-01-02|long, too long"
    })
    void aMergeNeitherGuessesNorCuts(String row, String message) {
        box.execute("CREATE TABLE t (at timestamp, k varchar(2))");
        assertFails(() -> database.merge(Job.of("t", rule("k", "").build()), batch("at|k", row)), message);
    }

    @Test
    void aLoginFailureNeverShowsThePassword() {
        DatabaseUrl url = DatabaseUrl.parse(box.server().url(box.name, "tester"));
        assertThatThrownBy(() -> Database.open(url, IMPATIENT)).isInstanceOf(DatabaseUrl.PasswordNeededException.class);
        assertThatThrownBy(() -> Database.open(url.withPassword("hunter2"), IMPATIENT))
                .hasMessageContaining("password authentication failed")
                .hasMessageNotContaining("hunter2");
        Database.open(url.withPasswordFrom(Map.of("PGPASSWORD", box.server().password())), IMPATIENT)
                .close();
    }

    @Test
    void thePlanNamesTheGrantsThatARunWouldLack() {
        createOrders();
        database.undo(apply(LATEST));
        String user = newUser("second");
        box.execute("GRANT ALL ON orders TO " + user, "REVOKE CREATE ON SCHEMA public FROM PUBLIC, " + user);
        try (Database second = as(user)) {
            String grants = "CREATE ON SCHEMA public, and SELECT, INSERT, UPDATE ON keepone_runs";
            assertFails(() -> second.plan(LATEST, 1, 1), grants);
            assertFails(() -> second.apply(LATEST), grants);
            for (String grant : grants.split(", and ", -1)) {
                box.execute("GRANT " + grant + " TO " + user);
            }
            second.apply(LATEST);
        }
        assertThat(orders()).isEqualTo(CLEAN);
    }
}
