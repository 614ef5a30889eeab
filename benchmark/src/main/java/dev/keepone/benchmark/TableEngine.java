package dev.keepone.benchmark;

import static dev.keepone.benchmark.TextQueries.sql;

import dev.keepone.conformance.servers.Server;
import dev.keepone.core.sql.Dialect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A database that keepone is timed on, with default settings and its own client. A server ends with the benchmark. */
enum TableEngine {
    SQLITE(Tool.SQLITE, 500_000),
    DUCKDB(Tool.DUCKDB, 2_000_000),
    POSTGRES(Tool.PSQL, 500_000),
    MARIADB(Tool.MARIADB, 200_000);

    final Tool client;
    final long rows;

    TableEngine(Tool client, long rows) {
        this.client = client;
        this.rows = rows;
    }

    /** An empty database: its URL, and the client's command up to where a statement goes. */
    record Database(String url, List<String> client) {
        List<String> command(String statement) {
            List<String> command = new ArrayList<>(client);
            command.add(statement);
            return command;
        }

        String query(String statement) throws IOException {
            return Command.run(command(statement));
        }
    }

    Database create(Workbench workbench) throws IOException {
        if (this == SQLITE || this == DUCKDB) {
            Path file = workbench.scratch().resolve("orders." + client.program);
            Files.deleteIfExists(file);
            file.toFile().deleteOnExit();
            return new Database(
                    (this == SQLITE ? "jdbc:sqlite:" : "jdbc:duckdb:") + file,
                    workbench.command(client, List.of("-csv", "-noheader", file.toString())));
        }
        Server server = Server.start(this == POSTGRES ? Dialect.POSTGRES : Dialect.MARIADB, List.of());
        String name = server.newDatabase();
        List<String> arguments = this == POSTGRES
                ? List.of("-XqAt", "-vON_ERROR_STOP=1", server.url(name).substring("jdbc:".length()), "-c")
                : List.of(
                        "--no-defaults",
                        "-NBq",
                        "--local-infile",
                        "-h127.0.0.1",
                        "-P" + server.port(),
                        "-u" + server.user(),
                        "-p" + server.password(),
                        name,
                        "-e");
        return new Database(server.url(name), workbench.command(client, arguments));
    }

    /** Fills the table {@code staged}. */
    String load(Path csv) {
        return switch (this) {
            case SQLITE -> ".import --csv --skip 1 " + sql(csv) + " staged";
            case DUCKDB -> "COPY staged FROM " + sql(csv) + " (HEADER)";
            case POSTGRES -> "\\copy staged FROM " + sql(csv) + " CSV HEADER";
            case MARIADB ->
                "LOAD DATA LOCAL INFILE " + sql(csv)
                        + " INTO TABLE staged CHARACTER SET utf8mb4 FIELDS TERMINATED BY ',' IGNORE 1 LINES";
        };
    }

    String analyze() {
        return switch (this) {
            case SQLITE, DUCKDB -> "ANALYZE orders";
            case POSTGRES -> "VACUUM ANALYZE orders";
            case MARIADB -> "ANALYZE TABLE orders";
        };
    }

    /** MariaDB groups several times faster when told to sort. */
    String selectManyGroups() {
        return this == MARIADB ? "SELECT SQL_BIG_RESULT" : "SELECT";
    }

    /** Prints a query's rows. */
    String export(String query) {
        return switch (this) {
            case SQLITE, MARIADB -> query;
            case DUCKDB -> "COPY (" + query + ") TO '/dev/stdout'";
            case POSTGRES -> "COPY (" + query + ") TO STDOUT CSV";
        };
    }

    /** Takes a query for the losers' {@code load_id}. */
    String delete(String losers) {
        return this == MARIADB
                ? "DELETE orders FROM orders JOIN (" + losers + ") AS losers USING (load_id)"
                : "DELETE FROM orders WHERE load_id IN (" + losers + ")";
    }
}
