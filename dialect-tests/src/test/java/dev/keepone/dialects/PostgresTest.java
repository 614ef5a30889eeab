package dev.keepone.dialects;

import dev.keepone.conformance.JdbcEngine;
import dev.keepone.conformance.ScriptConformance;
import dev.keepone.conformance.SqlEngine;
import dev.keepone.conformance.servers.Server;
import dev.keepone.core.sql.Dialect;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.AutoClose;

class PostgresTest extends ScriptConformance {
    @AutoClose
    private final Connection connection = Server.shared(Dialect.POSTGRES).connect();

    PostgresTest() throws SQLException {}

    @Override
    protected SqlEngine engine() {
        return new JdbcEngine(Dialect.POSTGRES, connection);
    }
}
