package dev.keepone.dialects;

import dev.keepone.conformance.JdbcEngine;
import dev.keepone.conformance.Sample;
import dev.keepone.conformance.SqlConformance;
import dev.keepone.conformance.SqlEngine;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.Relation;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Runs the queries of dialects with no engine here on DuckDB, by way of SQLGlot. It knows where each engine sorts nulls,
 * so this checks the logic. It says nothing of the real engines' collations.
 */
@ParameterizedClass
@EnumSource(names = {"DATABRICKS", "SNOWFLAKE", "BIGQUERY", "REDSHIFT", "SQLSERVER", "ORACLE", "TRINO"})
class CarriedOverTest extends SqlConformance implements SqlEngine {
    @AutoClose
    private static SqlGlot sqlGlot;

    @AutoClose
    private final Connection connection = DriverManager.getConnection("jdbc:duckdb:");

    private final JdbcEngine duckDb = new JdbcEngine(Dialect.DUCKDB, connection);

    @Parameter
    private Dialect dialect;

    CarriedOverTest() throws SQLException {
        duckDb.execute("CREATE MACRO NLSSORT(text, setting) AS text");
        duckDb.execute("CREATE MACRO DATALENGTH(text) AS STRLEN(text)");
    }

    @BeforeAll
    static void startSqlGlot() throws Exception {
        sqlGlot = new SqlGlot();
    }

    @Override
    protected SqlEngine engine() {
        return this;
    }

    @Override
    protected int randomCases() {
        return 15;
    }

    @Override
    public Dialect dialect() {
        return dialect;
    }

    @Override
    public Relation load(String table, Sample sample) throws Exception {
        duckDb.load(table, sample);
        return Relation.of(dialect, table, table).withSchema(sample.schema());
    }

    @Override
    public void execute(String statement) throws Exception {
        duckDb.execute(carriedOver(statement));
    }

    @Override
    public Result query(String query) throws Exception {
        return duckDb.query(carriedOver(query));
    }

    /** Replaces what SQLGlot passes on unchanged with what it means in the engine's manual. */
    private String carriedOver(String sql) throws Exception {
        // SQLGlot does not read BigQuery's escaped backtick.
        return sqlGlot.toDuckDb(dialect, sql.replace("\\`", "BACKTICK"))
                .replace("BACKTICK", "`")
                .replaceAll(" COLLATE \"?Latin1_General_100_BIN2\"?", "")
                .replace("TEXT(MAX)", "TEXT")
                // In Spark, text cast to bytes and back is the same text; DuckDB casts only ASCII.
                .replace(" AS BLOB) AS TEXT)", " AS TEXT) AS TEXT)")
                .replace("OCTET_LENGTH(", "STRLEN(")
                .replaceAll("LTRIM\\(RTRIM\\(([^()]*)\\)\\)", "TRIM($1)")
                .replaceAll(
                        "TRIM\\(([^(),]*)\\)",
                        dialect == Dialect.ORACLE ? "NULLIF(TRIM($1, ' '), '')" : "TRIM($1, ' ')");
    }
}
