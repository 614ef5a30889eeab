package dev.keepone.core.flow;

import dev.keepone.core.sql.ColumnType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What is known of the order of a link's rows.
 *
 * @param sorted the keys of the sorts before it, the latest sort's first
 * @param arrival what orders the rows that those leave equal
 * @param isTotal whether no two rows are equal in all of these
 * @param sorter the sort stage that a deduplication here would depend on
 * @param partitioning the last stage to spread the rows over partitions
 * @param isPartial whether later keys of the sorts are missing, since no column holds them any more
 */
record Order(
        List<By> sorted,
        List<By> arrival,
        boolean isTotal,
        Optional<String> sorter,
        Optional<Partitioning> partitioning,
        boolean isPartial) {
    /**
     * One term of an order or a key.
     *
     * @param isLost whether its column has since got a type that orders otherwise, so that it can only group rows
     */
    record By(Value value, boolean ignoreCase, boolean descending, boolean nullsLast, boolean isLost) {
        By(Value value, boolean ignoreCase, boolean descending, boolean nullsLast) {
            this(value, ignoreCase, descending, nullsLast, false);
        }

        static By rising(Value value) {
            return new By(value, false, false, true);
        }

        By of(Value other) {
            return new By(other, ignoreCase, descending, nullsLast);
        }

        /** This term, for rows that have only a copy of its value. */
        By through(Value copy) {
            FieldType sorted = value.field.type();
            FieldType held = copy.field.type();
            boolean ordersAlike = sorted.isUndeclared()
                    || held.isUndeclared()
                    || sorted.kind() == held.kind()
                    || (sorted.isNumber() && held.isNumber())
                    // The default format writes a date's or a time's largest parts first.
                    || (Casts.isTemporal(sorted) && held.isText());
            return new By(copy, ignoreCase, descending, nullsLast, isLost || !ordersAlike);
        }

        /** The value to sort by. */
        Value sortable() {
            return value.rank == null || ignoreCase ? value : value.rank;
        }

        /** Whether rows that are equal by this term are equal by the other. */
        boolean settles(By other) {
            return other.value.comesFrom(value) && (other.ignoreCase || !ignoreCase);
        }

        /** As {@link #settles}, but a change of type in either is taken to merge no values. */
        boolean covers(By other) {
            return value.sharesOrigin(other.value) && (other.ignoreCase || !ignoreCase);
        }

        /** Whether this is the other's value without some of its fraction, or without its time of day. */
        boolean coarsens(By other) {
            FieldType coarse = value.field.type();
            FieldType fine = other.value.field.type();
            if (!value.comesFrom(other.value) || coarse.isText() || coarse.kind() == Kind.FLOAT) {
                return false;
            }
            return fine.kind() == Kind.FLOAT
                    || coarse.scale() < fine.scale()
                    || (fine.kind() == Kind.TIMESTAMP && coarse.kind() != Kind.TIMESTAMP);
        }
    }

    /** Rows that are equal in the keys stay together. Without keys, any may be parted. */
    record Partitioning(String stage, List<By> keys) {}

    static Order arriving(List<By> arrival) {
        return new Order(List.of(), arrival, false, Optional.empty(), Optional.empty(), false);
    }

    Order total() {
        return new Order(sorted, arrival, true, sorter, partitioning, isPartial);
    }

    List<By> terms() {
        return Stream.concat(sorted.stream(), arrival.stream()).toList();
    }

    Order sortedBy(List<By> keys, boolean stable, String stage) {
        List<By> terms = new ArrayList<>(keys);
        if (stable) {
            terms.addAll(unsettled(sorted, keys));
        }
        boolean staysTotal = isTotal && (stable || !arrival.isEmpty());
        return new Order(terms, arrival, staysTotal, Optional.of(stage), partitioning, isPartial);
    }

    Order partitioned(String stage, List<By> keys) {
        return new Order(sorted, arrival, isTotal, sorter, Optional.of(new Partitioning(stage, keys)), isPartial);
    }

    /** The same order, once the stage that it was set up for has used it. */
    Order used() {
        return new Order(sorted, arrival, isTotal, Optional.empty(), Optional.empty(), isPartial);
    }

    /** Whether rows with equal keys are next to each other, and no others come between them. */
    boolean groups(List<By> keys) {
        List<By> leading = new ArrayList<>();
        for (By term : sorted) {
            if (covers(leading, keys) || !covers(keys, List.of(term))) {
                break;
            }
            leading.add(term);
            // Among the rows that such a key makes equal, the sort's later keys are not in order.
            if (keys.stream().anyMatch(key -> key.coarsens(term))
                    && keys.stream().noneMatch(key -> key.settles(term))) {
                break;
            }
        }
        return covers(leading, keys);
    }

    static boolean covers(List<By> keys, List<By> terms) {
        return terms.stream().allMatch(term -> keys.stream().anyMatch(key -> key.covers(term)));
    }

    /** The terms that can differ between rows which are equal in the keys. */
    static List<By> unsettled(List<By> terms, List<By> keys) {
        return terms.stream()
                .filter(term -> keys.stream().noneMatch(key -> key.settles(term)))
                .toList();
    }
}
