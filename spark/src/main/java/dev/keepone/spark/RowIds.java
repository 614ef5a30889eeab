package dev.keepone.spark;

import static org.apache.spark.sql.functions.udf;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;

/** A set of row ids, at a bit a row in the stretches that have any. Read-only once it is shared. */
final class RowIds implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final int PAGE_BITS = 14;

    private final Map<Long, long[]> pages = new HashMap<>();

    void add(long id) {
        pages.computeIfAbsent(page(id), unused -> new long[(1 << PAGE_BITS) / Long.SIZE])[word(id)] |= 1L << id;
    }

    boolean contains(long id) {
        long[] page = pages.get(page(id));
        return page != null && (page[word(id)] & (1L << id)) != 0;
    }

    /** The condition that a column holds one of the ids. */
    static Column contains(Broadcast<RowIds> ids, String column) {
        UDF1<Long, Boolean> contains = id -> ids.value().contains(id);
        return udf(contains, DataTypes.BooleanType).apply(Sql.column(column));
    }

    /** Scattered, as the files' numbers would otherwise collide in the map. */
    private static long page(long id) {
        return (id >>> PAGE_BITS) * 0x9E3779B97F4A7C15L;
    }

    private static int word(long id) {
        return (int) (id & ((1 << PAGE_BITS) - 1)) / Long.SIZE;
    }
}
