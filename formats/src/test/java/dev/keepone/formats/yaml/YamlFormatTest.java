package dev.keepone.formats.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.keepone.conformance.Cases;
import dev.keepone.core.Keep;
import dev.keepone.core.Key;
import dev.keepone.core.Match;
import dev.keepone.core.NullKeys;
import dev.keepone.core.OrderTerm;
import dev.keepone.core.OrderTerm.Kind;
import dev.keepone.core.Projection;
import dev.keepone.core.RemovalLimit;
import dev.keepone.core.Rule;
import dev.keepone.core.Ties;
import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.Schema;
import dev.keepone.formats.Hints;
import dev.keepone.formats.Imported;
import dev.keepone.formats.RuleFile;
import dev.keepone.formats.RuleFileFixture;
import dev.keepone.formats.RuleFiles;
import dev.keepone.formats.Selection;
import dev.keepone.formats.document.Documents;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class YamlFormatTest extends RuleFileFixture {
    private static final com.networknt.schema.Schema JSON_SCHEMA =
            SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(YamlFormat.jsonSchema());

    private static String stored(String name) throws Exception {
        return Files.readString(Path.of(YamlFormatTest.class.getResource(name).toURI()));
    }

    @Test
    void readsEveryFieldOfVersionOne() throws Exception {
        Rule rule = Rule.builder()
                .key(Key.of(List.of("email", "007", "country")))
                .match(new Match(false, true, List.of("email"), List.of()))
                .order(List.of(
                        OrderTerm.of("phone", Kind.ANY),
                        OrderTerm.of("updated_at", Kind.MAX).refusingText(),
                        OrderTerm.of("cost", Kind.MIN),
                        new OrderTerm("unit, price", Kind.DESCENDING, OrderTerm.Nulls.FIRST),
                        OrderTerm.of("id", Kind.ASCENDING)))
                .keep(Keep.LAST)
                .nullKeys(NullKeys.EQUAL)
                .ties(Ties.FIRST_WHEN_NULL)
                .projection(new Projection(
                        List.of("email", "phone", "cost"),
                        List.of("phone"),
                        List.of(new Projection.Rename("address", "email"))))
                .rank(new Rule.Rank("place", true))
                .maxRemoved(RemovalLimit.parse("2.5%"))
                .build();
        Imported.OfRule expected = new Imported.OfRule(
                rule,
                Optional.of(Schema.of(List.of(Column.of("email", "varchar(200)"), Column.of("cost", "decimal(10,2)")))),
                List.of(),
                new Hints(Map.of("updated_at", "timestamp:dmy"), OptionalInt.of(8), Optional.of("drop cost"), false));
        assertThat(load(stored("version-1.yaml"))).isEqualTo(expected);
        assertThat(JSON_SCHEMA.validate(stored("version-1.yaml"), InputFormat.YAML))
                .isEmpty();
        assertThat(expected.orderTypes()).isEqualTo(Map.of("updated_at", "timestamp:dmy", "cost", "number"));
        assertRoundTrip(expected);
    }

    @Test
    void readsTheShortFormsOfVersionOne() throws Exception {
        assertThat(load(stored("version-1-short.yaml")).rule())
                .isEqualTo(Rule.builder()
                        .key(Key.allExcept(List.of("id", "a, b")))
                        .match(new Match(true, false, List.of(), List.of("name")))
                        .order(List.of(
                                OrderTerm.of("cost", Kind.MIN),
                                OrderTerm.of("at", Kind.MAX),
                                OrderTerm.of("id", Kind.MAX),
                                OrderTerm.of("phone", Kind.ANY)))
                        .keep(Keep.NONE)
                        .ties(Ties.ANY)
                        .projection(new Projection(List.of(), List.of(), List.of(new Projection.Rename("new", "old"))))
                        .maxRemoved(RemovalLimit.parse("500"))
                        .build());
        assertThat(JSON_SCHEMA.validate(stored("version-1-short.yaml"), InputFormat.YAML))
                .isEmpty();
    }

    private void assertRoundTrip(Imported.OfRule rule) {
        String text = YamlFormat.write(rule);
        assertThat(load(text)).as(text).isEqualTo(rule);
        assertThat(JSON_SCHEMA.validate(text, InputFormat.YAML)).as(text).isEmpty();
    }

    @Test
    void everyConformanceRuleComesBack() {
        Cases.all().forEach(example -> assertRoundTrip(Imported.OfRule.of(example.rule())));
    }

    @Test
    void anyNameComesBack() {
        List<String> pieces = List.of(
                "",
                " ",
                "a",
                "no",
                "null",
                "~",
                "007",
                "1e3",
                "desc",
                " nulls first",
                ",",
                "\"",
                "'",
                "\\",
                ": ",
                " #",
                "*",
                "&",
                "!",
                "-",
                "[",
                "}",
                "=",
                "%",
                "\n",
                "\r",
                "\t",
                "\0",
                "é",
                "😀",
                "\u2028",
                "\u0085",
                "\ufeff",
                "$1");
        Random random = new Random(1);
        for (int round = 0; round < 400; round++) {
            StringBuilder built = new StringBuilder();
            random.ints(1 + random.nextInt(3), 0, pieces.size()).forEach(piece -> built.append(pieces.get(piece)));
            String name = built.toString();
            List<String> names = List.of(name);
            assertRoundTrip(Imported.OfRule.of(Rule.builder()
                    .key(Key.of(names))
                    .match(new Match(false, false, names, names))
                    .order(List.of(OrderTerm.of(name, Kind.MAX), OrderTerm.of(name, Kind.ASCENDING)))
                    .projection(new Projection(names, names, List.of(new Projection.Rename(name, name))))
                    .rank(new Rule.Rank(name, false))
                    .build()));
        }
    }

    @Test
    void theJsonSchemaHasTheReadersFields() {
        assertThat(Documents.read(RuleFile.of(file(YamlFormat.jsonSchema())), 1)
                        .required("properties")
                        .mapping()
                        .byName()
                        .keySet())
                .containsExactlyElementsOf(RuleReader.FIELDS.names());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"kye: a", "key: []", "keep: newest", "key: a\nkey-except: b", "all-rows: true", "version: 2"})
    void theJsonSchemaRefusesWhatTheReaderDoes(String text) {
        assertThat(JSON_SCHEMA.validate(text, InputFormat.YAML)).isNotEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "key: id\nmax: at",
                "\ufeff---\r\n# note\r\n\r\n  key:\r\n  - id\r\n  order-by: {max: at}\r\n  keep: First\r\n---\r\n",
                "{key: [id], max: at}",
                "{\n\t\"$schema\": \"rule.schema.json\",\n\t\"key\": [\"id\"],\n\t\"max\": \"at\"\n}",
                "version = 1\nkey = [\"id\"]\nmax = \"at\""
            })
    void readsARuleHoweverItIsSaved(String text) throws Exception {
        Rule rule = Rule.builder()
                .key(Key.of(List.of("id")))
                .order(List.of(OrderTerm.of("at", Kind.MAX)))
                .build();
        assertThat(load(text).rule()).isEqualTo(rule);
        Path wide = Files.writeString(directory.resolve("wide"), text.replace("\ufeff", ""), StandardCharsets.UTF_16);
        assertThat(RuleFiles.load(wide, Selection.ALL).asRule().rule()).isEqualTo(rule);
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                arguments(
                        "version: 1\nkye: a",
                        "line 2: \"kye\" is not a field of a rule. Did you mean \"key\"? Its fields"),
                arguments("keys: a", "line 1: \"keys\" is not a field of a rule. Did you mean \"key\"?"),
                arguments(
                        "key: a\n\norder_by: b",
                        "line 3: \"order_by\" is not a field of a rule. Did you mean \"order-by\"?"),
                arguments(
                        "key: a\nrank: b", "line 2: \"rank\" is not a field of a rule. Did you mean \"rank-column\"?"),
                arguments("key: a\nfoo: 1\nbar: 2\nbaz: 3", "line 2: \"foo\" is not a field of a rule. Its fields"),
                arguments(
                        "version: 2\nkey: a\nnovel: 1",
                        "line 1: \"version\" is 2, and this keepone reads rule files up to version 1. Upgrade keepone."),
                arguments("key:\nmax: at", "line 1: \"key\" names no column. Name some, or leave the field out."),
                arguments("key: []", "line 1: \"key\" names no column."),
                arguments("key:\n  - a\n  -", "line 3: \"key\" takes a single value, and has none."),
                arguments("key: a\nkey: b", "line 2: \"key\" is also on line 1. Give it once."),
                arguments("key: a\nkey-except: b", "line 2: \"key-except\" does not go with \"key\". Keep one."),
                arguments("key: a\ntrim: [b]", "line 2: \"b\" is not in the key."),
                arguments("key: a\nkeep: newest", "line 2: \"keep\" takes first or last or none, not \"newest\"."),
                arguments("max: a\norder-by: b", "line 1: \"max\" does not go with \"order-by\"."),
                arguments(
                        "order-by:\n  - at: desc",
                        "line 2: a direction follows its column with no colon: \"at desc\"."),
                arguments(
                        "order-by:\n  - mxa: at",
                        "line 2: \"mxa\" is not a field of an order term. Did you mean \"max\"?"),
                arguments("order-by:\n  - max: a\n    min: b", "line 2: an order term has one of max, min and any."),
                arguments("all-rows: true", "line 1: \"all-rows\" needs \"rank-column\""),
                arguments("key: a\nmax-removed: lots", "line 2: --max-removed takes a number of rows or a percentage"),
                arguments("max: a\ntypes: {b: text}", "line 2: \"b\" is not a column of the order"),
                arguments(
                        "key: a\npartitions: 0", "line 2: \"partitions\" takes a whole number above zero, not \"0\"."),
                arguments("key: [a\nmax: b", "line 2: this is not valid YAML: "),
                arguments("key: a\nmax: \u0001", "line 2: YAML does not allow the character \"\\u0001\"."),
                arguments("key: a\n---\nkey: b", "line 3: a second document starts here."),
                arguments("key: &a [*a]", "line 1: nothing before this has the anchor \"a\"."),
                arguments("key: " + "[".repeat(5000), "line 1: values are nested deeper than the limit of 100 levels."),
                arguments("{\"key\": [\"a\",\n]}", "line 2: this is not valid JSON."),
                arguments("key = \"a\"\nmax = b", "line 2: this is not valid TOML."),
                arguments("", "line 1: this is not a DataStage export"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void saysWhatIsWrongAndWhere(String text, String message) {
        assertThat(error(text)).startsWith("rule, " + message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "version: 2\nmodels:\n  - name: a\n    columns: [b]",
                "{\"name\": \"app\", \"version\": \"1.0.0\", \"main\": \"a.js\", \"type\": \"module\", \"config\": {}}",
                "id,key\n1,2",
                "# Notes\n\nSome prose.\nkey: a"
            })
    void inspectPassesOverOtherFiles(String text) {
        assertThat(RuleFiles.inspect(file(text), Selection.ALL)).isEmpty();
    }

    @Test
    void refusesAnEmptyOrder() {
        assertThat(error("key: id\norder-by: []\n")).startsWith("rule, line 2: \"order-by\" names no column.");
    }
}
