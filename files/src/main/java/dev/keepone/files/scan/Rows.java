package dev.keepone.files.scan;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Where the rows and cells of one block of text are. One thread reuses an instance for block after block. */
public abstract sealed class Rows permits CsvRows, JsonRows {
    public static final int UNCOUNTED = -1;

    private static final int FIRST_CAPACITY = 64;

    byte[] bytes = new byte[0];
    int count;
    int end;
    int blankLines;
    int shortRows;
    int emptyRows;

    /** For each row: its start, its end after the line end, its first cell's index and its number of cells. */
    private int[] rows = new int[4 * FIRST_CAPACITY];

    private long origin;
    private @Nullable Fault fault;

    /**
     * Finds the rows that start between {@code from}, which must start a line, and {@code stop} inclusive. It does not
     * throw for bad text, since {@code from} may be a guess; see {@link #fault}.
     *
     * @param offset the position in its file of the first byte of the window
     * @return false if the last of those rows does not end within the window, and the file goes on
     */
    public final boolean index(TextFile file, long offset, byte[] window, int from, int stop, int limit) {
        bytes = window;
        origin = file.origin() + offset;
        count = 0;
        end = from;
        blankLines = 0;
        shortRows = 0;
        emptyRows = 0;
        fault = null;
        try {
            return from > stop
                    || scan(
                            file,
                            from,
                            stop,
                            limit,
                            offset + limit >= file.source().size());
        } catch (Fault found) {
            fault = found;
            return true;
        }
    }

    abstract boolean scan(TextFile file, int from, int stop, int limit, boolean endOfFile);

    /** Fills a cell with a row's value in a column of the table. */
    public abstract void read(int row, int column, Cell cell);

    /** Stops at a cell that may hold {@link Escapes}, which only a file of the same form would keep. */
    public void refuseEscapes(Cell cell) {}

    final void addRow(int start, int end, int firstCell, int cellCount) {
        int at = 4 * count++;
        if (at == rows.length) {
            rows = Arrays.copyOf(rows, 2 * at);
        }
        rows[at] = start;
        rows[at + 1] = end;
        rows[at + 2] = firstCell;
        rows[at + 3] = cellCount;
    }

    final Fault faultAt(int at, String message) {
        return new Fault(origin + at, message);
    }

    final long position(int at) {
        return origin + at;
    }

    /** What stopped the indexing. The rows before it are sound. */
    public final @Nullable Fault fault() {
        return fault;
    }

    public final byte[] bytes() {
        return bytes;
    }

    public final int count() {
        return count;
    }

    /** Where the next block's rows start. */
    public final int end() {
        return end;
    }

    public final int blankLines() {
        return blankLines;
    }

    /** How many lines the rows and the blank lines take, or {@link #UNCOUNTED} if a cell may hold a line end. */
    public int lines() {
        return count + blankLines;
    }

    public final int shortRows() {
        return shortRows;
    }

    /** How many rows are only separators. */
    public final int emptyRows() {
        return emptyRows;
    }

    public final int start(int row) {
        return rows[4 * row];
    }

    /** The position after the row and its line end. */
    public final int end(int row) {
        return rows[4 * row + 1];
    }

    /** The position of the row's line end. */
    public final int contentEnd(int row) {
        int at = end(row);
        while (at > start(row) && LineEnds.isLineEnd(bytes[at - 1])) {
            at--;
        }
        return at;
    }

    /** The row's position among all the inputs laid end to end. */
    public final long positionOf(int row) {
        return origin + start(row);
    }

    final int firstCell(int row) {
        return rows[4 * row + 2];
    }

    /** How many cells, or JSON members, the row has. */
    public final int cellCount(int row) {
        return rows[4 * row + 3];
    }
}
