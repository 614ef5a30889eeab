package dev.keepone.files.engine;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Words;

/**
 * The record that stands for a row until the winners are known: a header, the key, the order and, when rows are
 * compared, the row's content followed by that content's length.
 *
 * <p>The header is one word: the row's number, three flags, the key's length and the entry's size. Where those two do
 * not fit, they follow in a second word.
 */
final class Entry {
    static final int HEADER = Long.BYTES;

    /** Set on an entry that has beaten others. */
    static final long HAD_RIVALS = 1L << 37;

    /** Set with it if one of those was its equal in the order. */
    static final long HAD_TIE = 1L << 38;

    private static final long LARGE = 1L << 39;
    private static final long ROW_MASK = HAD_RIVALS - 1;
    private static final int KEY_LENGTH_SHIFT = 40;
    private static final int SIZE_SHIFT = 52;
    private static final int LARGEST_SMALL = (1 << 12) - 1;

    private Entry() {}

    /** Starts an entry at the end of a buffer, and returns its place. Its key comes next. */
    static int begin(Bytes out) {
        int entry = out.length();
        out.setLength(entry + HEADER);
        return entry;
    }

    /** Closes the content that was added from a position on, so that {@link #contentStart} finds it. */
    static void endContent(Bytes out, int start) {
        out.addInt(out.length() - start);
    }

    /** Finishes the entry at the end of a buffer. */
    static void finish(Bytes out, int entry, long row, int keyLength) {
        int size = out.length() - entry;
        if (size > LARGEST_SMALL) {
            finishLarge(out, entry, row, keyLength);
        } else {
            setHeader(out.room(0), entry, smallHeader(row, keyLength, size));
        }
    }

    static long smallHeader(long row, int keyLength, int size) {
        return row | ((long) keyLength << KEY_LENGTH_SHIFT) | ((long) size << SIZE_SHIFT);
    }

    private static void finishLarge(Bytes out, int entry, long row, int keyLength) {
        byte[] bytes = out.room(HEADER);
        System.arraycopy(bytes, entry + HEADER, bytes, entry + 2 * HEADER, out.length() - entry - HEADER);
        out.setLength(out.length() + HEADER);
        Words.store(bytes, entry, row | LARGE);
        Words.storeInt(bytes, entry + HEADER, out.length() - entry);
        Words.storeInt(bytes, entry + HEADER + Integer.BYTES, keyLength);
    }

    static long header(byte[] bytes, int entry) {
        return Words.load(bytes, entry);
    }

    static void setHeader(byte[] bytes, int entry, long header) {
        Words.store(bytes, entry, header);
    }

    static long row(long header) {
        return header & ROW_MASK;
    }

    static long row(byte[] bytes, int entry) {
        return row(header(bytes, entry));
    }

    static int size(long header, byte[] bytes, int entry) {
        return (header & LARGE) == 0 ? (int) (header >>> SIZE_SHIFT) : Words.loadInt(bytes, entry + HEADER);
    }

    static int size(byte[] bytes, int entry) {
        return size(header(bytes, entry), bytes, entry);
    }

    static int keyStart(long header, int entry) {
        return entry + ((header & LARGE) == 0 ? HEADER : 2 * HEADER);
    }

    static int keyLength(long header, byte[] bytes, int entry) {
        return (header & LARGE) == 0
                ? (int) (header >>> KEY_LENGTH_SHIFT) & LARGEST_SMALL
                : Words.loadInt(bytes, entry + HEADER + Integer.BYTES);
    }

    /** Where the key ends and the order starts. */
    static int keyEnd(byte[] bytes, int entry) {
        long header = header(bytes, entry);
        return keyStart(header, entry) + keyLength(header, bytes, entry);
    }

    static int end(byte[] bytes, int entry) {
        return entry + size(bytes, entry);
    }

    static int contentStart(byte[] bytes, int entry) {
        int trailer = end(bytes, entry) - Integer.BYTES;
        return trailer - Words.loadInt(bytes, trailer);
    }
}
