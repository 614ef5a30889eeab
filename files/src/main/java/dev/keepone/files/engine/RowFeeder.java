package dev.keepone.files.engine;

import dev.keepone.files.scan.CsvRows;
import dev.keepone.files.scan.Rows;
import org.jspecify.annotations.Nullable;

/** Gives a partitioner the {@link Entry} of each row of text. One for each thread. */
final class RowFeeder implements BlockScanner.Handler {
    private final EntryEncoder encoder;
    private final Partitioner partitioner;
    private final @Nullable ShortEntries shortEntries;
    private @Nullable NumberCombiner combiner;

    RowFeeder(EntryEncoder encoder, Partitions partitions, Partitioner partitioner) {
        this.encoder = encoder;
        this.partitioner = partitioner;
        shortEntries = encoder.shortEntries();
        combiner = partitions.newCombiner(shortEntries, partitioner);
    }

    EntryEncoder encoder() {
        return encoder;
    }

    @Override
    public boolean handle(Rows rows, long firstRow) {
        add(rows, 0, rows.count(), firstRow);
        return !encoder.order().isSpoiled();
    }

    /** Takes some of a block's rows, and the number of the block's first. */
    void add(Rows rows, int from, int to, long firstRow) {
        for (int row = from; row < to; partitioner.fileIfFull()) {
            int count = Math.min(to - row, ShortEntries.MOST_ROWS);
            if (shortEntries != null && rows instanceof CsvRows csv && shortEntries.prepare(csv, row, count)) {
                addPrepared(shortEntries, rows, row, count, firstRow + row);
                row += count;
            } else {
                row = encoder.addSome(rows, row, to, firstRow, Partitioner.BATCH, partitioner.entries());
            }
        }
    }

    private void addPrepared(ShortEntries prepared, Rows rows, int first, int count, long firstNumber) {
        for (int done = 0; (done = addShort(prepared, done, count, firstNumber)) < count; done++) {
            encoder.add(rows, first + done, firstNumber + done, partitioner.entries());
        }
    }

    /** Adds prepared rows until one is not short, and returns its index or the count. */
    private int addShort(ShortEntries prepared, int from, int count, long firstNumber) {
        int done = from;
        if (combiner != null) {
            int end = prepared.nextOther(from, count);
            while (done < end && combiner.carryOn()) {
                done = combiner.absorb(done, end, firstNumber);
            }
            if (done == end) {
                return end;
            }
            combiner = null;
        }
        return prepared.addAll(done, count, firstNumber, partitioner.entries());
    }
}
