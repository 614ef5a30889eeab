package dev.keepone.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.Queries;
import dev.keepone.core.sql.Relation;
import dev.keepone.core.sql.Schema;
import dev.keepone.core.sql.TableName;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NestedOrderTest {
    private static final Schema SCHEMA =
            new Schema(List.of(Column.of("id", "int"), Column.of("parts", "array<int>")), List.of());

    @ParameterizedTest
    @EnumSource(names = {"POSTGRES", "MYSQL", "SPARK", "DATABRICKS", "BIGQUERY", "REDSHIFT", "SQLSERVER", "TRINO"})
    void itsTextBreaksTiesButChoosesNoWinner(Dialect dialect) {
        Relation table = Relation.table(dialect, TableName.parse("t")).withSchema(SCHEMA);
        Rule.Builder rule = Rule.builder().key(Key.of(List.of("id")));

        assertThat(new Queries(rule.build(), table).select().toString()).containsPattern("ORDER BY .*parts");
        assertThatThrownBy(() ->
                        new Queries(rule.order(RuleSyntax.order("parts desc")).build(), table).select())
                .hasMessage(dialect.id() + " cannot order by the column \"parts\", whose type is array<int>. Order by a"
                        + " plain column, or take the part that matters out of it in a view.");
    }
}
