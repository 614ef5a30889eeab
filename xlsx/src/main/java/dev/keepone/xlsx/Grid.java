package dev.keepone.xlsx;

import dev.keepone.core.KeeponeException;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Progress;
import dev.keepone.files.io.Sheet;
import dev.keepone.files.scan.TextFile;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Writes cells as CSV while they come. How wide the sheet is and which cells are merged is known only at its end, so the
 * text is that of the usual sheet, which starts in column A with its widest row, and any other is cut again.
 */
final class Grid {
    static final int MOST_COLUMNS = 16_384;

    private static final int ROWS_BETWEEN_REPORTS = 4096;

    private final Spool spool;
    private final Bytes out;
    private final Progress progress;
    private final int[] lastRows = new int[MOST_COLUMNS];
    private final BitSet decimals = new BitSet();
    private final List<CsvSheet.Merge> merges = new ArrayList<>();
    private int width;
    private boolean ragged;
    private int filledRows;
    private int linesEnded;

    private int row;
    private int rowStart;
    private int commas;
    private int cellsUsed;
    private int cellStart;

    Grid(Spool spool, Progress progress) {
        this.spool = spool;
        this.progress = progress;
        out = spool.pending();
    }

    void startRow(int number) {
        row = number;
        rowStart = out.length();
        commas = 0;
        cellsUsed = 0;
    }

    /** Returns where to add the cell's text. */
    Bytes startCell(int column) {
        // Empty rows are written only now, since those below the table are many and mean nothing.
        for (; linesEnded < row - 1; linesEnded++) {
            out.add('\n');
            spool.flushIfFull();
            rowStart = out.length();
        }
        for (; commas < column; commas++) {
            out.add(',');
        }
        cellStart = out.length();
        return out;
    }

    void endCell() {
        if (out.length() > cellStart) {
            lastRows[commas] = row;
            cellsUsed = commas + 1;
        }
        if (out.length() - rowStart > TextFile.LONGEST_ROW) {
            throw new KeeponeException(
                    spool.workbookName() + ", row " + row + ": the row is longer than the limit of 64 MiB.");
        }
    }

    void noteDecimals(int column) {
        decimals.set(column);
    }

    void endRow(Unpacked content) {
        if (cellsUsed == 0) {
            out.setLength(rowStart);
            return;
        }
        ragged |= filledRows++ > 0 && cellsUsed > width;
        width = Math.max(width, cellsUsed);
        // Cells that turned out empty may have left commas past the width.
        out.setLength(out.length() - Math.max(0, commas - (width - 1)));
        startCell(width - 1).add('\n');
        linesEnded++;
        spool.flushIfFull();
        if (filledRows % ROWS_BETWEEN_REPORTS == 0) {
            spool.expect((long) filledRows * width);
            progress.report("Loading", content.position(), content.size());
        }
    }

    void merge(CsvSheet.Merge merge) {
        merges.add(merge);
    }

    Sheet finish() {
        spool.expect((long) filledRows * width);
        CsvSheet written = new CsvSheet(spool, spool.flush(), 0, width, lastRows, decimals);
        return ragged || !merges.isEmpty() ? written.cut(1, merges) : written.from(1);
    }
}
