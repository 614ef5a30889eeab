package dev.keepone.core;

import static dev.keepone.core.Wording.quote;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Which rows are duplicates, which of them survives, and how survivors are written.
 *
 * @param rank a last column that holds each row's rank within its key
 */
public record Rule(
        Key key,
        Match match,
        List<OrderTerm> order,
        Keep keep,
        NullKeys nullKeys,
        Ties ties,
        Projection projection,
        Optional<Rank> rank,
        Optional<RemovalLimit> maxRemoved) {

    /**
     * A column of ranks. The winner, and a row that is nobody's duplicate, has rank 1.
     *
     * @param allRows whether the losers are written too
     */
    public record Rank(String column, boolean allRows) {}

    public Rule {
        order = List.copyOf(order);
    }

    /** Starts from the default rule: keep the first of the rows that are equal in every column. */
    public static Builder builder() {
        return new Builder();
    }

    /** Starts from this rule. */
    public Builder toBuilder() {
        Builder builder = builder()
                .key(key)
                .match(match)
                .order(order)
                .keep(keep)
                .nullKeys(nullKeys)
                .ties(ties)
                .projection(projection);
        builder.rank = rank;
        builder.maxRemoved = maxRemoved;
        return builder;
    }

    /** The steps that choose a winner, most important first. */
    public List<Preference> preferences() {
        List<Preference> preferences = new ArrayList<>();
        for (OrderTerm term : order) {
            preferences.add(term.under(keep));
        }
        return List.copyOf(preferences);
    }

    /** Whether a row with nulls in all its key columns is nobody's duplicate. */
    public boolean sparesKeylessRows() {
        return nullKeys == NullKeys.KEEP && key.kind() != Key.Kind.WHOLE_ROW;
    }

    /** Whether a tie goes to the later row, except between rows that are null in every order column. */
    public boolean keepsFirstWhenNull() {
        return ties == Ties.FIRST_WHEN_NULL && keep == Keep.LAST && !order.isEmpty();
    }

    public boolean writesAllRows() {
        return rank.isPresent() && rank.get().allRows();
    }

    /** The part of this rule that says which rows are duplicates and how many of them go. */
    public Rule keyOnly() {
        return builder().key(key).match(match).nullKeys(nullKeys).keep(keep).build();
    }

    /** Every input column that the rule names. */
    public List<String> namedColumns() {
        List<String> names = new ArrayList<>(key.names());
        names.addAll(match.names());
        for (OrderTerm term : order) {
            names.add(term.column());
        }
        names.addAll(projection.select());
        names.addAll(projection.drop());
        for (Projection.Rename rename : projection.renames()) {
            names.add(rename.from());
        }
        return List.copyOf(names);
    }

    /** The result's columns before the rank column, whose name none of them may have. */
    public List<Projection.Output> outputs(Columns columns) {
        List<Projection.Output> outputs = projection.applyTo(columns);
        for (Projection.Output output : outputs) {
            if (rank.isPresent() && output.name().equalsIgnoreCase(rank.get().column())) {
                throw new KeeponeException(columns.source() + " already has a column " + quote(output.name())
                        + ". Give --rank-column another name.");
            }
        }
        return outputs;
    }

    /** Collects a rule's parts. Not thread-safe. */
    public static final class Builder {
        private Key key = Key.WHOLE_ROW;
        private Match match = Match.EXACT;
        private List<OrderTerm> order = List.of();
        private Keep keep = Keep.FIRST;
        private NullKeys nullKeys = NullKeys.KEEP;
        private Ties ties = Ties.STABLE;
        private Projection projection = Projection.ALL;
        private Optional<Rank> rank = Optional.empty();
        private Optional<RemovalLimit> maxRemoved = Optional.empty();

        private Builder() {}

        public Builder key(Key key) {
            this.key = key;
            return this;
        }

        public Builder match(Match match) {
            this.match = match;
            return this;
        }

        public Builder order(List<OrderTerm> order) {
            this.order = order;
            return this;
        }

        public Builder keep(Keep keep) {
            this.keep = keep;
            return this;
        }

        public Builder nullKeys(NullKeys nullKeys) {
            this.nullKeys = nullKeys;
            return this;
        }

        public Builder ties(Ties ties) {
            this.ties = ties;
            return this;
        }

        public Builder projection(Projection projection) {
            this.projection = projection;
            return this;
        }

        public Builder rank(Rank rank) {
            this.rank = Optional.of(rank);
            return this;
        }

        public Builder maxRemoved(RemovalLimit limit) {
            this.maxRemoved = Optional.of(limit);
            return this;
        }

        public Rule build() {
            return new Rule(key, match, order, keep, nullKeys, ties, projection, rank, maxRemoved);
        }
    }
}
