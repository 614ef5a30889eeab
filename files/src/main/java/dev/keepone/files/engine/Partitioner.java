package dev.keepone.files.engine;

import dev.keepone.files.io.Bytes;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Files an {@link Entry} for each row by the hash of its key. One for each thread. */
final class Partitioner {
    /** Entries are filed in batches of about this many bytes, which stay in the nearest cache meanwhile. */
    static final int BATCH = 8 << 10;

    /** With the bits that choose the partition, enough that few unequal keys have to be compared. */
    private static final int FINGERPRINT = 5;

    private final KeyHasher hasher;
    private final Chain[] partitions;
    private final boolean fingerprintsOnly;
    private final Bytes entries = new Bytes();
    private final Bytes fingerprints = new Bytes();
    private final Batch batch;
    private final IntConsumer filer = this::file;
    private @Nullable Combiner combiner;
    private @Nullable NumberCombiner upstream;

    /** With {@code fingerprintsOnly}, an entry has more of the hash in place of its key, and no order. */
    Partitioner(KeyHasher hasher, Chain[] partitions, boolean fingerprintsOnly, @Nullable Combiner combiner) {
        this.combiner = combiner;
        this.hasher = hasher;
        this.partitions = partitions;
        this.fingerprintsOnly = fingerprintsOnly;
        batch = new Batch(hasher);
    }

    /** The batch to add entries to. */
    Bytes entries() {
        return entries;
    }

    void fileIfFull() {
        if (entries.length() >= BATCH) {
            flush();
        }
    }

    /** Files the batch. Hashing has a loop of its own, because reading bytes just written stalls the processor. */
    private void flush() {
        for (int done = 0; done < entries.length(); ) {
            done = batch.fill(entries.array(), done, entries.length());
            if (fingerprintsOnly) {
                fileFingerprints();
            } else if (combiner == null) {
                fileBatch();
            } else {
                combiner.absorb(entries.array(), batch, filer);
                if (!combiner.isWorthwhile()) {
                    stopCombining();
                }
            }
        }
        entries.clear();
    }

    /** Takes a combiner that holds rows back from this. */
    void drainsLast(NumberCombiner numbers) {
        upstream = numbers;
    }

    /** Files whatever is still held. */
    void finish() {
        if (upstream != null) {
            upstream.drain();
        }
        flush();
        stopCombining();
    }

    /** Files what has been combined, and from now on every entry as it comes. */
    void stopCombining() {
        if (combiner != null) {
            combiner.drain((bytes, entry) ->
                    partitions[partitionOf(hasher.hash(bytes, entry))].add(bytes, entry, Entry.size(bytes, entry)));
            combiner = null;
        }
    }

    private int partitionOf(long hash) {
        return (int) hash & (partitions.length - 1);
    }

    private void fileBatch() {
        for (int index = 0; index < batch.count; index++) {
            file(index);
        }
    }

    private void file(int index) {
        partitions[partitionOf(batch.hashes[index])].add(entries.array(), batch.starts[index], batch.size(index));
    }

    private void fileFingerprints() {
        fingerprints.clear();
        for (int index = 0; index < batch.count; index++) {
            int print = Entry.begin(fingerprints);
            fingerprints.addSortable(batch.hashes[index] >>> (Long.SIZE - Byte.SIZE * FINGERPRINT), FINGERPRINT);
            Entry.finish(fingerprints, print, Entry.row(entries.array(), batch.starts[index]), FINGERPRINT);
        }
        int size = Entry.HEADER + FINGERPRINT;
        for (int index = 0; index < batch.count; index++) {
            partitions[partitionOf(batch.hashes[index])].add(fingerprints.array(), size * index, size);
        }
    }

    Chain partition(int index) {
        return partitions[index];
    }
}
