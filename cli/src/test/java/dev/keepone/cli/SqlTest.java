package dev.keepone.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlTest extends Workspace {
    @Test
    void standardSqlRanksInASubquery() {
        write(
                "schema.json",
                "[{\"name\": \"ID\", \"type\": \"string\"}, {\"name\": \"DAY_SEEN\", \"type\": \"date\"}]");
        String rule = "-k id --order-by id --keep last --null-keys equal --ties any --rename SEEN=day_seen";
        assertThat(output("sql --table visits --schema @schema.json --schema-out @out.json " + rule, ""))
                .isEqualTo("""
                SELECT
                  ID,
                  DAY_SEEN AS SEEN
                FROM (
                    SELECT
                        *,
                        ROW_NUMBER() OVER (
                            PARTITION BY ID
                            ORDER BY ID DESC
                        ) AS _row_num
                    FROM visits
                ) AS ranked
                WHERE _row_num = 1
                """);
        assertThat(path("out.json"))
                .hasContent(
                        "[\n  {\"name\": \"ID\", \"type\": \"string\"},\n  {\"name\": \"SEEN\", \"type\": \"date\"}\n]");
        assertThat(output("sql --table visits", "")).isEqualTo("SELECT DISTINCT *\nFROM visits\n");
    }

    @Test
    void withoutASchemaItSaysWhatIsLeftOpenAndStillRuns() throws SQLException {
        Outcome outcome = keepone("sql --dialect duckdb --table t -k k --max v --drop v --rank-column r");
        assertThat(outcome.out()).startsWith("-- " + outcome.errors()).contains("Without the column list (--schema)");
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE t AS FROM (VALUES (1, 1, 'old'), (1, 2, 'new')) rows(k, v, _row_num)");
            ResultSet rows =
                    statement.executeQuery("SELECT string_agg(kept::VARCHAR) FROM (" + outcome.out() + ") kept");
            rows.next();
            assertThat(rows.getString(1)).isEqualTo("{'k': 1, '_row_num': new, 'r': 1}");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ansi", "trino", "mysql"})
    void withoutASchemaTheHelperColumnMayStay(String dialect) {
        Outcome outcome = keepone("sql -k id --keep none --table t --dialect " + dialect);
        assertThat(outcome.errors()).contains("(--schema), the result ends in an extra column, keepone_copies.");
        assertThat(outcome.out()).contains("SELECT *\nFROM (").endsWith("WHERE keepone_copies = 1 OR id IS NULL\n");
    }

    @Test
    void theFirstThingTypedRuns() throws SQLException {
        String sql = keepone("sql -k id --max v --table t").out();
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE t AS FROM (VALUES (1, 1), (1, 2)) rows(id, v)");
            ResultSet rows = statement.executeQuery("SELECT string_agg(kept::VARCHAR) FROM (" + sql + ") kept");
            rows.next();
            assertThat(rows.getString(1)).isEqualTo("{'id': 1, 'v': 2, 'keepone_row_num': 1}");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            postgres  | a"b;   | "a""b;"
            mysql     | a`b    | `a``b`
            sqlite    | order  | `order`
            bigquery  | a`\\b  | `a\\`\\\\b`
            sqlserver | a]b    | [a]]b]
            oracle    | _a     | "_a"
            snowflake | Amount | Amount
            """)
    void namesStayInTheirQuotes(String dialect, String name, String written) {
        assertThat(output("sql --mode find --dialect " + dialect + " -k " + name, ""))
                .contains(written + " IS NULL");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            -k a --mode rebuild                         | This ansi SQL needs the table's column list to name the columns
            --dialect mysql                             | This mysql SQL needs the table's column list to compare whole rows
            -k a --columns a,b --keep last              | A table has no row order
            -k a --columns a,b --row-order c            | The table "input_table" has no column "c"
            -k a --dialect trino --mode delete          | trino has no transaction in which to check a delete
            -k a --dialect snowflake --mode delete      | A delete has to tell one copy of a row from another
            -k a --drop b --mode rebuild                | A script that changes a table leaves its columns as they are
            -k a --columns a --keep none --mode merge   | A merge cannot --keep none
            -k a${b} --dialect spark                    | Cannot write "a${b}" in SQL: Spark substitutes variables
            --table a..b                                | Cannot read the table name "a..b"
            --dialect db3                               | There is no dialect "db3"
            """)
    void refusesWithTheReason(String options, String reason) {
        assertThat(error("sql " + options, "")).startsWith(reason);
    }
}
