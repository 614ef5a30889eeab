package dev.keepone.dialects;

import dev.keepone.conformance.Case;
import dev.keepone.conformance.JdbcEngine;
import dev.keepone.conformance.ScriptConformance;
import dev.keepone.conformance.SqlEngine;
import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.ColumnType;
import dev.keepone.core.sql.Dialect;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;

class SqliteTest extends ScriptConformance {
    @AutoClose
    private final Connection connection = DriverManager.getConnection("jdbc:sqlite::memory:");

    SqliteTest() throws SQLException {}

    @Override
    protected SqlEngine engine() {
        return new JdbcEngine(Dialect.SQLITE, connection) {
            @Override
            public String typeName(Column column) {
                return column.type().kind() == ColumnType.Kind.TEXT ? "TEXT COLLATE NOCASE" : super.typeName(column);
            }
        };
    }

    @Override
    protected boolean hasNaN() {
        return false;
    }

    @Override
    protected Optional<String> refusal(Case example) {
        return example.rule().match().ignoreCase() && !example.sample().isAscii()
                ? Optional.of("this SQLite cannot ignore case beyond ASCII")
                : Optional.empty();
    }
}
