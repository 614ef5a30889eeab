package dev.keepone.files.order;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Words;

/**
 * Values as bytes that sort as the values do. No encoding is a prefix of another, so terms can follow each other, and
 * none starts with 0x00 or 0xff, inverted or not, which leaves those for nulls.
 */
final class Sortable {
    static final int MINUS_INFINITY = 1;
    static final int NEGATIVE = 2;
    static final int ZERO = 3;
    static final int VALUE = 4;
    static final int INFINITY = 5;
    static final int NOT_A_NUMBER = 6;

    static final int WHOLE_SECOND = 7;

    private static final long SECONDS_BIAS = 1L << 39;

    private Sortable() {}

    static void addText(byte[] bytes, int from, int to, Bytes out) {
        out.add(VALUE);
        for (int at = from; at < to; ) {
            int low = Words.indexOf(bytes, at, to, 0, 1);
            out.add(bytes, at, low);
            if (low < to) {
                out.add(1);
                out.add(bytes[low] + 1);
            }
            at = low + 1;
        }
        out.add(0);
    }

    /** Takes whole seconds and the digits of the fraction. */
    static void addInstant(long seconds, byte[] fraction, int from, int to, Bytes out) {
        if (from == to) {
            out.addWord(wholeSecond(seconds), WHOLE_SECOND);
        } else {
            out.addWord(wholeSecond(seconds), WHOLE_SECOND - 1);
            addDigits(fraction, from, to, out);
        }
    }

    /** The {@link #WHOLE_SECOND} bytes of an instant with no fraction. */
    static long wholeSecond(long seconds) {
        return Long.reverseBytes((((long) VALUE << 40) | (seconds + SECONDS_BIAS)) << 16);
    }

    /** Reads what {@link #wholeSecond} made. */
    static long secondsAt(byte[] bytes, int at) {
        return Bytes.sortable(bytes, at + 1, WHOLE_SECOND - 2) - SECONDS_BIAS;
    }

    /** Takes digits that have the decimal point after {@code wholeDigits} of them. */
    static void addNumber(boolean negative, byte[] digits, int from, int to, long wholeDigits, Bytes out) {
        int first = from;
        while (first < to && digits[first] == '0') {
            first++;
        }
        if (first == to) {
            out.add(ZERO);
            return;
        }
        out.add(negative ? NEGATIVE : VALUE);
        int start = out.length();
        long magnitude = wholeDigits - (first - from);
        if (Math.abs(magnitude) < 127) {
            out.add((int) magnitude + 128);
        } else {
            out.add(magnitude < 0 ? 0 : 0xff);
            out.addSortable(magnitude ^ Long.MIN_VALUE, Long.BYTES);
        }
        addDigits(digits, first, to, out);
        if (negative) {
            out.invertFrom(start);
        }
    }

    private static void addDigits(byte[] digits, int from, int to, Bytes out) {
        int last = to;
        while (last > from && digits[last - 1] == '0') {
            last--;
        }
        out.add(digits, from, last);
        out.add(0);
    }
}
