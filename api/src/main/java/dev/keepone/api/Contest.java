package dev.keepone.api;

import static dev.keepone.core.Wording.number;
import static dev.keepone.core.Wording.quote;

import dev.keepone.core.Columns;
import dev.keepone.core.Keep;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Match;
import dev.keepone.core.Preference;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One run on objects: each in turn challenges the holder of its key, by {@link Rule#preferences}. */
final class Contest<T> {
    private final Rule rule;
    private final Columns columns;
    private final List<Function<? super T, ? extends @Nullable Object>> readers;
    private final int[] key;
    private final Match[] matches;
    private final List<Preference> preferences;
    private final int[] order;
    private final boolean sparesKeyless;

    private final List<T> objects = new ArrayList<>();
    private final BitSet losers = new BitSet();
    private final Map<Group, Group> groups = new HashMap<>();
    private long keyless;
    private long duplicateKeys;
    private long tiedKeys;

    /** A key, and how its rows stand so far. */
    private static final class Group {
        final @Nullable Object[] key;
        final int hash;
        int winner;
        boolean repeated;
        boolean tied;

        Group(@Nullable Object[] key, int winner) {
            this.key = key;
            this.winner = winner;
            // Multiplying by 31, as lists do, would give a grid of small numbers only a few hashes.
            int mixed = 0;
            for (Object value : key) {
                mixed = mixed * 0x9E3779B1 + Objects.hashCode(value);
            }
            hash = mixed;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Group group && Arrays.equals(key, group.key);
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }

    Contest(Rule rule, Columns columns, List<Function<? super T, ? extends @Nullable Object>> readers) {
        this.rule = rule;
        this.columns = columns;
        this.readers = readers;
        key = rule.key().indexesIn(columns).stream().mapToInt(Integer::intValue).toArray();
        matches = Arrays.stream(key)
                .mapToObj(column -> rule.match().of(columns, column))
                .toArray(Match[]::new);
        preferences = rule.preferences();
        order = preferences.stream()
                .mapToInt(step -> columns.indexOf(step.column()))
                .toArray();
        sparesKeyless = rule.sparesKeylessRows();
    }

    void enter(@Nullable T object) {
        int row = objects.size();
        if (object == null) {
            throw new KeeponeException(
                    "Object " + number(row + 1L) + " of the stream is null. Filter nulls out first.");
        }
        objects.add(object);
        requireOrderable(row);
        @Nullable Object[] values = new Object[key.length];
        boolean hasKey = false;
        for (int index = 0; index < key.length; index++) {
            Object value = value(row, key[index]);
            values[index] = value instanceof String text ? Values.matched(text, matches[index]) : value;
            hasKey |= values[index] != null;
        }
        if (!hasKey && sparesKeyless) {
            keyless++;
            return;
        }
        Group own = new Group(values, row);
        Group held = groups.putIfAbsent(own, own);
        if (held != null) {
            challenge(held, row);
        }
    }

    private @Nullable Object value(int row, int column) {
        return Values.canonical(readers.get(column).apply(objects.get(row)));
    }

    /** Looks at every row, so that a rule does not start to fail on the day of its first duplicate. */
    private void requireOrderable(int row) {
        for (int step = 0; step < order.length; step++) {
            Preference preference = preferences.get(step);
            Object value = preference.winner() == Preference.Winner.ANY_VALUE ? null : value(row, order[step]);
            if (value != null && !(value instanceof Comparable)) {
                throw fault(row, step, "a value of " + value.getClass() + ", which is not Comparable");
            }
            if (!preference.allowsText() && (value instanceof String || value instanceof Boolean)) {
                throw fault(row, step, "text, and this rule takes the highest or lowest only of numbers and times");
            }
        }
    }

    private void challenge(Group group, int row) {
        duplicateKeys += group.repeated ? 0 : 1;
        group.repeated = true;
        if (rule.keep() == Keep.NONE) {
            losers.set(group.winner);
            losers.set(row);
            return;
        }
        int comparison = compare(row, group.winner);
        if (comparison <= 0 && order.length > 0) {
            tiedKeys += (comparison == 0 ? 1 : 0) - (group.tied ? 1 : 0);
            group.tied = comparison == 0;
        }
        boolean wins = comparison < 0 || (comparison == 0 && laterWins(row));
        losers.set(wins ? group.winner : row);
        group.winner = wins ? row : group.winner;
    }

    private boolean laterWins(int row) {
        return rule.keep() == Keep.LAST
                && !(rule.keepsFirstWhenNull() && Arrays.stream(order).allMatch(column -> value(row, column) == null));
    }

    /** Negative if the row beats the other. */
    private int compare(int row, int other) {
        int comparison = 0;
        for (int step = 0; comparison == 0 && step < order.length; step++) {
            Preference preference = preferences.get(step);
            Object own = value(row, order[step]);
            Object rival = value(other, order[step]);
            if (own == null || rival == null) {
                comparison = Boolean.compare(own == null, rival == null) * (preference.nullWins() ? -1 : 1);
                continue;
            }
            try {
                comparison = switch (preference.winner()) {
                    case LOWEST -> Values.compare(own, rival);
                    case HIGHEST -> Values.compare(rival, own);
                    case ANY_VALUE -> 0;
                };
            } catch (ClassCastException e) {
                throw fault(row, step, "a value that cannot be compared with that of object " + number(other + 1L));
            }
        }
        return comparison;
    }

    private KeeponeException fault(int row, int step, String found) {
        return new KeeponeException("Object " + number(row + 1L) + " of the stream: the order column "
                + quote(columns.names().get(order[step])) + " has " + found + ". Convert it with column().");
    }

    ObjectJob.Result<T> result() {
        List<T> removed = new ArrayList<>(losers.cardinality());
        List<T> kept = new ArrayList<>(objects.size() - losers.cardinality());
        for (int row = 0; row < objects.size(); row++) {
            (losers.get(row) ? removed : kept).add(objects.get(row));
        }
        return new ObjectJob.Result<>(
                Collections.unmodifiableList(kept),
                Collections.unmodifiableList(removed),
                new Summary(objects.size(), kept.size(), removed.size(), duplicateKeys, keyless, tiedKeys));
    }
}
