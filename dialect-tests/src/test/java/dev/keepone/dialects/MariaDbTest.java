package dev.keepone.dialects;

import dev.keepone.conformance.JdbcEngine;
import dev.keepone.conformance.ScriptConformance;
import dev.keepone.conformance.SqlEngine;
import dev.keepone.conformance.servers.Server;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.AutoClose;

/** Runs on MariaDB or, with -Dmysql, on MySQL. */
class MariaDbTest extends ScriptConformance {
    @AutoClose
    private final Connection connection = Server.shared(Server.MYSQL_FAMILY).connect();

    MariaDbTest() throws SQLException {}

    @Override
    protected SqlEngine engine() {
        return new JdbcEngine(Server.MYSQL_FAMILY, connection);
    }

    @Override
    protected boolean hasNaN() {
        return false;
    }
}
