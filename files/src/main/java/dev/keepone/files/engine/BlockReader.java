package dev.keepone.files.engine;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.FileState;
import dev.keepone.files.io.Source;
import dev.keepone.files.io.Words;
import dev.keepone.files.scan.LineEnds;
import dev.keepone.files.scan.Rows;
import dev.keepone.files.scan.Table;
import dev.keepone.files.scan.TextFile;
import java.util.List;
import java.util.Objects;

/** Reads blocks again, and proves that they hold the bytes on which the winners were chosen. One for each thread. */
public final class BlockReader {
    private final List<Block> blocks;
    private final PageStore store;
    private final Rows rows;
    private final Bytes window = new Bytes();
    private final Bytes lengths = new Bytes();
    private int[] offsets = new int[0];
    private int selected;
    private boolean loaded;
    private boolean indexed;

    BlockReader(Table table, List<Block> blocks, PageStore store) {
        this.blocks = blocks;
        this.store = store;
        rows = table.newRows();
    }

    /** Moves to a block, which is read when its bytes or rows are first asked for. */
    public void select(int index) {
        selected = index;
        loaded = false;
        indexed = false;
    }

    /** Moves to the block that has a row, and returns the row's place in it. */
    int selectRow(long row) {
        int low = 0;
        for (int high = blocks.size() - 1; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (blocks.get(middle).firstRow() <= row) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        if (low != selected) {
            select(low);
        }
        return (int) (row - firstRow());
    }

    LineCounter newLineCounter() {
        return new LineCounter(blocks);
    }

    public TextFile file() {
        return blocks.get(selected).file();
    }

    public long firstRow() {
        return blocks.get(selected).firstRow();
    }

    public int rowCount() {
        return blocks.get(selected).rowCount();
    }

    public byte[] bytes() {
        if (!loaded) {
            Block block = blocks.get(selected);
            Source source = block.file().source();
            window.clear();
            source.read(
                    block.start(), Math.min(source.size(), block.start() + block.length() + LineEnds.LONGEST), window);
            if (Block.checksum(window.array(), 0, block.length()) != block.checksum()) {
                throw FileState.changed(source.name());
            }
            loaded = true;
        }
        return window.array();
    }

    public Rows rows() {
        if (!indexed) {
            Block block = blocks.get(selected);
            bytes();
            block.file().index(rows, window, block.start(), 0, block.length() - 1);
            if (rows.count() != block.rowCount()) {
                throw FileState.changed(block.file().source().name());
            }
            indexed = true;
        }
        return rows;
    }

    /** Gives a feeder some of the block's rows. Where those are few, it indexes only them. */
    void feed(RowSet wanted, RowFeeder feeder) {
        Block block = blocks.get(selected);
        long first = block.firstRow();
        long end = first + block.rowCount();
        int[] starts = hasOffsets() && wanted.countIn(first, end) < block.rowCount() / 2 ? offsets() : null;
        for (long start = wanted.nextIn(first, end); start < end; ) {
            long stop = wanted.nextOut(start, end);
            int from = (int) (start - first);
            int to = (int) (stop - first);
            if (starts == null) {
                feeder.add(rows(), from, to, first);
            } else {
                byte[] bytes = bytes();
                int limit = Math.min(window.length(), starts[to] + LineEnds.LONGEST);
                if (!rows.index(block.file(), block.start(), bytes, starts[from], starts[to] - 1, limit)
                        || rows.count() != to - from) {
                    throw FileState.changed(block.file().source().name());
                }
                feeder.add(rows, 0, to - from, start);
            }
            start = wanted.nextIn(stop, end);
        }
    }

    /** Whether {@link #offsets} can tell where the rows are without indexing them again. */
    public boolean hasOffsets() {
        return blocks.get(selected).rowLengths() != null;
    }

    /** Where each row starts in {@link #bytes}, and then where the last one ends. */
    public int[] offsets() {
        int count = rowCount();
        store.read(Objects.requireNonNull(blocks.get(selected).rowLengths()), lengths);
        if (offsets.length <= count) {
            offsets = new int[count + count / 4 + 1];
        }
        int offset = 0;
        for (int row = 0; row < count; row++) {
            offset += Words.loadInt(lengths.array(), Character.BYTES * row) & Character.MAX_VALUE;
            offsets[row + 1] = offset;
        }
        return offsets;
    }
}
