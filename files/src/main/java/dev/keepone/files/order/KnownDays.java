package dev.keepone.files.order;

import dev.keepone.files.io.Words;

/**
 * The days that one column has had, as they were spelt. A column has few of them, and whatever its spelling, a value
 * that differs from an earlier one only in a plain time at its end needs no parsing.
 */
final class KnownDays {
    /** A slot has three words of spelling, whose last byte holds its length and its time's, and then the instant. */
    private static final int SLOT = 4;

    private static final int LONGEST = 3 * Long.BYTES - 1;
    private static final int SLOT_BITS = 15;
    private static final int FEW_VALUES = 256;
    private static final int WITH_SECONDS = "09:05:30".length();
    private static final int WITH_MINUTES = "09:05".length();

    private final boolean endsWithTime;
    private long[] slots = {};
    private long hits;
    private long misses;

    // The value last looked at.
    private int timeOfDay;
    private long first;
    private long second;
    private long third;

    /** Takes whether a value may end with the hours of the day, the minutes and perhaps the seconds. */
    KnownDays(boolean endsWithTime) {
        this.endsWithTime = endsWithTime;
    }

    /** The seconds since 1970, or {@link IsoTimes#NONE}. */
    long secondsOf(byte[] bytes, int from, int to) {
        if (slots.length == 0 || !split(bytes, from, to)) {
            return IsoTimes.NONE;
        }
        int slot = slot();
        if (slots[slot] != first || slots[slot + 1] != second || slots[slot + 2] != third) {
            return IsoTimes.NONE;
        }
        hits++;
        return slots[slot + 3] + timeOfDay;
    }

    void remember(byte[] bytes, int from, int to, long seconds) {
        if (++misses == FEW_VALUES) {
            slots = new long[SLOT << SLOT_BITS];
        } else if (slots.length > 0 && misses > hits + (2 << SLOT_BITS)) {
            slots = new long[0];
        }
        // In 31 Jan 09:05:30, what looks like the hour is the year.
        if (slots.length > 0
                && split(bytes, from, to)
                && (timeOfDay == 0 || Math.floorMod(seconds, 86_400) == timeOfDay)) {
            int slot = slot();
            slots[slot] = first;
            slots[slot + 1] = second;
            slots[slot + 2] = third;
            slots[slot + 3] = seconds - timeOfDay;
        }
    }

    private boolean split(byte[] bytes, int from, int to) {
        int timeLength = 0;
        timeOfDay = 0;
        if (endsWithTime && to - from > WITH_SECONDS) {
            long last = Words.load(bytes, to - WITH_SECONDS);
            boolean hasSeconds = bytes[to - WITH_SECONDS - 1] == ' ';
            if (hasSeconds || bytes[to - WITH_MINUTES - 1] == ' ') {
                long time = hasSeconds ? last : (last >>> (3 * Byte.SIZE)) | (0x30303aL << (5 * Byte.SIZE));
                // Midnight stays part of the spelling, since it would pass the check in remember whatever it meant.
                timeOfDay = Math.max(0, IsoTimes.secondsOfDay(time));
                timeLength = timeOfDay == 0 ? 0 : hasSeconds ? WITH_SECONDS : WITH_MINUTES;
            }
        }
        int length = to - from - timeLength;
        if (length <= 0 || length > LONGEST) {
            return false;
        }
        first = Words.loadFirst(bytes, from, length);
        second = Words.loadFirst(bytes, from + Long.BYTES, length - Long.BYTES);
        third = Words.loadFirst(bytes, from + 2 * Long.BYTES, length - 2 * Long.BYTES)
                | ((long) (length + Integer.SIZE * (timeLength / 4)) << (7 * Byte.SIZE));
        return true;
    }

    private int slot() {
        long hash = (first * 0x9e3779b97f4a7c15L + second) * 0xc2b2ae3d27d4eb4fL + third;
        return SLOT * (int) (((hash ^ (hash >>> 32)) * 0x9e3779b97f4a7c15L) >>> (Long.SIZE - SLOT_BITS));
    }
}
