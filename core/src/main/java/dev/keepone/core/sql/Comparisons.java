package dev.keepone.core.sql;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Match;
import dev.keepone.core.Preference;
import dev.keepone.core.Wording;
import dev.keepone.core.sql.ColumnType.Kind;
import dev.keepone.core.sql.Traits.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Makes one engine compare one column's values as keepone does: exactly, by code point, and with nulls placed. */
public final class Comparisons {
    private static final List<String> AS_IT_IS = List.of("{}");
    private static final ColumnType ANY_TEXT = ColumnType.parse("text");

    private final Dialect dialect;
    private final Traits traits;

    public Comparisons(Dialect dialect) {
        this.dialect = dialect;
        this.traits = dialect.traits();
    }

    /** Whether the match changes how the column's values compare. Numbers and dates have no case or padding. */
    static boolean loosens(Match match, Column column) {
        Kind kind = column.type().kind();
        return !match.isExact() && (kind == Kind.TEXT || kind == Kind.UNKNOWN);
    }

    /** The expressions that are all equal when two keys are. */
    public List<String> equalityTerms(Column column, String value, Match match) {
        if (!loosens(match, column)) {
            return terms(traits.equality, column, value);
        }
        String text = match.trim() ? trimmed(column, value) : asText(column, value);
        Column asText = column.type().kind() == Kind.TEXT ? column : new Column(column.name(), ANY_TEXT, true);
        return terms(traits.equality, asText, match.ignoreCase() ? Template.fill(traits.lower, text) : text);
    }

    /** The value as a comparison that ignores case sees it. */
    public String lowerCase(Column column, String value) {
        return Template.fill(traits.lower, asText(column, value));
    }

    /** What is null when the key column counts as null. */
    String presence(Column column, String value, Match match) {
        return match.trim() && loosens(match, column) ? trimmed(column, value) : value;
    }

    boolean canOrder(Column column) {
        return !traits.order.getOrDefault(Shape.of(column.type()), AS_IT_IS).isEmpty();
    }

    /** The text of a nested value is good enough to break a tie, but puts [9] above [10]. */
    void requireTrueOrder(Column column) {
        ColumnType type = column.type();
        if (type.kind() == Kind.NESTED && type.comparable().isEmpty() && traits.order.containsKey(Shape.NESTED)) {
            throw new KeeponeException(dialect.id() + " cannot order by the column " + Wording.quote(column.name())
                    + ", whose type is " + Wording.printable(type.declared())
                    + ". Order by a plain column, or take the part that matters out of it in a view.");
        }
    }

    /** The expressions that order the column's values, lowest first. */
    public List<String> orderValues(Column column, String value) {
        return terms(traits.order, column, value);
    }

    /** The ORDER BY terms that put the preferred value first. */
    public List<String> orderTerms(Column column, String value, Preference preference) {
        String nullTest = "CASE WHEN " + value + " IS NULL THEN 1 ELSE 0 END" + (preference.nullWins() ? " DESC" : "");
        if (preference.winner() == Preference.Winner.ANY_VALUE) {
            return List.of(nullTest);
        }
        boolean descending = preference.winner() == Preference.Winner.HIGHEST;
        boolean placeNulls = column.nullable() && !placesNulls(descending, preference.nullWins());
        List<String> terms = new ArrayList<>();
        if (placeNulls && !traits.nullsClause) {
            terms.add(nullTest);
        }
        for (String term : orderValues(column, value)) {
            String nulls = preference.nullWins() ? " NULLS FIRST" : " NULLS LAST";
            terms.add(term + (descending ? " DESC" : "") + (placeNulls && terms.isEmpty() ? nulls : ""));
        }
        return List.copyOf(terms);
    }

    private boolean placesNulls(boolean descending, boolean first) {
        return switch (traits.nullOrder) {
            case LOW -> first != descending;
            case HIGH -> first == descending;
            case LAST -> !first;
            case UNCERTAIN -> false;
        };
    }

    private String trimmed(Column column, String value) {
        return Template.fill(traits.trimmedOrNull, asText(column, value));
    }

    private String asText(Column column, String value) {
        return column.type().kind() == Kind.TEXT ? value : Template.fill(traits.asText, value);
    }

    private List<String> terms(Map<Shape, List<String>> table, Column column, String value) {
        List<String> templates = column.type()
                .comparable()
                .map(List::of)
                .orElseGet(() -> table.getOrDefault(Shape.of(column.type()), AS_IT_IS));
        if (templates.isEmpty()) {
            throw new KeeponeException(dialect.id() + " cannot compare the column " + Wording.quote(column.name())
                    + ", whose type is " + Wording.printable(column.type().declared())
                    + ". Leave it out of the key and the order, or convert it in a view.");
        }
        return templates.stream().map(term -> Template.fill(term, value)).toList();
    }
}
