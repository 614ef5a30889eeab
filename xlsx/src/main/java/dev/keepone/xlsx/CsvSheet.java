package dev.keepone.xlsx;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Sheet;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;

/** The text of a sheet's columns from {@code left} to before {@code right}. */
final class CsvSheet implements Sheet {
    private static final int BLOCK_SIZE = 1 << 17;

    private final Spool text;
    private final long size;
    private final int left;
    private final int right;

    /** For each column of the sheet, the last row that has a value in it, or 0. */
    private final int[] lastRows;

    private final BitSet decimals;

    /** The first column of a merged cell that spans rows. */
    record Merge(int column, int top, int bottom) {}

    CsvSheet(Spool text, long size, int left, int right, int[] lastRows, BitSet decimals) {
        this.text = text;
        this.size = size;
        this.left = left;
        this.right = right;
        this.lastRows = lastRows;
        this.decimals = decimals;
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public void read(long position, byte[] into, int offset, int length) {
        text.read(position, into, offset, length);
    }

    @Override
    public boolean hasDecimals(int column) {
        return decimals.get(left + column);
    }

    @Override
    public Sheet from(long row) {
        return left == right || (lastRows[left] >= row && lastRows[right - 1] >= row) ? this : cut(row, List.of());
    }

    /** Writes the rows from one on again, all as wide as the columns that they use. */
    CsvSheet cut(long firstRow, List<Merge> merges) {
        int from = left;
        int to = right;
        while (from < to && lastRows[from] < firstRow) {
            from++;
        }
        while (from < to && lastRows[to - 1] < firstRow) {
            to--;
        }
        Cutter cutter = new Cutter(firstRow, from, to, merges);
        byte[] block = new byte[BLOCK_SIZE];
        for (long position = 0; position < size; position += BLOCK_SIZE) {
            int length = (int) Math.min(BLOCK_SIZE, size - position);
            read(position, block, 0, length);
            cutter.add(block, length);
        }
        return new CsvSheet(cutter.spool, cutter.spool.flush(), from, to, lastRows, decimals);
    }

    private final class Cutter {
        private final Spool spool = text.another();
        private final Bytes out = spool.pending();
        private final long firstRow;
        private final int from;
        private final int to;
        private final Queue<Merge> merges;

        /** For each column, the latest merged cell in it, and its value. */
        private final Merge[] merged = new Merge[Grid.MOST_COLUMNS];

        private final byte[][] mergedValues = new byte[Grid.MOST_COLUMNS][];
        private final Bytes cell = new Bytes();
        private boolean quoted;
        private boolean blank = true;
        private int row;
        private int column;

        Cutter(long firstRow, int from, int to, List<Merge> merges) {
            this.firstRow = firstRow;
            this.from = from;
            this.to = to;
            this.merges = new ArrayDeque<>(
                    merges.stream().sorted(Comparator.comparingInt(Merge::top)).toList());
            startRow();
        }

        private void startRow() {
            row++;
            column = left;
            blank = true;
            while (!merges.isEmpty() && merges.element().top <= row) {
                Merge merge = merges.remove();
                merged[merge.column] = merge;
                mergedValues[merge.column] = new byte[0];
            }
        }

        void add(byte[] block, int length) {
            int start = 0;
            for (int at = 0; at < length; at++) {
                byte next = block[at];
                quoted ^= next == '"';
                if (!quoted && (next == ',' || next == '\n')) {
                    cell.add(block, start, at);
                    start = at + 1;
                    blank &= next == '\n' && cell.length() == 0;
                    if (next == ',') {
                        endCell();
                    } else {
                        endRow();
                    }
                }
            }
            cell.add(block, start, length);
        }

        /** A merged cell's value belongs to each row beside it. Without it, those rows could look like one key's. */
        private void endCell() {
            Merge merge = merged[column];
            if (merge != null && merge.top == row) {
                mergedValues[column] = cell.toArray();
            } else if (merge != null && merge.bottom >= row && cell.length() == 0) {
                cell.add(mergedValues[column]);
            }
            if (row >= firstRow && column >= from && column < to) {
                if (column > from) {
                    out.add(',');
                }
                out.add(cell.array(), 0, cell.length());
                spool.flushIfFull();
            }
            cell.clear();
            column++;
        }

        private void endRow() {
            while (!blank && column < right) {
                endCell();
            }
            out.add('\n');
            spool.flushIfFull();
            startRow();
        }
    }
}
