package dev.keepone.core;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * How key text is compared. No setting changes what is written. An engine asks {@link #of} about each column.
 *
 * @param ignoreCase in every column, compare each character's lower-case form
 * @param trim in every column, ignore spaces (U+0020) at both ends; a value of nothing but spaces is then null
 * @param ignoreCaseIn the columns that ignore case, if not all do
 * @param trimIn the columns that are trimmed, if not all are
 */
public record Match(boolean ignoreCase, boolean trim, List<String> ignoreCaseIn, List<String> trimIn) {
    public static final Match EXACT = new Match(false, false);

    public Match {
        ignoreCaseIn = ignoreCase ? List.of() : List.copyOf(ignoreCaseIn);
        trimIn = trim ? List.of() : List.copyOf(trimIn);
    }

    /** The same for every column. */
    public Match(boolean ignoreCase, boolean trim) {
        this(ignoreCase, trim, List.of(), List.of());
    }

    public boolean isExact() {
        return !ignoreCase && !trim && ignoreCaseIn.isEmpty() && trimIn.isEmpty();
    }

    /** The match of one column, which its two flags state in full. */
    public Match of(Columns columns, int column) {
        return new Match(ignoreCase || lists(ignoreCaseIn, columns, column), trim || lists(trimIn, columns, column));
    }

    private static boolean lists(List<String> names, Columns columns, int column) {
        for (String name : names) {
            if (columns.indexOf(name) == column) {
                return true;
            }
        }
        return false;
    }

    /** The columns that are singled out. */
    public List<String> names() {
        List<String> names = new ArrayList<>(ignoreCaseIn);
        names.addAll(trimIn);
        return List.copyOf(names);
    }

    /** Throws if a column that is singled out is not in the key, where the setting would do nothing. */
    public Match requireWithin(Key key) {
        for (String name : names()) {
            if (!key.includes(name)) {
                throw new KeeponeException(
                        Wording.quote(name) + " is not in the key. Only the key's columns ignore case or are trimmed.");
            }
        }
        return this;
    }

    /** This match with both of its lists of columns changed. */
    public Match withNames(UnaryOperator<List<String>> change) {
        return new Match(ignoreCase, trim, change.apply(ignoreCaseIn), change.apply(trimIn));
    }
}
