package dev.keepone.files.engine;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Words;
import dev.keepone.files.order.OrderEncoder;
import dev.keepone.files.scan.CsvRows;

/**
 * Makes the commonest entries, of a number for the key and a date, a time in whole seconds or nothing for the order, a column at a time.
 * Each part is then one word, and they take half the time that they do row by row. One for each thread.
 */
final class ShortEntries {
    static final int MOST_ROWS = 512;

    /** After each batch in a row that is mostly of other rows, one more is left alone, up to this many. */
    private static final int LONGEST_REST = 64;

    private final int keyColumn;
    private final OrderEncoder order;
    private final int[] spans = new int[2 * MOST_ROWS];
    private final long[] keys = new long[MOST_ROWS];
    private final long[] orders = new long[MOST_ROWS];
    private int misses;
    private int resting;

    ShortEntries(int keyColumn, OrderEncoder order) {
        this.keyColumn = keyColumn;
        this.order = order;
    }

    /** Looks at up to {@link #MOST_ROWS} rows, and returns whether enough are short to make {@link #add} worthwhile. */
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

    /** Adds prepared rows until one is not short, and returns its index or the count. */
    int add(int from, int count, long firstNumber, Bytes out) {
        int orderLength = order.wordLength();
        byte[] bytes = out.room(3 * Long.BYTES * (count - from));
        int at = out.length();
        int index = from;
        for (; index < count && isShort(index); index++) {
            int keyLength = Digits.length(keys[index]);
            int size = Entry.HEADER + keyLength + orderLength;
            Entry.setHeader(bytes, at, Entry.smallHeader(firstNumber + index, keyLength, size));
            Words.store(bytes, at + Entry.HEADER, keys[index]);
            Words.store(bytes, at + Entry.HEADER + keyLength, orders[index]);
            at += size;
        }
        out.setLength(at);
        return index;
    }
}
