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
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntPredicate;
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

    private final List<T> objects;
    private final Holders holders = new Holders();
    private final BitSet losers = new BitSet();
    private long keyless;
    private long duplicateKeys;

    /** Rows that have met another of their key, and those that held it against an equal in the order. */
    private final BitSet rivalled = new BitSet();

    private final BitSet tied = new BitSet();

    /** The key of the row that is entering. */
    private final @Nullable Object[] values;

    private final IntPredicate hasSameKey = this::hasSameKey;

    Contest(
            Rule rule,
            Columns columns,
            List<Function<? super T, ? extends @Nullable Object>> readers,
            List<T> objects) {
        this.objects = objects;
        this.rule = rule;
        this.columns = columns;
        this.readers = readers;
        key = rule.key().indexesIn(columns).stream().mapToInt(Integer::intValue).toArray();
        values = new Object[key.length];
        matches = Arrays.stream(key)
                .mapToObj(column -> rule.match().of(columns, column))
                .toArray(Match[]::new);
        preferences = rule.preferences();
        order = preferences.stream()
                .mapToInt(step -> columns.indexOf(step.column()))
                .toArray();
        sparesKeyless = rule.sparesKeylessRows();
    }

    private void enter(int row) {
        if (objects.get(row) == null) {
            throw new KeeponeException(
                    "Object " + number(row + 1L) + " of the stream is null. Filter nulls out first.");
        }
        requireOrderable(row);
        boolean hasKey = false;
        int hash = 0;
        for (int part = 0; part < key.length; part++) {
            values[part] = keyPart(row, part);
            hasKey |= values[part] != null;
            // Multiplying by 31, as lists do, would give a grid of small numbers only a few hashes.
            hash = (hash + Objects.hashCode(values[part])) * 0x9E3779B1;
        }
        if (!hasKey && sparesKeyless) {
            keyless++;
            return;
        }
        int holder = holders.putIfAbsent(hash, hasSameKey, row);
        if (holder != Holders.NONE) {
            challenge(holder, row);
        }
    }

    private @Nullable Object keyPart(int row, int part) {
        Object value = value(row, key[part]);
        return value instanceof String text ? Values.matched(text, matches[part]) : value;
    }

    private boolean hasSameKey(int row) {
        for (int part = 0; part < key.length; part++) {
            if (!Objects.equals(values[part], keyPart(row, part))) {
                return false;
            }
        }
        return true;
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

    private void challenge(int holder, int row) {
        duplicateKeys += rivalled.get(holder) ? 0 : 1;
        rivalled.set(holder);
        rivalled.set(row);
        if (rule.keep() == Keep.NONE) {
            losers.set(holder);
            losers.set(row);
            return;
        }
        int comparison = compare(row, holder);
        boolean wins = comparison < 0 || (comparison == 0 && laterWins(row));
        losers.set(wins ? holder : row);
        if (wins) {
            holders.replace(row);
        }
        if (comparison == 0 && order.length > 0) {
            tied.set(wins ? row : holder);
        }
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
                comparison = preference.nullWins()
                        ? Boolean.compare(rival == null, own == null)
                        : Boolean.compare(own == null, rival == null);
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

    ObjectJob.Result<T> run() {
        for (int row = 0; row < objects.size(); row++) {
            enter(row);
        }
        tied.andNot(losers);
        List<T> removed = new ArrayList<>(losers.cardinality());
        List<T> kept = new ArrayList<>(objects.size() - losers.cardinality());
        for (int row = 0; row < objects.size(); row++) {
            (losers.get(row) ? removed : kept).add(objects.get(row));
        }
        return new ObjectJob.Result<>(
                Collections.unmodifiableList(kept),
                Collections.unmodifiableList(removed),
                new Summary(objects.size(), kept.size(), removed.size(), duplicateKeys, keyless, tied.cardinality()));
    }
}
