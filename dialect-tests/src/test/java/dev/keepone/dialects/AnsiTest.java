package dev.keepone.dialects;

import dev.keepone.conformance.JdbcEngine;
import dev.keepone.conformance.SqlConformance;
import dev.keepone.core.sql.Dialect;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.AutoClose;

/** Standard SQL has no engine of its own, so DuckDB stands in. */
class AnsiTest extends SqlConformance {
    @AutoClose
    private final Connection connection = DriverManager.getConnection("jdbc:duckdb:");

    AnsiTest() throws SQLException {
        // DuckDB's own TRIM departs from the standard, which removes only U+0020.
        engine().execute("CREATE MACRO trim(text) AS system.main.trim(text, ' ')");
    }

    @Override
    protected final JdbcEngine engine() {
        return new JdbcEngine(Dialect.ANSI, connection);
    }
}
