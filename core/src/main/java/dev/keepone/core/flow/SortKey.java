package dev.keepone.core.flow;

/** A key of a sort, a deduplication or a grouping. */
public record SortKey(String column, boolean ignoreCase, boolean descending, boolean nullsLast) {
    public static SortKey of(String column) {
        return new SortKey(column, false, false, false);
    }
}
