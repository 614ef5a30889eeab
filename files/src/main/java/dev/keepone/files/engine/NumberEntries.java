package dev.keepone.files.engine;

import dev.keepone.core.Preference;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.order.TypedOrderEncoder;
import dev.keepone.files.scan.TypedColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The commonest rows of a typed table: a number for the key, and a number, a time or nothing for the order. Each part is
 * then one long, and entries take a third of the time that they do cell by cell. One for each thread.
 */
final class NumberEntries implements NumberCombiner.Numbers {
    /** A header, and two numbers that each follow their size. */
    static final int LONGEST = Entry.HEADER + 2 * (1 + Long.BYTES);

    private final TypedColumn key;
    private final boolean ordered;

    /** Without an order this is the key again, of which no bit counts. */
    private final TypedColumn order;

    private final long orderBits;
    private final long orderFlip;

    private NumberEntries(TypedColumn key, List<TypedColumn> order, List<Preference> preferences) {
        this.key = key;
        ordered = !order.isEmpty();
        this.order = ordered ? order.get(0) : key;
        orderBits = ordered ? -1 : 0;
        orderFlip = ordered && preferences.get(0).winner() == Preference.Winner.HIGHEST ? -1 : 0;
    }

    /** Null for any other key or order. */
    static @Nullable NumberEntries of(List<TypedColumn> key, List<TypedColumn> order, List<Preference> preferences) {
        boolean suits = isOneNumber(key)
                && (order.isEmpty()
                        || (isOneNumber(order) && preferences.get(0).winner() != Preference.Winner.ANY_VALUE));
        return suits ? new NumberEntries(key.get(0), order, preferences) : null;
    }

    private static boolean isOneNumber(List<TypedColumn> columns) {
        return columns.size() == 1 && columns.get(0).kind() == TypedColumn.Kind.NUMBER;
    }

    /** The first row from one on that has a null, and so is not of this kind, or {@code to}. */
    int nextOther(int from, int to) {
        if (!key.hasNulls() && !order.hasNulls()) {
            return to;
        }
        int row = from;
        while (row < to && !key.isNull(row) && !order.isNull(row)) {
            row++;
        }
        return row;
    }

    @Override
    public long key(int row) {
        return key.number(row);
    }

    @Override
    public long order(int row) {
        return (order.number(row) & orderBits) ^ orderFlip;
    }

    /** Adds rows that have no null. */
    void addAll(int from, int to, long firstRow, Bytes out) {
        byte[] bytes = out.room(LONGEST * (to - from));
        int at = out.length();
        for (int row = from; row < to; row++) {
            at = put(firstRow + row, key(row), order(row), bytes, at);
        }
        out.setLength(at);
    }

    @Override
    public void add(long row, long keyValue, long orderValue, Bytes out) {
        out.setLength(put(row, keyValue, orderValue, out.room(LONGEST), out.length()));
    }

    private int put(long row, long keyValue, long orderValue, byte[] bytes, int entry) {
        int keyEnd = TypedKeyEncoder.putNumber(keyValue, bytes, entry + Entry.HEADER);
        int end = ordered ? TypedOrderEncoder.putNumber(orderValue, bytes, keyEnd) : keyEnd;
        Entry.setHeader(bytes, entry, Entry.smallHeader(row, keyEnd - entry - Entry.HEADER, end - entry));
        return end;
    }
}
