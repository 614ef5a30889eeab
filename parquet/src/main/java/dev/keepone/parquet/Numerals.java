package dev.keepone.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.keepone.files.io.Bytes;
import java.time.LocalDate;
import tools.jackson.core.io.NumberOutput;

/** Writes numbers and times as DuckDB does, which writes the text of every other type. */
final class Numerals {
    private static final int LONGEST_LONG = 20;
    private static final int SECONDS_IN_A_DAY = 86_400;

    /** Below this, a number of millionths has at most 15 digits, and so is the only one that reads as its double. */
    private static final double LARGEST_SHORT = 1e9;

    private static final int LEAST_PLAIN_EXPONENT = -4;
    private static final int MOST_PLAIN_EXPONENT = 15;

    private Numerals() {}

    static void addAscii(String text, Bytes out) {
        out.add(text.getBytes(US_ASCII));
    }

    static void addLong(long value, Bytes out) {
        out.setLength(NumberOutput.outputLong(value, out.room(LONGEST_LONG), out.length()));
    }

    /** Turns the whole number that starts at a position, and ends the buffer, into a decimal. */
    static void insertPoint(int start, int scale, int leastWholeDigits, Bytes out) {
        if (scale == 0) {
            return;
        }
        int first = out.array()[start] == '-' ? start + 1 : start;
        int zeros = Math.max(0, scale + leastWholeDigits - (out.length() - first));
        byte[] bytes = out.room(zeros + 1);
        int end = out.length() + zeros;
        for (int at = end - 1; at >= first && (zeros > 0 || at >= end - scale); at--) {
            bytes[at < end - scale ? at : at + 1] = at - zeros < first ? (byte) '0' : bytes[at - zeros];
        }
        bytes[end - scale] = '.';
        out.setLength(end + 1);
    }

    /** Takes a finite number, and writes the fewest digits that read back as it. */
    static void addDouble(double value, Bytes out) {
        double size = Math.abs(value);
        long millionths = (long) (size * 1e6 + 0.5);
        if (size >= 1e-4 && size < LARGEST_SHORT && (double) millionths / 1e6 == size) {
            if (value < 0) {
                out.add('-');
            }
            addLong(millionths / 1_000_000, out);
            addFraction(millionths % 1_000_000, 6, out);
        } else {
            addJavaSpelling(NumberOutput.toString(value, true), out);
        }
    }

    static void addFloat(float value, Bytes out) {
        addJavaSpelling(NumberOutput.toString(value, true), out);
    }

    /** Java takes to exponents sooner, and writes them otherwise. */
    private static void addJavaSpelling(String text, Bytes out) {
        int mark = text.indexOf('E');
        if (mark < 0) {
            addAscii(text, out);
            return;
        }
        int exponent = Integer.parseInt(text, mark + 1, text.length(), 10);
        String mantissa = text.substring(0, text.startsWith(".0E", mark - 2) ? mark - 2 : mark);
        if (exponent < LEAST_PLAIN_EXPONENT || exponent > MOST_PLAIN_EXPONENT) {
            addAscii(mantissa, out);
            addAscii(exponent < 0 ? "e-" : "e+", out);
            addPadded(Math.abs(exponent), Math.abs(exponent) < 100 ? 2 : 3, out);
            return;
        }
        int start = out.length();
        int scale = Math.max(0, mantissa.length() - text.indexOf('.') - 1) - exponent;
        addAscii(mantissa.replace(".", ""), out);
        for (; scale < 1; scale++) {
            out.add('0');
        }
        insertPoint(start, scale, 1, out);
    }

    /** Adds a point and digits, with no zeros at their end unless there is nothing else. */
    private static void addFraction(long fraction, int digits, Bytes out) {
        out.add('.');
        addPadded((int) fraction, digits, out);
        int end = out.length();
        while (out.array()[end - 1] == '0' && out.array()[end - 2] != '.') {
            end--;
        }
        out.setLength(end);
    }

    private static void addPadded(int value, int digits, Bytes out) {
        byte[] bytes = out.room(digits);
        for (int at = out.length() + digits - 1, rest = value; at >= out.length(); at--, rest /= 10) {
            bytes[at] = (byte) ('0' + rest % 10);
        }
        out.setLength(out.length() + digits);
    }

    private static void addPair(int mark, int value, Bytes out) {
        out.addWord(mark | (('0' + value / 10) << 8) | (('0' + value % 10) << 16), 3);
    }

    static void addDate(long epochDay, Bytes out) {
        LocalDate date = LocalDate.ofEpochDay(epochDay);
        int year = date.getYear() > 0 ? date.getYear() : 1 - date.getYear();
        if (year < 1000) {
            addPadded(year, 4, out);
        } else {
            addLong(year, out);
        }
        addPair('-', date.getMonthValue(), out);
        addPair('-', date.getDayOfMonth(), out);
        if (date.getYear() <= 0) {
            addAscii(" (BC)", out);
        }
    }

    static void addTimestamp(long epochSecond, long nanos, Bytes out) {
        int second = Math.floorMod(epochSecond, SECONDS_IN_A_DAY);
        addDate(Math.floorDiv(epochSecond, SECONDS_IN_A_DAY), out);
        addPair(' ', second / 3600, out);
        addPair(':', second / 60 % 60, out);
        addPair(':', second % 60, out);
        if (nanos != 0) {
            addFraction(nanos, 9, out);
        }
    }
}
