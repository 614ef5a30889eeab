package dev.keepone.files.engine;

import dev.keepone.files.io.Words;

/** A key's cell of a few digits as one word: a byte that tells their number, and then the digits, two to a byte. */
final class Digits {
    static final long NONE = 0;

    /** Plus the number of digits. No other cell of a key starts with a byte this high. */
    static final int MARK = 0xf0;

    private static final int MOST = 14;

    private Digits() {}

    /** Returns {@link #NONE} for other text. The six characters after 9, such as the colon, pass for digits. */
    static long pack(byte[] bytes, int from, int length) {
        if (length <= 0 || length > MOST) {
            return NONE;
        }
        long low = (Words.load(bytes, from) ^ Words.repeat('0')) & Words.firstBytes(Math.min(length, Long.BYTES));
        long high = (Words.load(bytes, from + Long.BYTES) ^ Words.repeat('0'))
                & Words.firstBytes(Math.max(length - Long.BYTES, 0));
        if (((low | high) & Words.repeat(0xf0)) != 0) {
            return NONE;
        }
        return (MARK + length) | (lowHalves(low) << Byte.SIZE) | (lowHalves(high) << (Byte.SIZE + Integer.SIZE));
    }

    /** How many of a word's bytes count. */
    static int length(long word) {
        return (((int) word & 0xf) + 3) >>> 1;
    }

    /** Packs eight bytes that are each below 16 into four. */
    private static long lowHalves(long word) {
        long pairs = (word | (word >>> 4)) & 0x00ff00ff00ff00ffL;
        long fours = (pairs | (pairs >>> 8)) & 0x0000ffff0000ffffL;
        return (fours | (fours >>> 16)) & 0xffffffffL;
    }
}
