package dev.keepone.files.scan;

import static dev.keepone.core.Wording.quote;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Words;
import java.util.Arrays;
import java.util.List;

/** The rows of a block of delimited text. */
public final class CsvRows extends Rows {
    private final CsvMarks marks = new CsvMarks();
    private final Cell probe = new Cell(List.of());
    private final Misreadings misreadings = new Misreadings(this, marks);
    private Layout layout = Layout.unknown(Dialect.COMMAS);
    private int[] cellOfColumn = layout.cellOfColumn();
    private long rowsStart;

    /** Whether no cell of the block needs more than unquoting. */
    private boolean plainCells;

    /** Whether only footers and blank lines are left in the file. */
    private boolean inFooter;

    @Override
    boolean scan(TextFile file, int from, int stop, int limit, boolean endOfFile) {
        layout = file.layout();
        cellOfColumn = layout.cellOfColumn();
        marks.find(bytes, from, limit, layout.dialect());
        rowsStart = file.origin() + layout.rowsStart();
        plainCells = !(marks.strayQuotes
                || layout.dialect().spaced()
                || layout.dialect().escaped());
        inFooter = false;
        if (endOfFile && !marks.endsInsideQuotes && limit > from && !LineEnds.isLineEnd(bytes[limit - 1])) {
            marks.addLineEnd(limit);
        }
        int badQuote = firstBadQuote(limit);
        if (listRows(
                stop, Math.min(badQuote, endOfFile ? Integer.MAX_VALUE : limit - LineEnds.LONGEST), limit, endOfFile)) {
            return true;
        }
        if (badQuote < limit - LineEnds.LONGEST || (endOfFile && badQuote < limit)) {
            throw faultAt(
                    badQuote,
                    "a quote opens a cell here, and more text follows the quote that closes it. Double any quote"
                            + " inside a quoted cell, or give --no-quotes if quotes are plain text in this file.");
        }
        if (endOfFile && marks.endsInsideQuotes) {
            throw faultAt(
                    marks.positions[marks.count - 1] + 1,
                    "a quote opens a cell here and never closes. Close it, or give --no-quotes if quotes are plain"
                            + " text in this file.");
        }
        return endOfFile;
    }

    /** Lists rows until one passes the stop, and returns true, or ends at or after the barrier. */
    private boolean listRows(int stop, int barrier, int limit, boolean endOfFile) {
        int[] positions = marks.positions;
        OddLines odd = layout.signs().oddLines();
        int width = cellOfColumn.length;
        int first = 1;
        for (int index = 0; index < marks.lineEndCount; ) {
            int last = marks.lineEnds[index];
            int lineEnd = positions[last];
            if (lineEnd >= barrier) {
                return false;
            }
            int next = LineEnds.skip(bytes, lineEnd, limit);
            int cells = last - first + 1;
            if (cells == width && !odd.mayBe(bytes[end], lineEnd - end)) {
                addRow(end, next, first, cells);
            } else if (cells == 1 && Footers.isFooter(bytes, end, lineEnd)) {
                if (!confirmFooter(lineEnd, limit, endOfFile)) {
                    return false;
                }
                blankLines++;
            } else if (isRow(first, cells)) {
                addRow(end, next, first, cells);
            } else {
                blankLines++;
            }
            int lineEndMarks = Math.max(1, next - lineEnd);
            index += lineEndMarks;
            first = last + lineEndMarks;
            end = next;
            if (next > stop) {
                return true;
            }
        }
        return false;
    }

    /** Among rows, a footer may be a short row. Returns false if the window ends before that is known. */
    private boolean confirmFooter(int lineEnd, int limit, boolean endOfFile) {
        if (inFooter || cellOfColumn.length == 0) {
            return true;
        }
        int other = Footers.skip(bytes, lineEnd, limit);
        if (!endOfFile && LineEnds.find(bytes, other, limit) == limit) {
            return false;
        }
        if (other < limit) {
            probe.set(bytes, end, lineEnd);
            throw faultAt(
                    end,
                    quote(probe.text()) + " may be a database client's footer or a code fence, or a short row, since"
                            + " more lines follow. Remove it, or put it in quotes if it is a row.");
        }
        inFooter = true;
        return true;
    }

    /** Judges a line that may be odd, or has more or fewer cells than the header. */
    private boolean isRow(int first, int cells) {
        int lineEnd = marks.positions[first + cells - 1];
        if (cells == 1 && isBlank(bytes, end, lineEnd)) {
            return false;
        }
        if (position(end) < rowsStart) {
            return true;
        }
        if (hasOnlySeparators(first, cells)) {
            if (layout.signs().oddLines().skipsEmptyRows()) {
                return false;
            }
            emptyRows++;
            return true;
        }
        misreadings.refuseHeader(layout.signs().oddLines(), first, cells);
        int width = cellOfColumn.length;
        if (cells < width) {
            if (layout.rowsStart() == 0) {
                misreadings.refuseEscapedLineEnd(lineEnd);
            }
            shortRows++;
        }
        if (width > 0 && cells > width) {
            misreadings.refuseExtraCells(layout, first, cells);
        }
        return true;
    }

    private boolean hasOnlySeparators(int first, int cells) {
        for (int mark = first; mark < first + cells; mark++) {
            if (cellStart(mark) < marks.positions[mark]) {
                return false;
            }
        }
        return true;
    }

    static boolean isBlank(Cell cell) {
        return isBlank(cell.bytes(), cell.from(), cell.to());
    }

    static boolean isBlank(byte[] bytes, int from, int to) {
        for (int at = from; at < to; at++) {
            if (bytes[at] != ' ' && bytes[at] != '\t') {
                return false;
            }
        }
        return true;
    }

    /**
     * The start of the first cell like {@code "a,b"c}, which may be an unclosed quote that swallowed cells or rows.
     * {@code "Big" Joe} ends at the same place on any reading, so it is taken as it is written.
     */
    private int firstBadQuote(int limit) {
        for (int index = 0; index < marks.afterQuoteCount; index++) {
            int after = marks.afterQuotes[index];
            int next = -Arrays.binarySearch(marks.positions, 0, marks.count, after) - 1;
            int start = marks.positions[next - 1] + 1;
            int separator = layout.dialect().separator();
            boolean holdsMarks = LineEnds.find(bytes, start, after) < after
                    || Words.indexOf(bytes, start, after, separator, separator) < after;
            if (holdsMarks && !isBlank(bytes, after, next < marks.count ? marks.positions[next] : limit)) {
                return start;
            }
        }
        return Integer.MAX_VALUE;
    }

    @Override
    public int lines() {
        return marks.quotesLineEnds ? UNCOUNTED : super.lines();
    }

    @Override
    public void read(int row, int column, Cell cell) {
        readAt(row, cellOfColumn[column], cell);
    }

    /**
     * Lists where a column's cell starts and ends in each of some rows. A span that holds no quote or backslash, and
     * starts with no space, is the cell's value.
     */
    public void spans(int column, int first, int count, int[] spans) {
        int index = cellOfColumn[column];
        int[] positions = marks.positions;
        for (int row = 0; row < count; row++) {
            int mark = firstCell(first + row) + index;
            boolean present = index < cellCount(first + row);
            spans[2 * row] = present ? positions[mark - 1] + 1 : 0;
            spans[2 * row + 1] = present ? positions[mark] : 0;
        }
        for (int span = 0; marks.hasQuotes && span < 2 * count; span += 2) {
            if (spans[span] < spans[span + 1] && bytes[spans[span]] == '"') {
                spans[span]++;
                spans[span + 1]--;
            }
        }
    }

    /** Fills a cell by its place in the row. */
    void readAt(int row, int index, Cell cell) {
        if (index < cellCount(row)) {
            unquote(firstCell(row) + index, cell);
        } else {
            cell.set(bytes, 0, 0);
        }
    }

    /**
     * Adds each of a row's cells after a byte that gives its length, in one copy: the separators become the lengths.
     *
     * @return false, having added nothing, unless the row has just the table's columns, unquoted and shorter than the
     *     limit
     */
    public boolean copyWithLengths(int row, int limit, Bytes out) {
        int count = cellCount(row);
        if (count != cellOfColumn.length || !layout.inTableOrder() || marks.hasQuotes || !plainCells) {
            return false;
        }
        int[] positions = marks.positions;
        int first = firstCell(row) - 1;
        int size = positions[first + count] - positions[first];
        byte[] target = out.room(size);
        int shift = out.length() - positions[first];
        System.arraycopy(bytes, positions[first] + 1, target, out.length() + 1, size - 1);
        int overflow = 0;
        for (int mark = first; mark < first + count; mark++) {
            int length = positions[mark + 1] - positions[mark] - 1;
            target[positions[mark] + shift] = (byte) length;
            overflow |= limit - 1 - length;
        }
        out.setLength(out.length() + (overflow < 0 ? 0 : size));
        return overflow >= 0;
    }

    /** Adds a cell to a buffer as the file has it, quotes included. */
    public void copy(int row, int column, Bytes out) {
        int index = cellOfColumn[column];
        if (index < cellCount(row)) {
            int mark = firstCell(row) + index;
            out.add(bytes, cellStart(mark), marks.positions[mark]);
        }
    }

    private int cellStart(int mark) {
        int from = marks.positions[mark - 1] + 1;
        while (layout.dialect().spaced() && from < marks.positions[mark] && bytes[from] == ' ') {
            from++;
        }
        return from;
    }

    /** Whether a row has a separator with more to follow, and a space after each. */
    boolean isSpaced(int row) {
        boolean any = false;
        for (int mark = firstCell(row) + 1; mark < firstCell(row) + cellCount(row); mark++) {
            int from = marks.positions[mark - 1] + 1;
            if (from < marks.positions[mark]) {
                if (bytes[from] != ' ') {
                    return false;
                }
                any = true;
            }
        }
        return any;
    }

    @Override
    public void refuseEscapes(Cell cell) {
        if (layout.signs().doubtsEscapes() && count > 0 && Words.indexOf(bytes, start(0), end, '\\', '\\') < end) {
            misreadings.refuseEscapes(cell);
        }
    }

    void unquote(int mark, Cell cell) {
        if (plainCells) {
            unquote(marks.positions[mark - 1] + 1, marks.positions[mark], cell);
        } else {
            decode(cellStart(mark), marks.positions[mark], cell);
        }
    }

    private void decode(int from, int to, Cell cell) {
        if (layout.dialect().escaped()) {
            Escapes.decode(bytes, from, to, cell);
        } else if (marks.strayQuotes
                && to - from > 2
                && bytes[from] == '='
                && bytes[from + 1] == '"'
                && Words.indexOf(bytes, from + 2, to, '"', '"') == to - 1) {
            // Exports write ="007" so that Excel keeps the zeros. To mean those very characters, CSV would quote them.
            cell.set(bytes, from + 2, to - 1);
        } else {
            unquote(from, to, cell);
        }
    }

    private void unquote(int from, int to, Cell cell) {
        if (!marks.hasQuotes || bytes[from] != '"' || from == to) {
            cell.set(bytes, from, to);
        } else if (marks.simpleQuotes || Words.indexOf(bytes, from + 1, to, '"', '"') == to - 1) {
            cell.set(bytes, from + 1, to - 1);
        } else {
            undouble(from, to, cell);
        }
    }

    private void undouble(int from, int to, Cell cell) {
        Bytes value = cell.buffer();
        int at = from + 1;
        int quote = Words.indexOf(bytes, at, to, '"', '"');
        while (quote + 1 < to && bytes[quote + 1] == '"') {
            value.add(bytes, at, quote + 1);
            at = quote + 2;
            quote = Words.indexOf(bytes, at, to, '"', '"');
        }
        value.add(bytes, at, quote);
        cell.set(bytes, quote + 1, to);
        if (isBlank(cell)) {
            cell.setToBuffer();
        } else {
            cell.set(bytes, from, to);
        }
    }
}
