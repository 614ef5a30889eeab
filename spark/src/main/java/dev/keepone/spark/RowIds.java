package dev.keepone.spark;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongPredicate;

/** A set of row ids, at a bit a row in the stretches that have any. Read-only once it is shared. */
final class RowIds implements LongPredicate, Serializable {
    private static final long serialVersionUID = 1L;
    private static final int PAGE_BITS = 14;

    private final Map<Long, long[]> pages = new HashMap<>();

    void add(long id) {
        pages.computeIfAbsent(page(id), _ -> new long[(1 << PAGE_BITS) / Long.SIZE])[word(id)] |= 1L << id;
    }

    @Override
    public boolean test(long id) {
        long[] page = pages.get(page(id));
        return page != null && (page[word(id)] & (1L << id)) != 0;
    }

    /** Scattered, as the files' numbers would otherwise collide in the map. */
    private static long page(long id) {
        return (id >>> PAGE_BITS) * 0x9E3779B97F4A7C15L;
    }

    private static int word(long id) {
        return (int) (id & ((1 << PAGE_BITS) - 1)) / Long.SIZE;
    }
}
