package dev.keepone.files.order;

import dev.keepone.files.io.Words;
import java.time.LocalDate;

/** Reads by far the commonest spelling, {@code 2024-01-31 09:05:30} with a space or a T, a word at a time. */
final class IsoTimes {
    static final int LENGTH = 19;
    static final long NONE = Long.MIN_VALUE;

    private static final int MONTH_BITS = 12;

    /** Recent months as they were spelt, which then need no parsing. */
    private final long[] months = new long[1 << MONTH_BITS];

    /** For each, the day since 1970 on which it starts, above a byte for its length. */
    private final int[] days = new int[1 << MONTH_BITS];

    /** Reads {@link #LENGTH} bytes as seconds since 1970, or returns {@link #NONE}. */
    long seconds(byte[] text, int from) {
        long month = Words.load(text, from);
        int slot = (int) ((month * 0x9e3779b97f4a7c15L) >>> (Long.SIZE - MONTH_BITS));
        if (months[slot] != month && !learnMonth(month, slot)) {
            return NONE;
        }
        int tens = text[from + 8] - '0';
        int ones = text[from + 9] - '0';
        int day = 10 * tens + ones - 1;
        int known = days[slot];
        int time = secondsOfDay(Words.load(text, from + 11));
        return (time | tens | ones | (9 - ones) | day | ((known & 0xff) - 1 - day)) < 0
                        || (text[from + 10] != 'T' && text[from + 10] != ' ')
                ? NONE
                : 86_400L * ((known >> Byte.SIZE) + day) + time;
    }

    /** Takes a word like {@code 2024-01-}. */
    private boolean learnMonth(long word, int slot) {
        long digits = word ^ 0x2d30302d30303030L;
        long pairs = 10 * digits + (digits >>> 8);
        int month = pair(pairs, 5);
        if (((digits | (digits + 0x7f76767f76767676L)) & Words.HIGH_BITS) != 0 || month < 1 || month > 12) {
            return false;
        }
        LocalDate first = LocalDate.of(100 * pair(pairs, 0) + pair(pairs, 2), month, 1);
        months[slot] = word;
        days[slot] = ((int) first.toEpochDay() << Byte.SIZE) | first.lengthOfMonth();
        return true;
    }

    /** Reads a word like {@code 09:05:30}, or returns -1. */
    static int secondsOfDay(long word) {
        long time = word ^ 0x30303a30303a3030L;
        long pairs = (10 * time + (time >>> 8)) & 0x00ff0000ff0000ffL;
        // Each digit is now at most 9, each mark 0 and each pair in its range, or a sum carries into a byte's high bit.
        long excess = (time | (time + 0x76767f76767f7676L) | (pairs + 0x0044000044000068L)) & Words.HIGH_BITS;
        return excess != 0 ? -1 : 3600 * pair(pairs, 0) + 60 * pair(pairs, 3) + pair(pairs, 6);
    }

    private static int pair(long pairs, int index) {
        return (int) (pairs >>> (Byte.SIZE * index)) & 0xff;
    }
}
