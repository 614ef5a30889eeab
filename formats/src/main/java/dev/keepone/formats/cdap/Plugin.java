package dev.keepone.formats.cdap;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.Columns;
import dev.keepone.core.Keep;
import dev.keepone.core.Key;
import dev.keepone.core.NullKeys;
import dev.keepone.core.OrderTerm;
import dev.keepone.core.Projection;
import dev.keepone.core.Rule;
import dev.keepone.core.Ties;
import dev.keepone.core.sql.Schema;
import dev.keepone.formats.Hints;
import dev.keepone.formats.Imported;
import dev.keepone.formats.document.Field;
import dev.keepone.formats.document.Node;
import dev.keepone.formats.document.Vocabulary;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** Makes a rule of one Deduplicate or Distinct stage. */
final class Plugin {
    private static final Vocabulary OF_DEDUPLICATE =
            Vocabulary.of("uniqueFields", "filterOperation", "numPartitions", "schema");
    private static final Vocabulary OF_DISTINCT = Vocabulary.of("fields", "numPartitions", "schema");
    private static final Vocabulary OF_RULE =
            Vocabulary.of("uniqueFields", "filterOperation", "fields", "numPartitions");
    private static final Vocabulary OF_PLUGIN = Vocabulary.of(
            "name", "type", "label", "description", "artifact", "properties", "inputSchema", "outputSchema");

    private final Stage stage;
    private final Map<String, String> arguments;
    private final Optional<Schema> schema;
    private final Rule.Builder rule = Rule.builder().nullKeys(NullKeys.EQUAL);
    private final List<String> warnings = new ArrayList<>();

    private Plugin(Stage stage, Map<String, String> arguments, Optional<Schema> schema) {
        this.stage = stage;
        this.arguments = arguments;
        this.schema = schema;
    }

    static Imported.OfRule translate(Pipeline pipeline, Stage stage, Map<String, String> arguments) {
        return new Plugin(stage, arguments, new InputSchema(pipeline, arguments).of(stage)).translate();
    }

    private Imported.OfRule translate() {
        boolean distinct = stage.kind().equals(Stage.DISTINCT);
        requireNoStrayProperty();
        // A misspelt name would otherwise make the whole row the key.
        stage.properties()
                .ifPresentOrElse(
                        properties -> (distinct ? OF_DISTINCT : OF_DEDUPLICATE).enforce(properties, stage.kind()),
                        () -> OF_PLUGIN.enforce(stage.plugin(), "a plugin"));
        if (distinct) {
            expanded("fields")
                    .map(this::names)
                    .ifPresent(
                            names -> rule.key(Key.of(names)).projection(new Projection(names, List.of(), List.of())));
        } else {
            filled("uniqueFields").ifPresent(field -> rule.key(Key.of(names(field))));
            filled("filterOperation").ifPresent(this::filter);
        }
        OptionalInt partitions =
                filled("numPartitions").stream().mapToInt(Field::count).findFirst();
        return new Imported.OfRule(rule.build(), schema, List.copyOf(warnings), Hints.foreign(partitions));
    }

    /** Studio adds fields of its own to a stage, so only those that were meant for the rule are refused. */
    private void requireNoStrayProperty() {
        for (Node.Mapping outer : List.of(stage.definition(), stage.plugin())) {
            for (Field field : outer.fields()) {
                if (OF_RULE.fit(List.of(field.name())) > 0) {
                    throw field.fault("is outside the plugin's \"properties\". Move it there.");
                }
            }
        }
        Optional<Field> beside = stage.definition().given("properties").filter(Plugin::holdsFields);
        if (beside.isPresent()
                && stage.plugin()
                        .given("properties")
                        .filter(Plugin::holdsFields)
                        .isEmpty()) {
            throw beside.get().fault("is outside the stage's \"plugin\". Move it there.");
        }
    }

    private static boolean holdsFields(Field field) {
        return field.value() instanceof Node.Mapping mapping
                && !mapping.fields().isEmpty();
    }

    private Optional<Field> expanded(String property) {
        return stage.property(property).map(field -> Macros.expand(field, arguments));
    }

    private Optional<Field> filled(String property) {
        return expanded(property).filter(field -> !field.text().isBlank());
    }

    private List<String> names(Field field) {
        Set<String> names = new LinkedHashSet<>();
        for (String piece : field.text().split(",", -1)) {
            if (piece.isBlank()) {
                throw field.takes("names with a comma between each two");
            }
            names.add(piece.strip());
        }
        requireColumns(field, names);
        return List.copyOf(names);
    }

    private void requireColumns(Field field, Set<String> names) {
        columns().ifPresent(columns -> names.forEach(name -> field.place().blame(() -> columns.indexOf(name))));
    }

    private Optional<Columns> columns() {
        return schema.map(known -> new Columns("The input of the stage " + quote(stage.name()), known.names()));
    }

    private void filter(Field field) {
        String[] sides = field.text().split(":", -1);
        if (sides.length != 2 || sides[0].isBlank()) {
            throw field.takes("one field and one function, as in cost:max");
        }
        String column = sides[0].strip();
        requireColumns(field, Set.of(column));
        // Studio writes "Max" and "Last (Deprecated)".
        String function = sides[1].strip().split(" ", 2)[0].toLowerCase(Locale.ROOT);
        switch (function) {
            case "any" -> rule.order(List.of(OrderTerm.of(column, OrderTerm.Kind.ANY)));
            case "max" ->
                extreme(field, OrderTerm.of(column, OrderTerm.Kind.MAX).refusingText());
            case "min" ->
                extreme(field, OrderTerm.of(column, OrderTerm.Kind.MIN).refusingText());
            case "first", "last" -> {
                rule.keep(function.equals("last") ? Keep.LAST : Keep.FIRST);
                warnings.add("The function " + function + " is deprecated in CDAP. It keeps the " + function
                        + " row to arrive, whatever its " + quote(column) + " is. To choose by value, use "
                        + (function.equals("last") ? "max." : "min."));
            }
            default -> throw field.holding(sides[1].strip()).takes("the function any, max, min, first or last");
        }
    }

    private void extreme(Field field, OrderTerm term) {
        schema.ifPresent(known -> known.columns()
                .get(columns().orElseThrow().indexOf(term.column()))
                .type()
                .requireSuits(term, field.place().toString()));
        rule.order(List.of(term)).keep(Keep.LAST).ties(Ties.FIRST_WHEN_NULL);
    }
}
