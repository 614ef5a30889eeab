package dev.keepone.conformance;

import dev.keepone.core.sql.Dialect;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** An engine behind a connection in autocommit mode, which the caller closes. */
public class JdbcEngine implements SqlEngine {
    private final Dialect dialect;
    private final Connection connection;

    public JdbcEngine(Dialect dialect, Connection connection) {
        this.dialect = dialect;
        this.connection = connection;
    }

    @Override
    public Dialect dialect() {
        return dialect;
    }

    @Override
    public void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public Result query(String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<String> columns = new ArrayList<>();
            while (columns.size() < result.getMetaData().getColumnCount()) {
                columns.add(result.getMetaData().getColumnLabel(columns.size() + 1));
            }
            List<List<String>> rows = new ArrayList<>();
            while (result.next()) {
                List<String> cells = new ArrayList<>();
                while (cells.size() < columns.size()) {
                    cells.add(Objects.requireNonNullElse(result.getString(cells.size() + 1), ""));
                }
                rows.add(cells);
            }
            return new Result(columns, rows);
        }
    }
}
