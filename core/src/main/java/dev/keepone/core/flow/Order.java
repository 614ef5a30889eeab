package dev.keepone.core.flow;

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
    /** One term of an order or a key. */
    record By(Value value, boolean ignoreCase, boolean descending, boolean nullsLast) {
        static By rising(Value value) {
            return new By(value, false, false, true);
        }

        By of(Value other) {
            return new By(other, ignoreCase, descending, nullsLast);
        }

        /** The value to sort by. */
        Value sortable() {
            return value.rank == null || ignoreCase ? value : value.rank;
        }

        /** Whether rows that are equal by this term are equal by the other. */
        boolean settles(By other) {
            return value.origin().equals(other.value.origin()) && (other.ignoreCase || !ignoreCase);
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
            if (unsettled(keys, leading).isEmpty()
                    || !unsettled(List.of(term), keys).isEmpty()) {
                break;
            }
            leading.add(term);
        }
        return unsettled(keys, leading).isEmpty();
    }

    /** The terms that can differ between rows which are equal in the keys. */
    static List<By> unsettled(List<By> terms, List<By> keys) {
        return terms.stream()
                .filter(term -> keys.stream().noneMatch(key -> key.settles(term)))
                .toList();
    }
}
