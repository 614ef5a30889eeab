package dev.keepone.files.engine;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Words;
import dev.keepone.files.scan.Rows;
import org.jspecify.annotations.Nullable;

/** Files an {@link Entry} for each row by the hash of its key. One for each thread. */
final class Partitioner implements BlockScanner.Handler {
    /** Entries are filed in batches of about this many bytes, which stay in the nearest cache meanwhile. */
    private static final int BATCH = 16 << 10;

    private static final int FINGERPRINT = Entry.HEADER + Integer.BYTES;

    private final EntryEncoder encoder;
    private final KeyHasher hasher;
    private final Chain[] partitions;
    private final boolean fingerprintsOnly;
    private final Bytes entries = new Bytes();
    private final Bytes fingerprints = new Bytes();
    private final int[] destinations = new int[BATCH / Entry.HEADER];
    private @Nullable Combiner combiner;

    /** With {@code fingerprintsOnly}, an entry has more of the hash in place of its key, and no order. */
    Partitioner(
            EntryEncoder encoder,
            KeyHasher hasher,
            Chain[] partitions,
            boolean fingerprintsOnly,
            @Nullable Combiner combiner) {
        this.combiner = combiner;
        this.encoder = encoder;
        this.hasher = hasher;
        this.partitions = partitions;
        this.fingerprintsOnly = fingerprintsOnly;
    }

    @Override
    public boolean handle(Rows rows, long firstRow) {
        add(rows, 0, rows.count(), firstRow);
        return !encoder.order().isSpoiled();
    }

    /** Takes some of a block's rows, and the number of the block's first. */
    void add(Rows rows, int from, int to, long firstRow) {
        for (int row = from; row < to; ) {
            row = fillBatch(rows, row, to, firstRow);
            if (entries.length() >= BATCH) {
                flush();
            }
        }
    }

    private int fillBatch(Rows rows, int from, int to, long firstRow) {
        int row = from;
        for (; row < to && entries.length() < BATCH; row++) {
            encoder.add(rows, row, firstRow + row, entries);
        }
        return row;
    }

    /** Files the batch. Hashing has a loop of its own, because reading bytes just written stalls the processor. */
    private void flush() {
        int count = hashBatch();
        if (combiner != null) {
            combiner.absorb(entries, destinations);
            if (!combiner.isWorthwhile()) {
                drainCombiner();
            }
        }
        file(fingerprintsOnly ? fingerprints.array() : entries.array(), count);
        entries.clear();
    }

    /** Files whatever is still held. */
    void finish() {
        flush();
        drainCombiner();
    }

    private void drainCombiner() {
        if (combiner != null) {
            combiner.drain((bytes, entry) ->
                    partitions[partitionOf(hasher.hash(bytes, entry))].add(bytes, entry, Entry.size(bytes, entry)));
            combiner = null;
        }
    }

    private int partitionOf(long hash) {
        return (int) hash & (partitions.length - 1);
    }

    private int hashBatch() {
        byte[] bytes = entries.array();
        byte[] prints = fingerprints.room(FINGERPRINT * destinations.length);
        int count = 0;
        for (int entry = 0; entry < entries.length(); entry = Entry.end(bytes, entry)) {
            long hash = hasher.hash(bytes, entry);
            if (fingerprintsOnly) {
                int print = FINGERPRINT * count;
                Entry.setHeader(prints, print, Entry.row(bytes, entry), FINGERPRINT, Integer.BYTES);
                Entry.setHash(prints, print, hash);
                Words.storeInt(prints, print + Entry.HEADER, (int) (hash >>> Byte.SIZE));
            } else {
                Entry.setHash(bytes, entry, hash);
            }
            destinations[count++] = partitionOf(hash);
        }
        return count;
    }

    private void file(byte[] bytes, int count) {
        int entry = 0;
        for (int index = 0; index < count; index++) {
            int size = Entry.size(bytes, entry);
            if (destinations[index] != Combiner.ABSORBED) {
                partitions[destinations[index]].add(bytes, entry, size);
            }
            entry += size;
        }
    }

    EntryEncoder encoder() {
        return encoder;
    }

    Chain partition(int index) {
        return partitions[index];
    }
}
