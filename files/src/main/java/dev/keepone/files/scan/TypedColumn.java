package dev.keepone.files.scan;

import org.jspecify.annotations.Nullable;

/** A reusable view of one column of a {@link TypedTable}, over a stretch of rows. It holds until it is next set. */
public final class TypedColumn {
    /** How the values compare. */
    public enum Kind {
        /** As longs. Dates, decimals and floats are given as longs that sort, and are equal, as they are. */
        NUMBER,
        /** As unsigned bytes. */
        BINARY,
        /** The same, unless a key ignores case or is trimmed. The empty text is not null. */
        TEXT
    }

    private final Kind kind;
    private byte[] bytes = {};
    private long[] values = {};
    private boolean @Nullable [] nulls;
    private int first;

    public TypedColumn(Kind kind) {
        this.kind = kind;
    }

    /** The value that stands for some of the bytes. */
    public static long span(int from, int to) {
        return ((long) from << Integer.SIZE) | to;
    }

    /** Takes numbers, or spans of bytes that have {@link dev.keepone.files.io.Bytes#PADDING}, from one on. The marks of nulls may be left out if there are none. */
    public void set(byte[] bytes, long[] values, boolean @Nullable [] nulls, int first) {
        this.bytes = bytes;
        this.values = values;
        this.nulls = nulls;
        this.first = first;
    }

    public Kind kind() {
        return kind;
    }

    public boolean isNull(int row) {
        return nulls != null && nulls[first + row];
    }

    /** Whether any row may be null. */
    public boolean hasNulls() {
        return nulls != null;
    }

    public long number(int row) {
        return values[first + row];
    }

    /** Fills a cell with a value that is not a number. */
    public void read(int row, Cell cell) {
        long span = values[first + row];
        cell.set(bytes, (int) (span >>> Integer.SIZE), (int) span);
    }
}
