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
            entries.clear();
            for (; row < rows.count() && entries.length() < BATCH; row++) {
                addEntry(rows, row, firstRow + row);
            }
            fileEntries();
        }
        return !order.isSpoiled();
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

    private void fileEntries() {
        byte[] bytes = entries.array();
        for (int entry = 0; entry < entries.length(); ) {
            int size = Entry.size(bytes, entry);
            long hash = hasher.hash(bytes, entry);
            Entry.setHash(bytes, entry, hash);
            partitions[(int) hash & (partitions.length - 1)].add(bytes, entry, size);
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
