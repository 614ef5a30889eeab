package dev.keepone.dialects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.zetasql.LanguageOptions;
import com.google.zetasql.Parser;
import dev.keepone.conformance.Case;
import dev.keepone.conformance.Cases;
import dev.keepone.core.Keep;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Key;
import dev.keepone.core.RemovalLimit;
import dev.keepone.core.Rule;
import dev.keepone.core.RuleSyntax;
import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.Counts;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.Queries;
import dev.keepone.core.sql.Relation;
import dev.keepone.core.sql.Schema;
import dev.keepone.core.sql.Scripts;
import dev.keepone.core.sql.TableName;
import io.trino.sql.parser.SqlParser;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Parses every mode's SQL for the dialects with no engine here: with the vendor's own parser where there is one. */
class SyntaxTest {
    private static final TableName TABLE = TableName.parse("sales.\"order lines\"");

    /** Statements that SQLGlot has no grammar for. They are fixed text but for the table's name. */
    private static final String BEYOND_SQLGLOT = "(?s)(LOCK|SET XACT_ABORT|SET LOCK_TIMEOUT) .*";

    @AutoClose
    private static SqlGlot sqlGlot;

    @BeforeAll
    static void startSqlGlot() throws Exception {
        sqlGlot = new SqlGlot();
    }

    @ParameterizedTest
    @EnumSource(
            names = {"ANSI", "SPARK", "DATABRICKS", "SNOWFLAKE", "BIGQUERY", "REDSHIFT", "SQLSERVER", "ORACLE", "TRINO"
            })
    void everyModeParses(Dialect dialect) throws Exception {
        Relation table = Relation.table(dialect, TABLE);
        Set<String> statements = new LinkedHashSet<>();
        for (Case example : Cases.all()) {
            addModes(
                    statements,
                    example.rule(),
                    table.withSchema(example.sample().schema()));
            addModes(statements, example.rule(), table);
        }
        Schema awkward = new Schema(
                List.of(
                        Column.of("id", "int").notNull(),
                        Column.of("part", "int").notNull(),
                        Column.of("name", "text collate loose"),
                        Column.of("tags", "array<string>")),
                List.of("id", "part"));
        for (String column : List.of("name", "tags")) {
            Rule.Builder rule =
                    Rule.builder().maxRemoved(RemovalLimit.parse("2.5%")).keep(Keep.LAST);
            rule.key(Key.of(List.of(column))).order(RuleSyntax.order("name desc"));
            addModes(statements, rule.build(), table.withSchema(awkward));
        }
        assertThat(statements).hasSizeGreaterThan(150).anyMatch(sql -> sql.matches("(?s)(MERGE|UPDATE) .*"));
        for (String statement : statements) {
            try {
                parse(dialect, statement);
            } catch (Exception e) {
                throw new AssertionError(e.getMessage() + "\n" + statement, e);
            }
        }
        assertThatThrownBy(() -> parse(dialect, "SELECT a FROM (SELECT a FROM t WHERE"))
                .isInstanceOf(Exception.class);
    }

    private static void addModes(Set<String> statements, Rule rule, Relation relation) {
        List<Supplier<List<String>>> modes = List.of(
                () -> List.of(new Queries(rule, relation).select().toString()),
                () -> List.of(new Counts(rule, relation).find().toString()),
                () -> List.of(new Counts(rule, relation).check().toString()),
                () -> new Scripts(rule, TABLE, relation).rebuild().statements(),
                () -> new Scripts(rule, TABLE, relation).delete().statements(),
                () -> new Scripts(rule, TABLE, relation)
                        .merge(TableName.parse("batch"))
                        .statements());
        for (Supplier<List<String>> mode : modes) {
            try {
                statements.addAll(mode.get());
            } catch (KeeponeException refusal) {
                assertThat(refusal).hasMessageEndingWith(".");
            }
        }
    }

    private static void parse(Dialect dialect, String sql) throws Exception {
        if (dialect == Dialect.BIGQUERY) {
            LanguageOptions options = new LanguageOptions().enableMaximumLanguageFeatures();
            options.enableReservableKeyword("QUALIFY");
            Parser.parseStatement(sql, options);
        } else if (dialect == Dialect.SPARK || dialect == Dialect.DATABRICKS) {
            new CatalystSqlParser().parsePlan(sql);
        } else if (dialect == Dialect.TRINO || dialect == Dialect.ANSI) {
            // Trino's grammar keeps close to the standard.
            new SqlParser().createStatement(sql);
        } else if (!sql.matches(BEYOND_SQLGLOT)) {
            // Nor does it know the WHERE of Oracle's MERGE, so that condition is parsed in its standard place.
            sqlGlot.toDuckDb(
                    dialect,
                    sql.replaceFirst("(?s)MATCHED( THEN UPDATE SET.*?)\nWHERE (.*)(\nWHEN NOT)", "MATCHED AND $2$1$3"));
        }
    }
}
