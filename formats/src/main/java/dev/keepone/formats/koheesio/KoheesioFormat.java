package dev.keepone.formats.koheesio;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.Key;
import dev.keepone.core.NullKeys;
import dev.keepone.core.OrderTerm;
import dev.keepone.core.Rule;
import dev.keepone.formats.Hints;
import dev.keepone.formats.Imported;
import dev.keepone.formats.RuleFile;
import dev.keepone.formats.SingleRuleFormat;
import dev.keepone.formats.document.Documents;
import dev.keepone.formats.document.Field;
import dev.keepone.formats.document.Node;
import dev.keepone.formats.document.Vocabulary;
import dev.keepone.formats.yaml.YamlFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The fields of a {@code RowNumberDedup}, as YAML, JSON or TOML. */
public final class KoheesioFormat extends SingleRuleFormat {
    private static final int LARGEST_MEGABYTES = 4;
    private static final String DEFAULT_TARGET = "meta_row_number_column";
    private static final Vocabulary OWN_FIELDS = Vocabulary.of(
            "columns", "column", "sort_columns", "sort_column", "target_column", "target_suffix", "preserve_meta");

    /** Every Koheesio step has the last three. */
    private static final Vocabulary FIELDS =
            new Vocabulary(Stream.concat(OWN_FIELDS.names().stream(), Stream.of("name", "description", "df"))
                    .toList());

    @Override
    public String description() {
        return "a Koheesio RowNumberDedup configuration";
    }

    @Override
    protected String kind() {
        return "RowNumberDedup";
    }

    /** Neither this nor keepone's own format has to name itself, so the file goes to the one that explains more. */
    @Override
    public boolean recognises(RuleFile file) {
        List<String> names = Documents.outerNames(file);
        return OWN_FIELDS.fit(names) > YamlFormat.fit(names)
                || (names.contains("name")
                        && file.head().contains(kind())
                        && FIELDS.names().containsAll(names));
    }

    @Override
    protected Imported.OfRule read(RuleFile file) {
        Node.Mapping config = Documents.read(file, LARGEST_MEGABYTES);
        FIELDS.enforce(config, kind());
        Key key = aliased(config, "columns", "column").map(KoheesioFormat::key).orElse(Key.WHOLE_ROW);
        List<OrderTerm> order =
                aliased(config, "sort_columns", "sort_column").map(KoheesioFormat::names).orElse(List.of()).stream()
                        .map(name -> OrderTerm.of(name, OrderTerm.Kind.DESCENDING))
                        .toList();
        Rule.Builder rule = Rule.builder().key(key).order(order).nullKeys(NullKeys.EQUAL);
        String target = aliased(config, "target_column", "target_suffix")
                .map(KoheesioFormat::name)
                .orElse(DEFAULT_TARGET);
        if (config.given("preserve_meta").filter(KoheesioFormat::flag).isPresent()) {
            rule.rank(new Rule.Rank(target, false));
        }
        List<String> warnings = order.isEmpty() && !key.equals(Key.WHOLE_ROW)
                ? List.of(file.path() + " has no sort_columns, so nothing but the tie-break chooses the survivors.")
                : List.of();
        return new Imported.OfRule(rule.build(), Optional.empty(), warnings, Hints.FOREIGN);
    }

    private static Optional<Field> aliased(Node.Mapping config, String name, String alias) {
        Optional<Field> aliased = config.given(alias);
        if (aliased.isPresent() && config.given(name).isPresent()) {
            throw aliased.get().fault("is another name for " + quote(name) + ", which is also given. Keep one.");
        }
        return aliased.or(() -> config.given(name));
    }

    private static Key key(Field field) {
        List<String> names = names(field);
        if (names.contains("*") && names.size() > 1) {
            throw field.fault("has both \"*\", which is every column, and names. Keep one or the other.");
        }
        return names.isEmpty() || names.contains("*") ? Key.WHOLE_ROW : Key.of(names);
    }

    /** A string is one name, whatever it holds. */
    private static List<String> names(Field field) {
        Set<String> names = new LinkedHashSet<>();
        for (Field item : field.items()) {
            if (!(item.value() instanceof Node.Nothing) && !text(item).isBlank()) {
                names.add(text(item));
            }
        }
        return List.copyOf(names);
    }

    private static String name(Field field) {
        if (text(field).isBlank()) {
            throw field.takes("a column's name");
        }
        return text(field);
    }

    /** Koheesio passes over a sort column that is not a string, which changes the survivors without a word. */
    private static String text(Field field) {
        if (field.value() instanceof Node.Scalar scalar && scalar.isText()) {
            return scalar.text();
        }
        throw field.takes(field.value() instanceof Node.Scalar ? "names as strings, in quotes" : "names of columns");
    }

    private static boolean flag(Field field) {
        return field.text().equals("1") || (!field.text().equals("0") && field.flag());
    }
}
