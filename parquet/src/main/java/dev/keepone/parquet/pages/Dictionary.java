package dev.keepone.parquet.pages;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Words;
import java.util.Arrays;

/** The distinct strings of a chunk that is being written, for as long as they are few. Reusable. */
final class Dictionary {
    static final int FULL = -1;

    private static final int MOST_ENTRIES = 1 << 12;
    private static final int MOST_BYTES = 1 << 18;
    private static final int SLOT_BITS = 14;
    private static final long ODD = 0x9e3779b97f4a7c15L;

    /** In the plain encoding. */
    private final Bytes entries = new Bytes();

    private final Ints starts = new Ints();

    /** One more than an entry's index, or 0. */
    private final short[] slots = new short[1 << SLOT_BITS];

    void clear() {
        entries.clear();
        starts.resize(0);
        Arrays.fill(slots, (short) 0);
    }

    /** The index of a string, which is added if it is new, or {@link #FULL}. */
    int indexOf(byte[] bytes, int from, int to) {
        int slot = hash(bytes, from, to);
        for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
            int start = starts.values()[slots[slot] - 1];
            if (Words.loadInt(entries.array(), start - Integer.BYTES) == to - from
                    && Words.compare(bytes, from, entries.array(), start, to - from) == 0) {
                return slots[slot] - 1;
            }
        }
        return add(slot, bytes, from, to);
    }

    private int add(int slot, byte[] bytes, int from, int to) {
        int index = size();
        if (index == MOST_ENTRIES || to - from > MOST_BYTES - entries.length()) {
            return FULL;
        }
        entries.addInt(to - from);
        starts.add(entries.length());
        entries.add(bytes, from, to);
        slots[slot] = (short) (index + 1);
        return index;
    }

    private static int hash(byte[] bytes, int from, int to) {
        long hash = (long) to - from;
        for (int at = from; at < to; at += Long.BYTES) {
            long word = Words.load(bytes, at) & Words.firstBytes(Math.min(to - at, Long.BYTES));
            hash = (Long.rotateLeft(hash, 23) ^ word) * ODD;
        }
        return (int) (hash >>> (Long.SIZE - SLOT_BITS));
    }

    int size() {
        return starts.size();
    }

    Bytes entries() {
        return entries;
    }
}
