package dev.keepone.files.engine;

import dev.keepone.files.engine.Partitions.Holding;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Words;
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
    private final Holding holding;
    private final Bytes entries = new Bytes();
    private final Bytes fingerprints = new Bytes();
    private final int[] fingerprintStarts = new int[Batch.CAPACITY + 1];
    private final Batch batch;
    private final IntConsumer filer = this::file;
    private @Nullable Combiner combiner;
    private @Nullable NumberCombiner upstream;

    Partitioner(KeyHasher hasher, Chain[] partitions, Holding holding, @Nullable Combiner combiner) {
        this.combiner = combiner;
        this.hasher = hasher;
        this.partitions = partitions;
        this.holding = holding;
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
            if (holding == Holding.FINGERPRINTS || holding == Holding.HASHES_AND_ORDER) {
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

    /** Files each entry with its hash in place of its key. */
    private void fileFingerprints() {
        boolean keepsOrder = holding == Holding.HASHES_AND_ORDER;
        int length = keepsOrder ? Long.BYTES : FINGERPRINT;
        byte[] whole = entries.array();
        fingerprints.clear();
        for (int index = 0; index < batch.count; index++) {
            int print = Entry.begin(fingerprints);
            fingerprints.addSortable(batch.hashes[index] >>> (Long.SIZE - Byte.SIZE * length), length);
            if (keepsOrder) {
                int end = batch.starts[index + 1];
                for (int at = Entry.keyEnd(whole, batch.starts[index]); at < end; at += Long.BYTES) {
                    fingerprints.addWord(Words.load(whole, at), Math.min(Long.BYTES, end - at));
                }
            }
            Entry.finish(fingerprints, print, Entry.row(whole, batch.starts[index]), length);
            fingerprintStarts[index + 1] = fingerprints.length();
        }
        for (int index = 0; index < batch.count; index++) {
            int start = fingerprintStarts[index];
            partitions[partitionOf(batch.hashes[index])].add(
                    fingerprints.array(), start, fingerprintStarts[index + 1] - start);
        }
    }

    Chain partition(int index) {
        return partitions[index];
    }
}
