package dev.keepone.files.engine;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.FileState;
import dev.keepone.files.io.Source;
import dev.keepone.files.io.Words;
import dev.keepone.files.scan.Fault;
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
    private final Bytes gathered = new Bytes();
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
        long count = wanted.countIn(firstRow(), firstRow() + rowCount());
        if (count == 0) {
            return;
        }
        if (!hasOffsets() || count > rowCount() - rowCount() / 4 || !indexOnly(wanted, count)) {
            feedRuns(wanted, rows(), false, feeder);
            return;
        }
        try {
            feedRuns(wanted, rows, true, feeder);
        } catch (Fault misplaced) {
            // Gathered rows have lost their positions. The whole block gives the same fault with the right line.
            feedRuns(wanted, rows(), false, feeder);
            throw misplaced;
        }
    }

    /** Gathers some rows and indexes them as one text. Returns false if they read otherwise beside new neighbours. */
    private boolean indexOnly(RowSet wanted, long count) {
        Block block = blocks.get(selected);
        gathered.clear();
        copyRuns(wanted, true, gathered);
        int stop = gathered.length() - 1;
        // Taken to lie at the block's end, so that no JSON member seems to appear earlier than it does.
        long offset = block.start() + block.length() - gathered.length();
        // Ends a file's last row, and shows that the last line end goes no further.
        gathered.addWord(Words.repeat('\n'), LineEnds.LONGEST + 1);
        indexed = false;
        return rows.index(block.file(), offset, gathered.array(), 0, stop, gathered.length())
                && rows.fault() == null
                && rows.count() == count;
    }

    private void feedRuns(RowSet wanted, Rows from, boolean onlyWanted, RowFeeder feeder) {
        long first = firstRow();
        long end = first + rowCount();
        int fed = 0;
        for (long start = wanted.nextIn(first, end); start < end; ) {
            long stop = wanted.nextOut(start, end);
            int place = onlyWanted ? fed : (int) (start - first);
            int length = (int) (stop - start);
            feeder.add(from, place, place + length, start - place);
            fed += length;
            start = wanted.nextIn(stop, end);
        }
    }

    /** Copies the rows that are in a set, or else those that are not, and returns how many. It needs {@link #hasOffsets}. */
    public int copyRuns(RowSet set, boolean members, Bytes out) {
        byte[] bytes = bytes();
        int[] starts = offsets();
        long first = firstRow();
        long end = first + rowCount();
        int copied = 0;
        for (long start = set.next(first, end, members); start < end; ) {
            long stop = set.next(start, end, !members);
            out.add(bytes, starts[(int) (start - first)], starts[(int) (stop - first)]);
            copied += (int) (stop - start);
            start = set.next(stop, end, members);
        }
        return copied;
    }

    /** Whether it is known where the rows are, without indexing them again. */
    public boolean hasOffsets() {
        return blocks.get(selected).rowLengths() != null;
    }

    /** Where each row starts in {@link #bytes}, and then where the last one ends. */
    private int[] offsets() {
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
