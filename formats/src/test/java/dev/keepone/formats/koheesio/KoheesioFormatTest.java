package dev.keepone.formats.koheesio;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.keepone.core.Key;
import dev.keepone.core.NullKeys;
import dev.keepone.core.Rule;
import dev.keepone.core.RuleSyntax;
import dev.keepone.formats.RuleFileFixture;
import dev.keepone.formats.Selection;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class KoheesioFormatTest extends RuleFileFixture {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "columns: [a, b]\nsort_columns: [at, id]",
                "name: RowNumberDedup\ndescription: x\ndf: null\ncolumn: [a, '', b, a]\nsort_column: [at, null, '', at, id]",
                "{\"columns\": [\"a\", \"b\"], \"sort_columns\": [\"at\", \"id\"], \"preserve_meta\": false}",
                "# step\ncolumns = [\"a\", \"b\"]\nsort_columns = [\"at\", \"id\"]\ntarget_column = \"a\""
            })
    void aNameSortsDescending(String text) {
        assertThat(load(text).rule())
                .isEqualTo(Rule.builder()
                        .key(Key.of(List.of("a", "b")))
                        .order(RuleSyntax.order("at desc, id desc"))
                        .nullKeys(NullKeys.EQUAL)
                        .build());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"sort_columns: at", "columns: '*'", "columns: ['*']", "columns: []", "name: RowNumberDedup"})
    void theKeyMayBeEveryColumn(String text) {
        assertThat(load(text).rule().key()).isEqualTo(Key.WHOLE_ROW);
    }

    @Test
    void aStringIsOneName() {
        Rule rule = load("columns: a,b\nsort_columns: dt desc").rule();
        assertThat(rule.namedColumns()).containsExactly("a,b", "dt desc");
    }

    @Test
    void preserveMetaAddsTheColumnToTheSurvivors() {
        assertThat(load("preserve_meta: True").rule().rank()).contains(new Rule.Rank("meta_row_number_column", false));
        assertThat(load("preserve_meta: yes\ntarget_suffix: rn").rule().rank()).contains(new Rule.Rank("rn", false));
    }

    @Test
    void warnsOfNoOrder() {
        assertThat(load("columns: a").warnings()).singleElement().asString().contains("has no sort_columns");
    }

    @Test
    void hasNoStages() {
        assertThat(error("columns: a", Selection.ALL.withJob("x")))
                .isEqualTo("rule is a Koheesio RowNumberDedup configuration, which has no jobs, stages or parameters."
                        + " Leave out --job, --stage and --param.");
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                arguments(
                        "sort_columns: at\ncolums: [a]",
                        "line 2: \"colums\" is not a field of RowNumberDedup. Did you mean \"columns\"?"),
                arguments(
                        "colunms = [\"a\"]",
                        "line 1: \"colunms\" is not a field of RowNumberDedup. Did you mean \"columns\"?"),
                arguments(
                        "{\"columns\": \"a\",\n\"sortColumns\": \"b\"}",
                        "line 2: \"sortColumns\" is not a field of RowNumberDedup. Did you mean \"sort_columns\"?"),
                arguments("columns: a\norder_by: b", "line 2: \"order_by\" is not a field of RowNumberDedup."),
                arguments(
                        "columns: a\ncolumn: b",
                        "line 2: \"column\" is another name for \"columns\", which is also given."),
                arguments("columns: ['*', a]", "line 1: \"columns\" has both \"*\", which is every column, and names."),
                arguments(
                        "sort_columns: [2024]",
                        "line 1: \"sort_columns\" takes names as strings, in quotes, not \"2024\"."),
                arguments(
                        "sort_columns:\n  - at: asc",
                        "line 2: \"sort_columns\" takes names of columns, not a mapping."),
                arguments("preserve_meta: maybe", "line 1: \"preserve_meta\" takes true or false, not \"maybe\"."),
                arguments(
                        "columns: a\nsort_columns:\n- !!python/object:pyspark.sql.Column {}",
                        "line 3: \"!!python/object:pyspark.sql.Column\" asks for an object to be built"),
                arguments(
                        "{\"sort_columns\": [{\"py/object\": \"x\"}]}",
                        "line 1: \"py/object\" asks for an object to be built"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void saysWhatIsWrongAndWhere(String text, String message) {
        assertThat(error(text)).startsWith("rule, " + message);
    }
}
