package dev.keepone.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keepone.conformance.servers.Server;
import dev.keepone.core.sql.Dialect;
import dev.keepone.jdbc.engine.Session;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A real process gets SIGTERM while a real server works on its statement. */
@Timeout(value = 3, unit = TimeUnit.MINUTES)
class DatabaseInterruptTest extends Workspace {
    private static final int TERMINATED = 143;

    /** The view is slow to export or copy, but not to count. The table's change waits for a lock. */
    @ParameterizedTest
    @CsvSource({
        "true, slow -o -", "true, slow --into clean", "true, t --apply",
        "false, slow -o -", "false, slow --into clean", "false, t --apply"
    })
    void theStatementStopsAndNothingIsLeft(boolean postgres, String options) throws Exception {
        Server server = Server.shared(postgres ? Dialect.POSTGRES : Server.MYSQL_FAMILY);
        String url = server.url(server.newDatabase());
        try (Connection watching = DriverManager.getConnection(url);
                Connection locking = DriverManager.getConnection(url)) {
            Session session = new Session(watching);
            session.runAll(List.of(
                    "CREATE TABLE t (id INT PRIMARY KEY, k INT)",
                    "INSERT INTO t VALUES (1, 1), (2, 1)",
                    postgres
                            ? "CREATE FUNCTION nap(INT) RETURNS INT STABLE LANGUAGE plpgsql"
                                    + " AS 'BEGIN PERFORM pg_sleep(600); RETURN 1; END'"
                            : "DO 0",
                    "CREATE VIEW slow AS SELECT id, k, " + (postgres ? "nap(id)" : "BENCHMARK(1e12, MD5(id))")
                            + " AS v FROM t"));
            if (options.endsWith("--apply")) {
                new Session(locking).runAll(List.of("BEGIN", "SELECT id FROM t FOR UPDATE"));
            }
            String slow = postgres
                    ? "SELECT COUNT(*) FROM pg_stat_activity WHERE datname = current_database()"
                            + " AND wait_event_type IN ('Lock', 'Timeout')"
                    : "SELECT COUNT(*) FROM information_schema.processlist WHERE db = DATABASE()"
                            + " AND command = 'Query' AND time >= 1 AND id <> CONNECTION_ID()";

            Process keepone = start("run --db " + url + " --lock-timeout 600 -k k --table " + options);
            try {
                while (session.number(slow) == 0) {
                    assertThat(keepone.waitFor(50, TimeUnit.MILLISECONDS)).isFalse();
                }
                keepone.destroy();
                assertThat(keepone.waitFor()).isEqualTo(TERMINATED);
            } finally {
                keepone.destroyForcibly();
            }

            assertThat(session.number(slow)).isZero();
            assertThat(path("errors")).content().contains("keepone: The work was cancelled.");
            assertThat(session.texts("SELECT table_name FROM information_schema.tables WHERE table_schema = "
                            + (postgres ? "'public'" : "DATABASE()") + " AND table_name <> 'keepone_runs'"))
                    .containsExactlyInAnyOrder("t", "slow");
            assertThat(session.number("SELECT COUNT(*) FROM t")).isEqualTo(2);
        }
    }

    private Process start(String line) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(line.split(" ")));
        return new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(path("errors").toFile())
                .start();
    }
}
