package dev.keepone.formats.cdap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.keepone.core.Keep;
import dev.keepone.core.Key;
import dev.keepone.core.NullKeys;
import dev.keepone.core.OrderTerm;
import dev.keepone.core.Rule;
import dev.keepone.core.Ties;
import dev.keepone.core.flow.Plan;
import dev.keepone.formats.Imported;
import dev.keepone.formats.JobOutline;
import dev.keepone.formats.RuleFileFixture;
import dev.keepone.formats.RuleFiles;
import dev.keepone.formats.Selection;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CdapFormatTest extends RuleFileFixture {
    private static final Rule HIGHEST_COST = Rule.builder()
            .key(Key.of(List.of("fname", "last name")))
            .order(List.of(OrderTerm.of("cost", OrderTerm.Kind.MAX).refusingText()))
            .keep(Keep.LAST)
            .ties(Ties.FIRST_WHEN_NULL)
            .nullKeys(NullKeys.EQUAL)
            .build();

    private static final String SCHEMA = json("""
            {'type': 'record', 'name': 'r', 'fields': [
              {'name': 'fname', 'type': 'string'},
              {'name': 'last name', 'type': ['string', 'null']},
              {'name': 'cost', 'type': ['null', {'type': 'bytes', 'logicalType': 'decimal', 'precision': 9, 'scale': 2}]},
              {'name': 'at', 'type': {'type': 'long', 'logicalType': 'timestamp-micros'}},
              {'name': 'paid', 'type': 'boolean'},
              {'name': 'tags', 'type': {'type': 'array', 'items': 'string'}}]}""");

    private static String json(String text) {
        return text.replace('\'', '"');
    }

    private static String string(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", " ") + '"';
    }

    private static String plugin(String name, String properties) {
        return json("{'name': '" + name + "', 'type': 'batchaggregator', 'properties': {" + properties + "}}");
    }

    /** The stage's own input schema is stale, and an action and a condition stand between it and its source. */
    private static String config(String properties) {
        return json("""
                {'connections': [{'from': 'wait', 'to': 'Merge'}, {'from': 'in', 'to': 'if'},
                    {'from': 'if', 'to': 'Merge', 'condition': true}, {'from': 'Merge', 'to': 'out'}],
                 'stages': [
                  {'name': 'out', 'plugin': {'name': 'File', 'type': 'batchsink', 'properties': {'path': '${out}'}}},
                  {'name': 'Merge', 'plugin': %s, 'inputSchema': [{'name': 'old', 'schema': %s}]},
                  {'name': 'wait', 'plugin': {'name': 'Sleep', 'type': 'action'}},
                  {'name': 'if', 'plugin': {'name': 'Conditional', 'type': 'condition'}},
                  {'name': 'in', 'plugin': {'name': 'File', 'type': 'batchsource'},
                   'outputSchema': [{'name': 'etlSchemaBody', 'schema': %s}]}]}""")
                .formatted(
                        plugin("Deduplicate", properties),
                        string(json("{'fields': [{'name': 'gone', 'type': 'int'}]}")),
                        string(SCHEMA));
    }

    private static Selection given(Map<String, String> arguments) {
        return Selection.ALL.withParameters(arguments);
    }

    private static Selection stage(String name) {
        return Selection.ALL.withStage(name);
    }

    @Test
    void readsEveryShape() {
        String properties =
                "'uniqueFields': ' fname , last name,fname', 'filterOperation': 'cost : Max', 'numPartitions': '8'";
        String config = config(properties);
        assertThat(load(plugin("Deduplicate", properties)).rule()).isEqualTo(HIGHEST_COST);
        for (String text : List.of(
                config,
                json("{'name': 'p', 'artifact': {'name': 'cdap-data-pipeline'}, 'config': ") + config + "}",
                json("{'name': 'p', 'appVersion': '1', 'configuration': ") + string(config) + "}")) {
            Imported.OfRule rule = load(text);
            assertThat(rule.rule()).isEqualTo(HIGHEST_COST);
            assertThat(rule.hints().partitions()).hasValue(8);
            assertThat(rule.schema().orElseThrow().columns())
                    .extracting(column -> column.type().declared())
                    .containsExactly("string", "string", "decimal(9,2)", "timestamp", "boolean", "array");
            assertThat(rule.orderTypes()).isEqualTo(Map.of("cost", "number"));
            assertThat(rule.warnings())
                    .containsExactly("Only the stage \"Merge\" is applied, to rows like its input's.");
        }
    }

    @Test
    void comparesWholeRowsWithoutUniqueFields() {
        Rule whole = Rule.builder().nullKeys(NullKeys.EQUAL).build();
        assertThat(load(plugin("Deduplicate", "")).rule()).isEqualTo(whole);
        assertThat(load(plugin("Deduplicate", "'uniqueFields': '', 'filterOperation': null"))
                        .rule())
                .isEqualTo(whole);
        assertThat(load(plugin("Distinct", "")).rule()).isEqualTo(whole);
    }

    @Test
    void distinctWritesOnlyItsFields() {
        Rule rule = load(plugin("Distinct", "'fields': 'b, a'")).rule();
        assertThat(rule.key().names()).containsExactly("b", "a");
        assertThat(rule.projection().select()).containsExactly("b", "a");
    }

    @Test
    void lastIgnoresTheValueAndWarns() {
        Imported.OfRule last = load(plugin("Deduplicate", "'filterOperation': 'ts:Last (Deprecated)'"));
        assertThat(last.rule().order()).isEmpty();
        assertThat(last.rule().keep()).isEqualTo(Keep.LAST);
        assertThat(last.warnings())
                .containsExactly("The function last is deprecated in CDAP. It keeps the last row to arrive, whatever"
                        + " its \"ts\" is. To choose by value, use max.");
    }

    @Test
    void expandsMacrosBeforeItParses() {
        String text =
                plugin("Deduplicate", "'uniqueFields': '${ keys_${env} }', 'filterOperation': '${by}:${conn(f)}'");
        Map<String, String> arguments =
                Map.of("env", "a", "keys_a", "fname,${second}", "second", "last name", "by", "cost", "conn(f)", "max");
        assertThat(load(text, given(arguments)).rule()).isEqualTo(HIGHEST_COST);
        assertThat(load(plugin("Deduplicate", "'uniqueFields': '\\\\${a}'"))
                        .rule()
                        .key()
                        .names())
                .containsExactly("${a}");
    }

    @Test
    void refusesMacrosThatDoNotEnd() {
        String text = plugin("Deduplicate", "'uniqueFields': '${a}'");
        assertThat(error(text, given(Map.of("a", "${a}")))).contains("more than 10 levels deep");
        assertThat(error(text, given(Map.of("a", "${b}".repeat(999), "b", "${c}".repeat(999), "c", ""))))
                .contains("past the limit of 10,000 macros");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'uniqueField': 'fname'       | "uniqueField" is not a field of Deduplicate. Did you mean "uniqueFields"?
            'uniqueFields': 'fname,'     | "uniqueFields" takes names with a comma between each two, not "fname,".
            'uniqueFields': 'fnme'       | The input of the stage "Merge" has no column "fnme". Did you mean "fname"?
            'uniqueFields': '${k}'       | "uniqueFields" uses the macro ${k}. Give its value with --param k=VALUE.
            'uniqueFields': '${k'        | "uniqueFields" has a macro with no closing brace.
            'uniqueFields': '${conn(a)}' | "uniqueFields" uses the macro ${conn(a)}, a function that only a running CDAP
            'filterOperation': 'cost'    | "filterOperation" takes one field and one function, as in cost:max, not "cost".
            'filterOperation': 'a:b:max' | "filterOperation" takes one field and one function
            'filterOperation': 'at:sum'  | "filterOperation" takes the function any, max, min, first or last, not "sum".
            'filterOperation': 'x:last'  | The input of the stage "Merge" has no column "x".
            'filterOperation': 'fname:max' | the order column "fname" is of type string, and this rule takes the highest
            'filterOperation': 'paid:min'  | the order column "paid" is of type boolean
            'numPartitions': 'many'      | "numPartitions" takes a whole number above zero, not "many".
            """)
    void saysWhatIsWrongAndWhere(String properties, String message) {
        assertThat(error(config(properties))).startsWith("rule, line 5: " + message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'name': 'Deduplicate', 'properties': {'uniqueFields': 'k'}, 'filterOperation': 'a:max'} | filterOperation
            {'name': 'Deduplicate', 'properties': {}, 'uniqueField': 'k'}                            | uniqueField
            {'name': 's', 'plugin': {'name': 'Distinct', 'properties': {}}, 'fields': 'k'}           | fields
            {'name': 's', 'plugin': {'name': 'Deduplicate'}, 'properties': {'uniqueFields': 'k'}}    | properties
            """)
    void refusesAPropertyOutOfItsPlace(String text, String stray) {
        assertThat(error(json(text))).startsWith("rule, line 1: \"" + stray + "\" is outside the ");
    }

    @Test
    void passesOverStudiosOwnFields() {
        String stage = json(
                "{'name': 's', 'id': 's', 'type': 'batchaggregator', 'label': 's', 'icon': 'fa-plug',"
                        + " '_uiPosition': {}, 'isPluginAvailable': true, 'outputSchema': '', 'properties': {'a': 1}, 'plugin': %s}");
        assertThat(load(stage.formatted(plugin("Deduplicate", "'uniqueFields': 'k'")))
                        .rule()
                        .key()
                        .names())
                .containsExactly("k");
    }

    @Test
    void neverQuotesABrokenValue() {
        assertThat(error(json("{'stages': [{'plugin': {'type': 'batchsource', 'password': hunter2}}]}")))
                .isEqualTo("rule, line 1: this is not valid JSON. Unrecognized token.");
    }

    @Test
    void choosesAmongStages() {
        String two = json("{'stages': [{'name': 'a', 'plugin': %s}, {'name': 'b', 'plugin': %s}]}")
                .formatted(plugin("Deduplicate", ""), plugin("Distinct", "'fields': 'x'"));
        assertThat(error(two))
                .isEqualTo("rule has several stages that remove duplicates: \"a\", \"b\". Choose one with --stage.");
        assertThat(load(two, stage("B")).rule().key().names()).containsExactly("x");
        assertThat(error(two, stage("c"))).isEqualTo("rule has no stage \"c\". Its stages are \"a\", \"b\".");
        assertThat(error(config(""), stage("out"))).contains("the stage \"out\" is the plugin \"File\"");
        assertThat(error(plugin("GroupByAggregate", ""))).startsWith("rule has no Deduplicate or Distinct stage.");
    }

    @Test
    void inspectListsEveryStage() {
        JobOutline job = RuleFiles.inspect(file(config("'uniqueFields': '${k}'")), Selection.ALL)
                .orElseThrow()
                .get(0);
        assertThat(job.stages())
                .extracting(Plan.Verdict::stage, Plan.Verdict::kind, Plan.Verdict::translated)
                .hasSize(5)
                .contains(tuple("Merge", "Deduplicate", true), tuple("in", "File", false));
        assertThat(job.stages().get(1).notes()).singleElement().asString().contains("--param k=VALUE");
    }
}
