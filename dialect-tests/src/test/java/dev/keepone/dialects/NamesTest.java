package dev.keepone.dialects;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keepone.conformance.JdbcEngine;
import dev.keepone.conformance.Sample;
import dev.keepone.conformance.servers.Server;
import dev.keepone.core.Key;
import dev.keepone.core.Projection;
import dev.keepone.core.Rule;
import dev.keepone.core.RuleSyntax;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.Queries;
import dev.keepone.core.sql.Relation;
import dev.keepone.core.sql.TableName;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Names and text on real engines, and the queries that need no schema. */
class NamesTest {
    static Stream<Dialect> engines() {
        return Stream.of(Dialect.DUCKDB, Dialect.SQLITE, Dialect.POSTGRES, Server.MYSQL_FAMILY);
    }

    private static Connection connect(Dialect dialect) throws Exception {
        if (dialect == Dialect.DUCKDB || dialect == Dialect.SQLITE) {
            return DriverManager.getConnection(dialect == Dialect.DUCKDB ? "jdbc:duckdb:" : "jdbc:sqlite::memory:");
        }
        return Server.shared(dialect).connect();
    }

    @ParameterizedTest
    @MethodSource("engines")
    void everyKeywordCanNameAColumn(Dialect dialect) throws Exception {
        try (Connection duckDb = connect(Dialect.DUCKDB);
                Connection connection = connect(dialect)) {
            JdbcEngine engine = new JdbcEngine(dialect, connection);
            // SQLite renames a subquery's column that has either of these names, however it is quoted.
            String keywords = "SELECT keyword_name FROM duckdb_keywords() WHERE keyword_name NOT IN ('true', 'false')";
            for (List<String> keyword :
                    new JdbcEngine(Dialect.DUCKDB, duckDb).query(keywords).rows()) {
                String name = dialect.name(keyword.get(0));
                String query = """
                        SELECT %1$s, ROW_NUMBER() OVER (PARTITION BY %1$s ORDER BY %1$s DESC)
                        FROM (SELECT 7 AS %2$s) t WHERE NOT %1$s IS NULL
                        """.formatted(name, dialect.quoted(keyword.getFirst()));
                assertThat(engine.query(query).rows()).as(name).containsExactly(List.of("7", "1"));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("engines")
    void textStaysText(Dialect dialect) throws Exception {
        try (Connection connection = connect(dialect)) {
            for (String text : List.of("'; --", "\\", "\\'", "a\"`]\nb", "{a} {} $1")) {
                String query =
                        dialect.comment(text) + "\nSELECT " + dialect.literal(text) + " AS " + dialect.name(text);
                var result = new JdbcEngine(dialect, connection).query(query);
                assertThat(result.rows()).containsExactly(result.columns()).containsExactly(List.of(text));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("engines")
    void aSelectNeedsNoSchema(Dialect dialect) throws Exception {
        try (Connection connection = connect(dialect)) {
            JdbcEngine engine = new JdbcEngine(dialect, connection);
            engine.load("t", Sample.of("k:text|v:integer", "a|1", "a|2", "A|1", "a |1", "|1", "|1"));
            Rule.Builder rule = Rule.builder().key(Key.of(List.of("k"))).order(RuleSyntax.order("v desc"));
            if (dialect == Server.MYSQL_FAMILY) {
                rule.projection(new Projection(List.of("k", "v"), List.of(), List.of()));
            }
            String select = new Queries(rule.build(), Relation.table(dialect, TableName.parse("t")))
                    .select()
                    .toString();
            assertThat(engine.query(select).rows().stream().map(row -> String.join("|", row)))
                    .containsExactlyInAnyOrder("a|2", "A|1", "a |1", "|1", "|1");
        }
    }
}
