package dev.keepone.jdbc.engine;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A connection, without the ceremony. Every method throws {@link SqlFailure}. */
public final class Session {
    private static final int SECONDS_TO_ANSWER = 5;

    private final Connection connection;
    private final Cancellation cancellation = new Cancellation();

    /** Work that JDBC can fail. */
    public interface Call<T> {
        T on(Connection connection) throws SQLException;
    }

    /** Reads the row that a result stands on. */
    interface RowReader {
        void read(ResultSet result) throws SQLException;
    }

    public Session(Connection connection) {
        this.connection = connection;
    }

    public <T> T call(Call<T> call) {
        try {
            return call.on(connection);
        } catch (SQLException e) {
            throw new SqlFailure(e);
        }
    }

    /** Runs a statement. Returns the whole numbers in a query's first row, or else the number of rows changed. */
    public long[] run(String sql) {
        return call(open -> {
            try (Statement statement = open.createStatement()) {
                return cancellation.during(statement::cancel, () -> numbers(statement, sql));
            }
        });
    }

    /** Does work that {@link #cancel} can forestall, but not break off. */
    public <T> T callToEnd(Call<T> call) {
        return call(open -> {
            cancellation.throwIfRequested();
            return call.on(open);
        });
    }

    /** As {@link #callToEnd}, for statements whose outcome has to be known. */
    public void runToEnd(List<String> statements) {
        callToEnd(open -> {
            for (String sql : statements) {
                runRegardless(sql);
            }
            return statements;
        });
    }

    private void runRegardless(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            numbers(statement, sql);
        }
    }

    private static long[] numbers(Statement statement, String sql) throws SQLException {
        if (!statement.execute(sql)) {
            return new long[] {statement.getLargeUpdateCount()};
        }
        try (ResultSet result = statement.getResultSet()) {
            long[] numbers = new long[result.getMetaData().getColumnCount()];
            for (int index = 0, width = result.next() ? numbers.length : 0; index < width; index++) {
                numbers[index] = result.getLong(index + 1);
            }
            return numbers;
        }
    }

    /** From any thread, stops the running statement and fails all later ones, except those of {@link #attempt}. */
    public void cancel() {
        cancellation.request();
    }

    public boolean isCancelled() {
        return cancellation.isRequested();
    }

    Cancellation cancellation() {
        return cancellation;
    }

    public void runAll(List<String> statements) {
        statements.forEach(this::run);
    }

    public long number(String sql) {
        return run(sql)[0];
    }

    /** A small result as text, in which a null is the empty string. */
    public List<List<String>> rows(String sql, Object... parameters) {
        List<List<String>> rows = new ArrayList<>();
        return call(open -> {
            try (PreparedStatement statement = open.prepareStatement(sql)) {
                bind(statement, parameters);
                RowReader reader = new TextReader(cells -> rows.add(Arrays.stream(cells)
                        .map(cell -> cell == null ? "" : cell)
                        .toList()));
                cancellation.during(statement::cancel, () -> read(statement.executeQuery(), reader));
                return rows;
            }
        });
    }

    /** A small result as text, in which a null is not the empty string. */
    public List<List<@Nullable String>> rowsWithNulls(String sql) {
        List<List<@Nullable String>> rows = new ArrayList<>();
        stream(sql, 0, cells -> rows.add(new ArrayList<>(Arrays.asList(cells))));
        return rows;
    }

    /** The first column of a small result. */
    public List<String> texts(String sql, Object... parameters) {
        return rows(sql, parameters).stream().map(row -> row.getFirst()).toList();
    }

    /** Returns the number of rows changed. */
    public long update(String sql, Object... parameters) {
        return call(open -> {
            try (PreparedStatement statement = open.prepareStatement(sql)) {
                bind(statement, parameters);
                return cancellation.during(statement::cancel, statement::executeLargeUpdate);
            }
        });
    }

    /** Hands over each row as it arrives, in an array that is reused. Returns their number. */
    long stream(String sql, int fetchSize, Consumer<@Nullable String[]> rows) {
        return forEach(sql, fetchSize, new TextReader(rows));
    }

    /** Has each row read as it arrives. Returns their number. */
    long forEach(String sql, int fetchSize, RowReader reader) {
        return call(open -> {
            try (Statement statement = open.createStatement()) {
                statement.setFetchSize(fetchSize);
                return cancellation.during(statement::cancel, () -> read(statement.executeQuery(sql), reader));
            }
        });
    }

    private long read(ResultSet result, RowReader reader) throws SQLException {
        try (result) {
            long rowCount = 0;
            for (; result.next(); rowCount++) {
                cancellation.throwIfRequested();
                reader.read(result);
            }
            return rowCount;
        }
    }

    private static final class TextReader implements RowReader {
        private final Consumer<@Nullable String[]> rows;
        private @Nullable String[] cells = {};

        TextReader(Consumer<@Nullable String[]> rows) {
            this.rows = rows;
        }

        @Override
        public void read(ResultSet result) throws SQLException {
            if (cells.length == 0) {
                cells = new String[result.getMetaData().getColumnCount()];
            }
            for (int index = 0; index < cells.length; index++) {
                cells[index] = result.getString(index + 1);
            }
            rows.accept(cells);
        }
    }

    private static void bind(PreparedStatement statement, Object... parameters) throws SQLException {
        for (int index = 0; index < parameters.length; index++) {
            statement.setObject(index + 1, parameters[index]);
        }
    }

    /** Tidies up. A failure here must not hide the outcome that is being reported. */
    public boolean attempt(String sql) {
        try {
            runRegardless(sql);
            return true;
        } catch (SQLException e) {
            return false;
        }
    }

    /** Whether the failure took the connection with it. */
    public boolean isLostBy(SqlFailure failure) {
        try {
            return failure.state().startsWith("08") || !connection.isValid(SECONDS_TO_ANSWER);
        } catch (SQLException e) {
            return true;
        }
    }
}
