package dev.keepone.formats.yaml;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.Columns;
import dev.keepone.core.Keep;
import dev.keepone.core.Key;
import dev.keepone.core.Match;
import dev.keepone.core.NullKeys;
import dev.keepone.core.OrderTerm;
import dev.keepone.core.Projection;
import dev.keepone.core.RemovalLimit;
import dev.keepone.core.Rule;
import dev.keepone.core.RuleSyntax;
import dev.keepone.core.Ties;
import dev.keepone.core.flow.Modify;
import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.Schema;
import dev.keepone.formats.Hints;
import dev.keepone.formats.Imported;
import dev.keepone.formats.document.Field;
import dev.keepone.formats.document.Node;
import dev.keepone.formats.document.Vocabulary;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Reads a rule file's fields. One that is there must have a value: a forgotten key is not the whole row. */
final class RuleReader {
    static final Vocabulary FIELDS = Vocabulary.of(
            "version",
            "description",
            "key",
            "key-except",
            "ignore-case",
            "trim",
            "order-by",
            "max",
            "min",
            "any",
            "keep",
            "null-keys",
            "ties",
            "select",
            "drop",
            "rename",
            "modify",
            "rank-column",
            "all-rows",
            "max-removed",
            "types",
            "schema",
            "partitions",
            "$schema");

    private static final List<String> WISHES = List.of("max", "min", "any");
    private static final Vocabulary TERM_FIELDS = Vocabulary.of("max", "min", "any", "allow-text");

    private final Node.Mapping file;

    RuleReader(Node.Mapping file) {
        this.file = file;
    }

    Imported.OfRule read() {
        // A later version's new fields are not misspellings, so the version comes first.
        file.field("version").ifPresent(RuleReader::requireKnownVersion);
        FIELDS.enforce(file, "a rule");
        Key key = key();
        Rule.Builder builder = Rule.builder()
                .key(key)
                .match(new Match(
                        isForAll("ignore-case"), isForAll("trim"), matched("ignore-case", key), matched("trim", key)))
                .order(order())
                .keep(choice("keep", Keep.FIRST))
                .nullKeys(choice("null-keys", NullKeys.KEEP))
                .ties(choice("ties", Ties.STABLE))
                .projection(new Projection(names("select"), names("drop"), renames()));
        rank().ifPresent(builder::rank);
        file.field("max-removed").ifPresent(field -> builder.maxRemoved(field.parsed(RemovalLimit::parse)));
        Rule rule = builder.build();
        Optional<Field> modify = file.field("modify");
        modify.ifPresent(field -> field.parsed(Modify::parse));
        OptionalInt partitions =
                file.field("partitions").stream().mapToInt(Field::count).findFirst();
        return new Imported.OfRule(
                rule,
                file.field("schema").map(RuleReader::schema),
                List.of(),
                new Hints(types(rule), partitions, modify.map(Field::text), false));
    }

    private static void requireKnownVersion(Field version) {
        if (version.count() > YamlFormat.VERSION) {
            throw version.fault("is " + version.count() + ", and this keepone reads rule files up to version "
                    + YamlFormat.VERSION + ". Upgrade keepone.");
        }
    }

    private Key key() {
        Optional<Field> except = file.field("key-except");
        Optional<Field> key = file.field("key");
        if (key.isPresent() && except.isPresent()) {
            throw except.get().fault("does not go with \"key\". Keep one.");
        }
        if (except.isPresent()) {
            return Key.allExcept(someNames(except.get()));
        }
        return key.map(field -> Key.of(someNames(field))).orElse(Key.WHOLE_ROW);
    }

    private static Field filled(Field field) {
        if (field.value() instanceof Node.Nothing || field.items().isEmpty()) {
            throw field.fault("names no column. Name some, or leave the field out.");
        }
        return field;
    }

    private static List<String> someNames(Field field) {
        return names(filled(field));
    }

    private List<String> names(String field) {
        return file.field(field).map(RuleReader::someNames).orElse(List.of());
    }

    /** A list's items are names as they stand. A single string is read as on the command line. */
    private static List<String> names(Field field) {
        return field.value() instanceof Node.Items
                ? field.items().stream().map(Field::text).toList()
                : field.parsed(RuleSyntax::names);
    }

    private boolean isForAll(String setting) {
        return file.field(setting).flatMap(Field::asFlag).orElse(false);
    }

    private List<String> matched(String setting, Key key) {
        Optional<Field> listed =
                file.field(setting).filter(field -> field.asFlag().isEmpty());
        List<String> names = listed.map(RuleReader::names).orElse(List.of());
        listed.ifPresent(field -> field.place().blame(() -> new Match(false, false, names, names).requireWithin(key)));
        return names;
    }

    private List<OrderTerm> order() {
        List<OrderTerm> terms = new ArrayList<>();
        for (Field field : file.fields()) {
            if (WISHES.contains(field.name())) {
                if (file.field("order-by").isPresent()) {
                    throw field.fault("does not go with \"order-by\". Make it an item of that list.");
                }
                someNames(field).forEach(name -> terms.add(wish(field, name)));
            }
        }
        for (Field item :
                file.field("order-by").map(field -> filled(field).items()).orElse(List.of())) {
            if (item.value() instanceof Node.Mapping term) {
                terms.add(term(term));
            } else {
                terms.addAll(item.parsed(RuleSyntax::order));
            }
        }
        return terms;
    }

    private static OrderTerm term(Node.Mapping fields) {
        for (Field field : fields.fields()) {
            if (field.value() instanceof Node.Scalar value
                    && value.text().matches("(?i)asc|desc")
                    && !WISHES.contains(field.name())) {
                throw field.place()
                        .fault("a direction follows its column with no colon: "
                                + quote(field.name() + " " + value.text()) + ".");
            }
        }
        TERM_FIELDS.enforce(fields, "an order term");
        List<Field> wishes =
                WISHES.stream().flatMap(name -> fields.field(name).stream()).toList();
        if (wishes.size() != 1) {
            throw fields.place().fault("an order term has one of max, min and any. Start each term with its own dash.");
        }
        OrderTerm term = wish(wishes.getFirst(), wishes.getFirst().text());
        Optional<Field> refusal = fields.field("allow-text").filter(field -> !field.flag());
        return refusal.isPresent() ? refusal.get().place().blame(term::refusingText) : term;
    }

    private static OrderTerm wish(Field field, String column) {
        return OrderTerm.of(column, OrderTerm.Kind.valueOf(field.name().toUpperCase(Locale.ROOT)));
    }

    private <E extends Enum<E>> E choice(String name, E otherwise) {
        Optional<Field> field = file.field(name);
        if (field.isEmpty()) {
            return otherwise;
        }
        E[] choices = otherwise.getDeclaringClass().getEnumConstants();
        List<String> words = Stream.of(choices).map(RuleWriter::word).toList();
        int chosen = words.indexOf(field.get().text().toLowerCase(Locale.ROOT));
        if (chosen < 0) {
            throw field.get().takes(String.join(" or ", words));
        }
        return choices[chosen];
    }

    private List<Projection.Rename> renames() {
        List<Projection.Rename> renames = new ArrayList<>();
        for (Field item : file.field("rename").map(Field::items).orElse(List.of())) {
            if (item.value() instanceof Node.Mapping pairs) {
                pairs.fields().forEach(pair -> renames.add(new Projection.Rename(pair.name(), pair.text())));
            } else {
                renames.addAll(item.parsed(RuleSyntax::renames));
            }
        }
        return renames;
    }

    private Optional<Rule.Rank> rank() {
        Optional<Field> allRows = file.field("all-rows").filter(Field::flag);
        Optional<Field> column = file.field("rank-column");
        if (allRows.isPresent() && column.isEmpty()) {
            throw allRows.get().fault("needs \"rank-column\", to tell the winners from the losers.");
        }
        return column.map(field -> new Rule.Rank(field.text(), allRows.isPresent()));
    }

    private Map<String, String> types(Rule rule) {
        Columns ordered = new Columns(
                "The order", rule.order().stream().map(OrderTerm::column).toList());
        Map<String, String> types = new LinkedHashMap<>();
        file.field("types").stream()
                .flatMap(field -> field.mapping().fields().stream())
                .forEach(type -> {
                    if (ordered.matches(type.name()).isEmpty()) {
                        throw type.fault(
                                "is not a column of the order, and only those have their text read as a type.");
                    }
                    types.put(type.name(), type.text());
                });
        return types;
    }

    private static Schema schema(Field field) {
        List<Column> columns = field.mapping().fields().stream()
                .map(column -> Column.of(column.name(), column.text()))
                .toList();
        return field.place().blame(() -> Schema.of(columns));
    }
}
