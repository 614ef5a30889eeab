package dev.keepone.parquet.pages;

import dev.keepone.files.io.Words;
import java.util.Arrays;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;

/** The lowest and highest of the values that a chunk keeps. The old bounds may be values of rows that are gone. */
final class Bounds {
    private static final int LONGEST_BOUND = 256;

    private final ValueOrder order;
    private final int width;
    private final long signFlip;

    /** A number's sortable form, or the first bytes of a string in a form that sorts as they do. */
    private long lowestNumber = Long.MAX_VALUE;

    private long highestNumber = Long.MIN_VALUE;
    private boolean seen;
    private byte[] lowest = {};
    private byte[] highest = {};

    Bounds(SchemaElement element) {
        order = ValueOrder.of(element);
        width = PlainValues.width(element);
        signFlip = order == ValueOrder.SIGNED_BYTES ? 0 : Long.MIN_VALUE;
    }

    /** Takes in values in the plain encoding. */
    void addAll(byte[] bytes, int from, int to) {
        if (order == ValueOrder.UNKNOWN || from == to) {
            return;
        }
        if (width == 0) {
            addStrings(bytes, from, to);
        } else if (isNumber()) {
            addNumbers(bytes, from, to);
        } else {
            for (int at = from; at < to; at += width) {
                addString(bytes, at, width);
            }
        }
    }

    private boolean isNumber() {
        return order != ValueOrder.BYTES && order != ValueOrder.SIGNED_BYTES;
    }

    private void addNumbers(byte[] bytes, int from, int to) {
        long low = lowestNumber;
        long high = highestNumber;
        for (int at = from; at < to; at += width) {
            long number = order.sortable(PlainValues.number(bytes, at, width), width);
            low = Math.min(low, number);
            high = Math.max(high, number);
        }
        lowestNumber = low;
        highestNumber = high;
        seen = true;
    }

    private void addStrings(byte[] bytes, int from, int to) {
        for (int at = from; at < to; ) {
            int length = Words.loadInt(bytes, at);
            addString(bytes, at + Integer.BYTES, length);
            at += Integer.BYTES + length;
        }
    }

    private void addString(byte[] bytes, int from, int length) {
        int missing = Math.max(0, Long.BYTES - length) * 4;
        long start = (Long.reverseBytes(Words.load(bytes, from)) & (-1L << missing << missing)) ^ signFlip;
        if (start <= lowestNumber || start >= highestNumber) {
            widen(start, bytes, from, from + length);
        }
    }

    private void widen(long start, byte[] bytes, int from, int to) {
        if (!seen || start < lowestNumber || (start == lowestNumber && compare(bytes, from, to, lowest) < 0)) {
            lowestNumber = start;
            lowest = Arrays.copyOfRange(bytes, from, to);
        }
        if (!seen || start > highestNumber || (start == highestNumber && compare(bytes, from, to, highest) > 0)) {
            highestNumber = start;
            highest = Arrays.copyOfRange(bytes, from, to);
        }
        seen = true;
    }

    private static int compare(byte[] bytes, int from, int to, byte[] bound) {
        return Arrays.compareUnsigned(bytes, from, to, bound, 0, bound.length);
    }

    void writeTo(Statistics statistics) {
        if (!seen || Math.max(lowest.length, highest.length) > LONGEST_BOUND) {
            return;
        }
        if (order == ValueOrder.FLOATING) {
            // Readers disagree on where NaN sorts, so no bound is safe with one.
            if (lowestNumber < ~ValueOrder.infinity(width) || highestNumber > ValueOrder.infinity(width)) {
                return;
            }
            // The format asks for -0 as a lower bound and +0 as an upper one. Their sortable forms are -1 and 0.
            lowestNumber = lowestNumber == 0 ? -1 : lowestNumber;
            highestNumber = highestNumber == -1 ? 0 : highestNumber;
        }
        statistics.setMin_value(isNumber() ? stored(lowestNumber) : lowest);
        statistics.setMax_value(isNumber() ? stored(highestNumber) : highest);
        statistics.setIs_min_value_exact(true).setIs_max_value_exact(true);
    }

    private byte[] stored(long sortable) {
        byte[] bytes = new byte[Long.BYTES];
        Words.store(bytes, 0, order.sortable(sortable, width));
        return Arrays.copyOf(bytes, width);
    }
}
