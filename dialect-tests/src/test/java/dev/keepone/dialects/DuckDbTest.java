package dev.keepone.dialects;

import dev.keepone.conformance.JdbcEngine;
import dev.keepone.conformance.ScriptConformance;
import dev.keepone.conformance.SqlEngine;
import dev.keepone.core.sql.Dialect;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.AutoClose;

class DuckDbTest extends ScriptConformance {
    @AutoClose
    private final Connection connection = DriverManager.getConnection("jdbc:duckdb:");

    DuckDbTest() throws SQLException {}

    @Override
    protected SqlEngine engine() {
        return new JdbcEngine(Dialect.DUCKDB, connection);
    }
}
