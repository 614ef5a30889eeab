package dev.keepone.formats.yaml;

import static java.util.stream.Collectors.joining;

import dev.keepone.core.Key;
import dev.keepone.core.OrderTerm;
import dev.keepone.core.Projection;
import dev.keepone.core.Rule;
import dev.keepone.core.RuleSentence;
import dev.keepone.core.RuleSyntax;
import dev.keepone.formats.Hints;
import dev.keepone.formats.Imported;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Writes a rule file that every version of YAML reads alike. Defaults are written out where they choose rows. */
final class RuleWriter {
    private static final Pattern PLAIN =
            Pattern.compile("(?!(?i:null|true|false|yes|no|on|off|y|n)$)[\\p{L}_][\\p{L}\\d_ ./-]*+(?<! )");
    private static final Pattern UNPRINTABLE =
            Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}\\x{fffe}\\x{ffff}]");

    private final Imported.OfRule stated;
    private final StringBuilder text = new StringBuilder();

    RuleWriter(Imported.OfRule stated) {
        this.stated = stated;
    }

    String text() {
        Rule rule = stated.rule();
        String modified = stated.hints().modify().isPresent() ? " Then applies the Modify specification." : "";
        text.append("# " + escaped(RuleSentence.of(rule)) + modified + "\n");
        line("version", Integer.toString(YamlFormat.VERSION));
        names(
                rule.key().kind() == Key.Kind.ALL_EXCEPT ? "key-except" : "key",
                rule.key().names());
        setting("ignore-case", rule.match().ignoreCase(), rule.match().ignoreCaseIn());
        setting("trim", rule.match().trim(), rule.match().trimIn());
        block("order-by", rule.order().stream().map(RuleWriter::term).toList());
        line("keep", word(rule.keep()));
        line("null-keys", word(rule.nullKeys()));
        line("ties", word(rule.ties()));
        columns(rule);
        rule.maxRemoved().ifPresent(limit -> line("max-removed", limit.toString()));
        hints(stated.hints());
        stated.schema()
                .ifPresent(schema -> block(
                        "schema",
                        schema.columns().stream()
                                .map(column -> pair(column.name(), column.type().declared()))
                                .toList()));
        return text.toString();
    }

    private void columns(Rule rule) {
        Projection projection = rule.projection();
        names("select", projection.select());
        names("drop", projection.drop());
        block(
                "rename",
                projection.renames().stream()
                        .map(rename -> pair(rename.to(), rename.from()))
                        .toList());
        stated.hints().modify().ifPresent(modify -> line("modify", scalar(modify)));
        rule.rank().ifPresent(rank -> line("rank-column", scalar(rank.column())));
        setting("all-rows", rule.writesAllRows(), List.of());
    }

    private void hints(Hints hints) {
        block(
                "types",
                hints.types().entrySet().stream()
                        .map(type -> pair(type.getKey(), type.getValue()))
                        .toList());
        hints.partitions().ifPresent(count -> line("partitions", Integer.toString(count)));
    }

    private static String term(OrderTerm term) {
        return "- "
                + switch (term.kind()) {
                    case MAX, MIN, ANY ->
                        pair(word(term.kind()), term.column()) + (term.allowsText() ? "" : "\n    allow-text: false");
                    case ASCENDING, DESCENDING -> scalar(RuleSyntax.write(term));
                };
    }

    private void setting(String field, boolean forAll, List<String> columns) {
        if (forAll) {
            line(field, "true");
        }
        names(field, columns);
    }

    private void names(String field, List<String> names) {
        if (!names.isEmpty()) {
            line(field, names.stream().map(RuleWriter::scalar).collect(joining(", ", "[", "]")));
        }
    }

    private void block(String field, List<String> lines) {
        if (!lines.isEmpty()) {
            text.append(field + ":\n  " + String.join("\n  ", lines) + "\n");
        }
    }

    private void line(String field, String value) {
        text.append(field + ": " + value + "\n");
    }

    private static String pair(String name, String value) {
        return scalar(name) + ": " + scalar(value);
    }

    static String word(Enum<?> choice) {
        return choice.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static String scalar(String value) {
        if (PLAIN.matcher(value).matches()) {
            return value;
        }
        return UNPRINTABLE.matcher(value).find()
                ? '"' + escaped(value.replace("\\", "\\\\").replace("\"", "\\\"")) + '"'
                : "'" + value.replace("'", "''") + "'";
    }

    private static String escaped(String value) {
        return UNPRINTABLE.matcher(value).replaceAll(found -> {
            int character = found.group().codePointAt(0);
            return character == '\n'
                    ? "\\\\n"
                    : String.format(Character.isBmpCodePoint(character) ? "\\\\u%04x" : "\\\\U%08x", character);
        });
    }
}
