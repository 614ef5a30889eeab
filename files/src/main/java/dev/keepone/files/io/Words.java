package dev.keepone.files.io;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Reads and searches byte arrays eight bytes at a time. Searches rely on {@link Bytes#PADDING}. */
public final class Words {
    public static final long LOW_BITS = 0x0101010101010101L;
    public static final long HIGH_BITS = 0x8080808080808080L;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    /** Sixteen long, so that the compiler can tell that no index is out of bounds. */
    private static final long[] FIRST_BYTES = new long[16];

    static {
        for (int count = 1; count <= Long.BYTES; count++) {
            FIRST_BYTES[count] = -1L >>> (Long.SIZE - Byte.SIZE * count);
        }
    }

    private Words() {}

    public static long load(byte[] bytes, int at) {
        return (long) LONGS.get(bytes, at);
    }

    /** A word of so many bytes: of none if the count is below one, and of eight if it is above. */
    public static long loadFirst(byte[] bytes, int at, int count) {
        return load(bytes, at) & firstBytes(Math.max(0, Math.min(count, Long.BYTES)));
    }

    public static void store(byte[] bytes, int at, long value) {
        LONGS.set(bytes, at, value);
    }

    public static int loadInt(byte[] bytes, int at) {
        return (int) INTS.get(bytes, at);
    }

    public static void storeInt(byte[] bytes, int at, int value) {
        INTS.set(bytes, at, value);
    }

    /** A word with the given ASCII character in each byte. */
    public static long repeat(int character) {
        return character * LOW_BITS;
    }

    /** Sets the high bit of the first zero byte. Later bytes may be flagged wrongly. */
    public static long firstZero(long word) {
        return (word - LOW_BITS) & ~word & HIGH_BITS;
    }

    /** A mask of up to eight bytes. */
    public static long firstBytes(int count) {
        return FIRST_BYTES[count & 0xf];
    }

    /** Whether two runs of bytes are equal. */
    public static boolean equal(byte[] one, int from, byte[] other, int otherFrom, int length) {
        if (length <= Long.BYTES) {
            return ((load(one, from) ^ load(other, otherFrom)) & firstBytes(length)) == 0;
        }
        return length <= 4 * Long.BYTES
                ? compare(one, from, other, otherFrom, length) == 0
                : Arrays.equals(one, from, from + length, other, otherFrom, otherFrom + length);
    }

    /** Compares as unsigned bytes. On the few bytes of a key this is quicker than the JDK's method, and to compile. */
    public static int compare(byte[] one, int from, byte[] other, int otherFrom, int length) {
        int done = 0;
        while (length - done > Long.BYTES && load(one, from + done) == load(other, otherFrom + done)) {
            done += Long.BYTES;
        }
        long mask = firstBytes(Math.min(length - done, Long.BYTES));
        long word = load(one, from + done) & mask;
        long otherWord = load(other, otherFrom + done) & mask;
        int shift = Long.numberOfTrailingZeros(word ^ otherWord) & -Byte.SIZE;
        return (int) ((word >>> shift) & 0xff) - (int) ((otherWord >>> shift) & 0xff);
    }

    /** The position of the first byte that is one of two ASCII characters, or {@code to}. */
    public static int indexOf(byte[] bytes, int from, int to, int one, int other) {
        for (int at = from; at < to; at += Long.BYTES) {
            long word = load(bytes, at);
            long found = firstZero(word ^ repeat(one)) | firstZero(word ^ repeat(other));
            if (found != 0) {
                return Math.min(to, at + (Long.numberOfTrailingZeros(found) >>> 3));
            }
        }
        return to;
    }

    /** The position of the first byte that is not a digit, or {@code to}. */
    public static int skipDigits(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at += Long.BYTES) {
            long values = load(bytes, at) ^ repeat('0');
            long others = ((values + repeat(128 - 10)) | values) & HIGH_BITS;
            if (others != 0) {
                return Math.min(to, at + (Long.numberOfTrailingZeros(others) >>> 3));
            }
        }
        return to;
    }

    /** The position of the first byte above 127, or {@code to}. */
    public static int indexOfNonAscii(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at += Long.BYTES) {
            long found = load(bytes, at) & HIGH_BITS;
            if (found != 0) {
                return Math.min(to, at + (Long.numberOfTrailingZeros(found) >>> 3));
            }
        }
        return to;
    }
}
