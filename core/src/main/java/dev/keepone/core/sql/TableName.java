package dev.keepone.core.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A table's name, with any schema and catalog before it. */
public record TableName(List<Part> parts) {
    private static final Pattern PART = Pattern.compile(
            "\\s*+(?:\"((?:[^\"]|\"\")++)\"|`((?:[^`]|``)++)`|\\[((?:[^]]|]])++)]|([^.\"`\\[][^.]*+))\\s*+(\\.|\\z)");
    private static final List<String> CLOSING_QUOTES = List.of("\"", "`", "]");

    /** PostgreSQL has the lowest limit, and cuts a longer name short without a word. */
    private static final int LONGEST_NAME_BYTES = 63;

    /**
     * One of the names between the dots.
     *
     * @param exact whether its letter case counts, so that the engine must not fold it
     */
    public record Part(String name, boolean exact) {}

    public TableName {
        parts = List.copyOf(parts);
        if (parts.isEmpty()) {
            throw new IllegalArgumentException("A table name has at least one part");
        }
    }

    /** Reads {@code sales.orders} or {@code sales."Orders 2.0"}. Backticks and square brackets quote too. */
    public static TableName parse(String text) {
        List<Part> parts = new ArrayList<>();
        Matcher part = PART.matcher(text);
        while (part.lookingAt()) {
            parts.add(partAt(part));
            if (part.group(5).isEmpty()) {
                return new TableName(parts);
            }
            part.region(part.end(), text.length());
        }
        throw new KeeponeException("Cannot read the table name " + Wording.quote(text)
                + ". Write it as table or schema.table, with double quotes around a part that holds a dot.");
    }

    /** A name as the catalog spells it. */
    public static TableName exact(List<String> parts) {
        return new TableName(parts.stream().map(part -> new Part(part, true)).toList());
    }

    private static Part partAt(Matcher part) {
        for (int style = 0; style < CLOSING_QUOTES.size(); style++) {
            String quote = CLOSING_QUOTES.get(style);
            if (part.group(style + 1) != null) {
                return new Part(part.group(style + 1).replace(quote + quote, quote), true);
            }
        }
        return new Part(part.group(4).strip(), false);
    }

    /** The table's own name, without its schema. */
    public String table() {
        return parts.getLast().name();
    }

    /** A table in the same schema whose name is this one's with a suffix, shortened to fit every engine. */
    public TableName withSuffix(String suffix) {
        String stem = table();
        String ending = suffix;
        while ((stem + ending).getBytes(UTF_8).length > LONGEST_NAME_BYTES) {
            stem = stem.substring(0, stem.offsetByCodePoints(stem.length(), -1));
            ending = "_" + Integer.toHexString(table().hashCode()) + suffix;
        }
        List<Part> renamed = new ArrayList<>(parts);
        int last = parts.size() - 1;
        renamed.set(last, new Part(stem + ending, parts.get(last).exact()));
        return new TableName(renamed);
    }

    public String sql(Dialect dialect) {
        return parts.stream()
                .map(part -> part.exact() ? dialect.exactName(part.name()) : dialect.name(part.name()))
                .collect(joining("."));
    }

    @Override
    public String toString() {
        return parts.stream().map(Part::name).collect(joining("."));
    }
}
