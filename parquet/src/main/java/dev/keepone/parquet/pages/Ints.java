package dev.keepone.parquet.pages;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Words;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;

/** A reusable list of levels or dictionary indexes, with Parquet's hybrid of run-length encoding and bit packing. */
final class Ints {
    private static final int GROUP = 8;

    /** A shorter run costs more in headers than it saves. */
    private static final int SHORTEST_RUN = 3 * GROUP;

    private int[] values = new int[0];
    private int size;

    static int bitsFor(int highest) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(highest);
    }

    int[] values() {
        return values;
    }

    int size() {
        return size;
    }

    /** Sets the size. Values beyond the old size are undefined. */
    void resize(int count) {
        makeRoom(count);
        size = count;
    }

    private void makeRoom(int count) {
        if (values.length < count + GROUP) {
            values = Arrays.copyOf(values, Math.max(count + GROUP, values.length * 2));
        }
    }

    void add(int value) {
        makeRoom(size + 1);
        values[size++] = value;
    }

    /** For values that are not negative. */
    static int oneIfEqual(int one, int other) {
        return ((one ^ other) - 1) >>> 31;
    }

    int count(int value) {
        int count = 0;
        for (int index = 0; index < size; index++) {
            count += oneIfEqual(values[index], value);
        }
        return count;
    }

    /** Keeps only the values at some rising positions. */
    void retain(Ints positions) {
        for (int index = 0; index < positions.size; index++) {
            values[index] = values[positions.values[index]];
        }
        size = positions.size;
    }

    /** Replaces each value with the one at that position of a table. */
    void translate(Ints table) {
        for (int index = 0; index < size; index++) {
            values[index] = table.values[Objects.checkIndex(values[index], table.size)];
        }
    }

    /** Whether encoded levels are a single run of one level, as they are in a page with no null. */
    static boolean isOneRun(byte[] bytes, int from, int to, int level, int count) {
        Bytes run = new Bytes();
        addRun(level, count, bitsFor(level), run);
        return Arrays.equals(bytes, from, to, run.array(), 0, run.length());
    }

    /** Replaces the content. The array must have eight bytes to spare after {@code to}. */
    void decode(byte[] bytes, int from, int to, int bits, int count) throws IOException {
        resize(count);
        int at = from;
        for (int filled = 0; filled < count; ) {
            int header = 0;
            for (int shift = 0, more = -1; more < 0; shift += 7) {
                more = bytes[at++];
                header |= (more & 0x7f) << shift;
            }
            boolean packed = (header & 1) == 1;
            int length = (int) Math.min(count - filled, (long) (header >>> 1) * (packed ? GROUP : 1));
            long width = packed ? ((long) length * bits + 7) / 8 : (bits + 7) / 8;
            if (bits > Integer.SIZE || at + width > to) {
                throw new IOException("A run of levels or indexes does not fit its page");
            }
            if (packed) {
                unpack(bytes, at, bits, filled, length);
            } else {
                Arrays.fill(values, filled, filled + length, (int) (Words.load(bytes, at) & ((1L << bits) - 1)));
            }
            at += (int) width;
            filled += length;
        }
    }

    /** Replaces the content with values that are packed with no header. */
    void decodePacked(byte[] bytes, int from, int bits, int count) {
        resize(count);
        unpack(bytes, from, bits, 0, count);
    }

    private void unpack(byte[] bytes, int from, int bits, int first, int count) {
        long mask = (1L << bits) - 1;
        long bit = (long) from * Byte.SIZE;
        for (int index = first; index < first + count; index++, bit += bits) {
            values[index] = (int) ((Words.load(bytes, (int) (bit >>> 3)) >>> (bit & 7)) & mask);
        }
    }

    void encode(int bits, Bytes out) {
        int pending = 0;
        for (int at = 0; at < size; ) {
            int end = at + 1;
            while (end < size && values[end] == values[at]) {
                end++;
            }
            if (end - at < SHORTEST_RUN && end < size) {
                at += GROUP;
                continue;
            }
            addPackedRun(pending, at, bits, out);
            addRun(values[at], end - at, bits, out);
            at = end;
            pending = end;
        }
        addPackedRun(pending, size, bits, out);
    }

    /** Adds the values as indexes into a dictionary of some size. */
    void encodeIndexes(int entries, Bytes out) {
        int bits = bitsFor(Math.max(1, entries - 1));
        out.add(bits);
        encode(bits, out);
    }

    /** Leaves room for the length of what is encoded next, and returns what {@link #fillLength} then takes. */
    static int reserveLength(Bytes out) {
        out.addInt(0);
        return out.length();
    }

    static void fillLength(int start, Bytes out) {
        Words.storeInt(out.array(), start - Integer.BYTES, out.length() - start);
    }

    static void addRun(int value, int count, int bits, Bytes out) {
        addHeader(count << 1, out);
        for (int shift = 0; shift < bits; shift += Byte.SIZE) {
            out.add(value >>> shift);
        }
    }

    private void addPackedRun(int from, int to, int bits, Bytes out) {
        if (to > from) {
            addHeader((to - from + GROUP - 1) / GROUP * 2 + 1, out);
            pack(from, to, bits, out);
        }
    }

    /** Packs whole groups of eight, the last filled with zeros. */
    void pack(int from, int to, int bits, Bytes out) {
        int length = Math.multiplyExact((to - from + GROUP - 1) / GROUP, bits);
        byte[] bytes = out.room(length);
        int at = out.length();
        long word = 0;
        int held = 0;
        for (int index = from; index < to; index++) {
            word |= Integer.toUnsignedLong(values[index]) << held;
            held += bits;
            if (held >= Integer.SIZE) {
                Words.storeInt(bytes, at, (int) word);
                at += Integer.BYTES;
                word >>>= Integer.SIZE;
                held -= Integer.SIZE;
            }
        }
        Arrays.fill(bytes, at, out.length() + length, (byte) 0);
        Words.storeInt(bytes, at, (int) word);
        out.setLength(out.length() + length);
    }

    private static void addHeader(int header, Bytes out) {
        int rest = header;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            out.add(rest | 0x80);
        }
        out.add(rest);
    }
}
