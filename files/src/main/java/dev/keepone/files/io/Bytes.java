package dev.keepone.files.io;

import java.util.Arrays;

/** A growing, reusable run of bytes. Not thread-safe. */
public final class Bytes {
    /** The array is at least this much longer than the content, so that whole words can be read at its end. */
    public static final int PADDING = 72;

    private static final int SHORT_RUN = 64;

    private byte[] array = new byte[2 * PADDING];
    private int length;

    /** The backing array, which any call that adds may replace. */
    public byte[] array() {
        return array;
    }

    public int length() {
        return length;
    }

    public void clear() {
        length = 0;
    }

    /** Cuts the content, or takes in bytes written to {@link #room}. */
    public void setLength(int length) {
        this.length = length;
    }

    /** Makes room for more bytes after the content, and returns the array to write them to. */
    public byte[] room(int more) {
        if (more > array.length - length - PADDING) {
            grow(more);
        }
        return array;
    }

    private void grow(int more) {
        long needed = (long) length + more + PADDING;
        array = Arrays.copyOf(array, Math.toIntExact(Math.max(needed, Math.min(2L * array.length, 1 << 30))));
    }

    public void add(int value) {
        room(1)[length++] = (byte) value;
    }

    public void add(byte[] bytes) {
        add(bytes, 0, bytes.length);
    }

    public void add(byte[] bytes, int from, int to) {
        System.arraycopy(bytes, from, room(to - from), length, to - from);
        length += to - from;
    }

    /** Adds from an array that has {@link #PADDING}. Copying one length for all short runs spares wrong guesses. */
    public void addPadded(byte[] bytes, int from, int to) {
        System.arraycopy(bytes, from, room(to - from), length, Math.max(to - from, SHORT_RUN));
        length += to - from;
    }

    public void addInt(int value) {
        Words.storeInt(room(Integer.BYTES), length, value);
        length += Integer.BYTES;
    }

    /** Adds the first bytes of a word. */
    public void addWord(long word, int size) {
        Words.store(room(size), length, word);
        length += size;
    }

    /** Adds a character as UTF-8. */
    public void addCodePoint(int character) {
        int trailing = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
        add(trailing == 0 ? character : (0xff80 >> trailing) | (character >> (6 * trailing)));
        for (int shift = 6 * (trailing - 1); shift >= 0; shift -= 6) {
            add(0x80 | ((character >> shift) & 0x3f));
        }
    }

    /** Adds the lowest bytes of a value, most significant first, so that they sort as the value does. */
    public void addSortable(long value, int size) {
        addWord(Long.reverseBytes(value << (Long.SIZE - Byte.SIZE * size)), size);
    }

    /** Reads what {@link #addSortable} added. */
    public static long sortable(byte[] bytes, int at, int size) {
        return Long.reverseBytes(Words.load(bytes, at)) >>> (Long.SIZE - Byte.SIZE * size);
    }

    /** Flips every bit from a position on, which reverses the order in which those bytes sort. */
    public void invertFrom(int from) {
        for (int at = from; at < length; at += Long.BYTES) {
            Words.store(array, at, ~Words.load(array, at));
        }
    }

    public byte[] toArray() {
        return Arrays.copyOf(array, length);
    }
}
