package dev.keepone.files.engine;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Words;
import dev.keepone.files.order.OrderEncoder;
import dev.keepone.files.scan.CsvRows;

/**
 * Makes the commonest entries, of a number for the key and a date, a time in whole seconds or nothing for the order, a column at a time.
 * Each part is then one word, and they take half the time that they do row by row. One for each thread.
 */
final class ShortEntries implements NumberCombiner.Numbers {
    static final int MOST_ROWS = 512;

    private static final int LONGEST = 3 * Long.BYTES;

    /** After each batch in a row that is mostly of other rows, one more is left alone, up to this many. */
    private static final int LONGEST_REST = 64;

    private final int keyColumn;
    private final OrderEncoder order;
    private final int orderLength;
    private final int[] spans = new int[2 * MOST_ROWS];
    private final long[] keys = new long[MOST_ROWS];
    private final long[] orders = new long[MOST_ROWS];
    private int misses;
    private int resting;

    ShortEntries(int keyColumn, OrderEncoder order) {
        this.keyColumn = keyColumn;
        this.order = order;
        orderLength = order.wordLength();
    }

    /** Looks at up to {@link #MOST_ROWS} rows, and returns whether enough are short to make {@link #addAll} worthwhile. */
    boolean prepare(CsvRows rows, int first, int count) {
        if (resting > 0) {
            resting--;
            return false;
        }
        rows.spans(keyColumn, first, count, spans);
        packKeys(rows.bytes(), count);
        order.words(rows, first, count, spans, orders);
        int found = 0;
        for (int index = 0; index < count; index += 16) {
            found += isShort(index) ? 16 : 0;
        }
        if (2 * found >= count) {
            misses = 0;
            return true;
        }
        resting = misses;
        misses = Math.min(LONGEST_REST, misses + 1);
        return false;
    }

    private void packKeys(byte[] bytes, int count) {
        for (int index = 0; index < count; index++) {
            keys[index] = Digits.pack(bytes, spans[2 * index], spans[2 * index + 1] - spans[2 * index]);
        }
    }

    private boolean isShort(int index) {
        return keys[index] != Digits.NONE && orders[index] != OrderEncoder.NO_WORD;
    }

    /** The first prepared row from one on that is not short, or the count. */
    int nextOther(int from, int count) {
        int index = from;
        while (index < count && isShort(index)) {
            index++;
        }
        return index;
    }

    @Override
    public long key(int row) {
        return keys[row];
    }

    /** An order has fewer bytes than a word, so this is never negative. */
    @Override
    public long order(int row) {
        return Long.reverseBytes(orders[row]) >>> Byte.SIZE;
    }

    @Override
    public void add(long row, long key, long order, Bytes out) {
        long word = Long.reverseBytes(order << Byte.SIZE);
        out.setLength(put(row, key, word, out.room(LONGEST), out.length()));
    }

    /** Adds prepared rows until one is not short, and returns its index or the count. */
    int addAll(int from, int count, long firstNumber, Bytes out) {
        byte[] bytes = out.room(LONGEST * (count - from));
        int at = out.length();
        int index = from;
        for (; index < count && isShort(index); index++) {
            at = put(firstNumber + index, keys[index], orders[index], bytes, at);
        }
        out.setLength(at);
        return index;
    }

    private int put(long row, long key, long orderWord, byte[] bytes, int entry) {
        int keyLength = Digits.length(key);
        int size = Entry.HEADER + keyLength + orderLength;
        Entry.setHeader(bytes, entry, Entry.smallHeader(row, keyLength, size));
        Words.store(bytes, entry + Entry.HEADER, key);
        Words.store(bytes, entry + Entry.HEADER + keyLength, orderWord);
        return entry + size;
    }
}
