package dev.keepone.files.engine;

import dev.keepone.files.scan.Rows;

/** Gives a partitioner the {@link Entry} of each row of text. One for each thread. */
record RowFeeder(EntryEncoder encoder, Partitioner partitioner) implements BlockScanner.Handler {
    @Override
    public boolean handle(Rows rows, long firstRow) {
        add(rows, 0, rows.count(), firstRow);
        return !encoder.order().isSpoiled();
    }

    /** Takes some of a block's rows, and the number of the block's first. */
    void add(Rows rows, int from, int to, long firstRow) {
        for (int row = from; row < to; partitioner.fileIfFull()) {
            row = encoder.addSome(rows, row, to, firstRow, Partitioner.BATCH, partitioner.entries());
        }
    }
}
