package dev.keepone.files.engine;

import dev.keepone.files.io.Words;

/**
 * The record that stands for a row until the winners are known: a header, the key, the order and, when rows are
 * compared, the row's content followed by that content's length.
 */
final class Entry {
    static final int HEADER = 16;

    /** Set by a {@link Combiner} on an entry that has beaten others. */
    static final long HAD_RIVALS = 1L << 38;

    /** Set with it if one of those was its equal in the order. */
    static final long HAD_TIE = 1L << 39;

    private static final long ROW_MASK = HAD_RIVALS - 1;
    private static final int HASH_SHIFT = 40;
    private static final int SIZE = 8;
    private static final int KEY_LENGTH = 12;

    private Entry() {}

    static void setHeader(byte[] bytes, int entry, long row, int size, int keyLength) {
        Words.store(bytes, entry, row);
        Words.store(bytes, entry + SIZE, size | ((long) keyLength << Integer.SIZE));
    }

    /** Keeps the top 24 bits of a hash. The bottom ones choose the partition. */
    static void setHash(byte[] bytes, int entry, long hash) {
        Words.store(bytes, entry, row(bytes, entry) | (hash & (-1L << HASH_SHIFT)));
    }

    static boolean has(byte[] bytes, int entry, long flag) {
        return (Words.load(bytes, entry) & flag) != 0;
    }

    static void addFlags(byte[] bytes, int entry, long flags) {
        Words.store(bytes, entry, Words.load(bytes, entry) | flags);
    }

    static long row(byte[] bytes, int entry) {
        return Words.load(bytes, entry) & ROW_MASK;
    }

    static int hash(byte[] bytes, int entry) {
        return (int) (Words.load(bytes, entry) >>> HASH_SHIFT);
    }

    static int size(byte[] bytes, int entry) {
        return Words.loadInt(bytes, entry + SIZE);
    }

    /** Where the key ends and the order starts. */
    static int keyEnd(byte[] bytes, int entry) {
        return entry + HEADER + Words.loadInt(bytes, entry + KEY_LENGTH);
    }

    static int end(byte[] bytes, int entry) {
        return entry + size(bytes, entry);
    }

    static int contentStart(byte[] bytes, int entry) {
        int trailer = end(bytes, entry) - Integer.BYTES;
        return trailer - Words.loadInt(bytes, trailer);
    }
}
