package dev.keepone.files.engine;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.order.OrderEncoder;
import dev.keepone.files.scan.Rows;
import org.jspecify.annotations.Nullable;

/** Makes an {@link Entry} of each row, and files it by the hash of its key. One for each thread. */
final class Partitioner implements BlockScanner.Handler {
    /** Entries are filed in batches of about this many bytes, which stay in the nearest cache meanwhile. */
    private static final int BATCH = 16 << 10;

    private final KeyEncoder keys;
    private final OrderEncoder order;
    private final @Nullable KeyEncoder contents;
    private final boolean sparesKeyless;
    private final KeyHasher hasher;
    private final Chain[] partitions;
    private final Bytes entries = new Bytes();
    private final int[] destinations = new int[BATCH / Entry.HEADER];
    private long keylessRows;

    Partitioner(
            KeyEncoder keys,
            OrderEncoder order,
            @Nullable KeyEncoder contents,
            boolean sparesKeyless,
            KeyHasher hasher,
            Chain[] partitions) {
        this.keys = keys;
        this.order = order;
        this.contents = contents;
        this.sparesKeyless = sparesKeyless;
        this.hasher = hasher;
        this.partitions = partitions;
    }

    @Override
    public boolean handle(Rows rows, long firstRow) {
        for (int row = 0; row < rows.count(); ) {
            row = addEntries(rows, row, firstRow);
            fileEntries(hashEntries());
        }
        return !order.isSpoiled();
    }

    /** Makes a batch, and returns the row after it. */
    private int addEntries(Rows rows, int from, long firstRow) {
        entries.clear();
        int row = from;
        for (; row < rows.count() && entries.length() < BATCH; row++) {
            addEntry(rows, row, firstRow + row);
        }
        return row;
    }

    private void addEntry(Rows rows, int row, long number) {
        int entry = entries.length();
        entries.setLength(entry + Entry.HEADER);
        boolean keyed = keys.add(rows, row, entries);
        int keyLength = entries.length() - entry - Entry.HEADER;
        // A keyless row's values count towards the order columns' types like any other's.
        order.add(rows, row, entries);
        if (!keyed && sparesKeyless) {
            keylessRows++;
            entries.setLength(entry);
            return;
        }
        if (contents != null) {
            int start = entries.length();
            contents.add(rows, row, entries);
            entries.addInt(entries.length() - start);
        }
        Entry.setHeader(entries.room(0), entry, number, entries.length() - entry, keyLength);
    }

    /** A loop of its own, because reading bytes that were only just written stalls the processor. */
    private int hashEntries() {
        byte[] bytes = entries.array();
        int count = 0;
        for (int entry = 0; entry < entries.length(); entry = Entry.end(bytes, entry)) {
            long hash = hasher.hash(bytes, entry);
            Entry.setHash(bytes, entry, hash);
            destinations[count++] = (int) hash & (partitions.length - 1);
        }
        return count;
    }

    private void fileEntries(int count) {
        byte[] bytes = entries.array();
        int entry = 0;
        for (int index = 0; index < count; index++) {
            int size = Entry.size(bytes, entry);
            partitions[destinations[index]].add(bytes, entry, size);
            entry += size;
        }
    }

    Chain partition(int index) {
        return partitions[index];
    }

    long keylessRows() {
        return keylessRows;
    }
}
