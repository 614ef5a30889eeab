package dev.keepone.jdbc;

import dev.keepone.conformance.servers.Server;
import dev.keepone.core.sql.Dialect;
import dev.keepone.jdbc.engine.Session;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;

/** An empty database on a real engine, with a connection that keepone does not use. */
final class Sandbox implements AutoCloseable {
    final Dialect dialect;
    final String url;
    final String name;
    private Connection own;

    Sandbox(Dialect dialect, Path directory) {
        this.dialect = dialect;
        if (isServer()) {
            name = server().newDatabase();
            url = server().url(name);
        } else {
            name = "sales";
            url = "jdbc:" + dialect.id() + ":" + directory.resolve("sales.db");
        }
        own = connect();
    }

    boolean isServer() {
        return dialect != Dialect.SQLITE && dialect != Dialect.DUCKDB;
    }

    Server server() {
        return Server.shared(dialect);
    }

    Connection connect() {
        try {
            return DriverManager.getConnection(url);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    Connection connection() {
        return own;
    }

    /** Lets go of the database while another process has it. */
    void whileClosed(Runnable work) throws SQLException {
        own.close();
        work.run();
        own = connect();
    }

    void execute(String... statements) {
        new Session(own).runAll(List.of(statements));
    }

    /** Each row with bars between its cells, sorted. */
    List<String> rows(String query) {
        return new Session(own)
                .rows(query).stream().map(row -> String.join("|", row)).sorted().toList();
    }

    /** The names of the tables that hold saved rows or work in progress. */
    List<String> sideTables() {
        String query = dialect == Dialect.SQLITE
                ? "SELECT name FROM sqlite_schema WHERE type = 'table'"
                : "SELECT table_name FROM information_schema.tables"
                        + (dialect == Server.MYSQL_FAMILY ? " WHERE table_schema = DATABASE()" : "");
        return rows(query).stream()
                .filter(table -> table.startsWith("keepone_2"))
                .toList();
    }

    @Override
    public void close() throws SQLException {
        own.close();
    }
}
