package dev.keepone.files.engine;

/**
 * A run of entries with their places and hashes. Working through a few hundred at a time, one short loop for each step,
 * lets the processor overlap their waits for memory.
 */
final class Batch {
    static final int CAPACITY = 512;

    /** Where each entry starts, and then where the last one ends. */
    final int[] starts = new int[CAPACITY + 1];

    final long[] hashes = new long[CAPACITY];
    int count;

    private final KeyHasher hasher;

    Batch(KeyHasher hasher) {
        this.hasher = hasher;
    }

    /** Takes as many entries as fit, and returns where the rest start. */
    int fill(byte[] bytes, int from, int to) {
        int entry = from;
        int index = 0;
        for (; entry < to && index < CAPACITY; index++) {
            long header = Entry.header(bytes, entry);
            starts[index] = entry;
            hashes[index] = hasher.hash(bytes, Entry.keyStart(header, entry), Entry.keyLength(header, bytes, entry));
            entry += Entry.size(header, bytes, entry);
        }
        starts[index] = entry;
        count = index;
        return entry;
    }

    int size(int index) {
        return starts[index + 1] - starts[index];
    }
}
