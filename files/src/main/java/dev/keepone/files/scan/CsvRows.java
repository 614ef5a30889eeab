package dev.keepone.files.scan;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.Wording;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Words;
import java.util.Arrays;
import java.util.List;

/** The rows of a block of delimited text. */
public final class CsvRows extends Rows {
    private final CsvMarks marks = new CsvMarks();
    private final Cell probe = new Cell(List.of());
    private Layout layout = Layout.unknown(Dialect.COMMAS);
    private int[] cellOfColumn = layout.cellOfColumn();

    @Override
    boolean scan(TextFile file, int from, int stop, int limit, boolean endOfFile) {
        layout = file.layout();
        cellOfColumn = layout.cellOfColumn();
        marks.find(bytes, from, limit, layout.dialect());
        if (endOfFile && !marks.endsInsideQuotes && limit > from && !LineEnds.isLineEnd(bytes[limit - 1])) {
            marks.addLineEnd(limit);
        }
        int badQuote = firstBadQuote(limit);
        if (listRows(stop, Math.min(badQuote, endOfFile ? Integer.MAX_VALUE : limit - LineEnds.LONGEST), limit)) {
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
    private boolean listRows(int stop, int barrier, int limit) {
        int[] positions = marks.positions;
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
            if ((cells == width && (width > 1 || (lineEnd > end && (bytes[end] & 0xff) > ' ')))
                    || isRow(first, cells)) {
                addRow(end, next, first, cells);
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

    /** Judges a line that is empty, or has more or fewer cells than the header. */
    private boolean isRow(int first, int cells) {
        if (cells == 1
                && (isBlank(end, marks.positions[first]) || Footers.isFooter(bytes, end, marks.positions[first]))) {
            blankLines++;
            return false;
        }
        int width = cellOfColumn.length;
        if (cells < width) {
            if (layout.rowsStart() == 0) {
                refuseEscapedLineEnd(marks.positions[first + cells - 1]);
            }
            shortRows++;
        }
        for (int index = width; width > 0 && index < cells; index++) {
            unquote(first + index, probe);
            if (!isBlank(probe)) {
                throw faultAt(
                        end,
                        "the row has " + cells + " cells for " + Wording.count(width, "column")
                                + "; the first extra one is "
                                + quote(probe.text()) + ". A cell that holds a "
                                + layout.dialect().typed()
                                + " must start with a quote, and double any inside it. Otherwise, give every column a name"
                                + ", or name the separator with -d or the header with"
                                + " --header-line.");
            }
        }
        return true;
    }

    /** MySQL writes no header, and a row that it breaks in this way leaves a short row before the break, or after it. */
    private void refuseEscapedLineEnd(int lineEnd) {
        if ((bytes[lineEnd - 1] == '\\' && bytes[lineEnd] == '\n')
                || (end > 1 && bytes[end - 2] == '\\' && bytes[end - 1] == '\n')) {
            throw faultAt(
                    end,
                    "the row is short, and a backslash ends this line or the one before, which is how MySQL's INTO OUTFILE writes a line break in a cell. Export with mysql --batch, or with ENCLOSED BY '\"' ESCAPED BY '\"'.");
        }
    }

    private boolean isBlank(int from, int to) {
        probe.set(bytes, from, to);
        return isBlank(probe);
    }

    static boolean isBlank(Cell cell) {
        for (int at = cell.from(); at < cell.to(); at++) {
            if (cell.bytes()[at] != ' ' && cell.bytes()[at] != '\t') {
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
            if (holdsMarks && !isBlank(after, next < marks.count ? marks.positions[next] : limit)) {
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
     * Lists where a column's cell starts and ends in each of some rows. A span that holds no quote is the cell's value.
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
        if (count != cellOfColumn.length || !layout.inTableOrder() || marks.hasQuotes) {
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

    /** Adds a cell to a buffer exactly as the file has it. */
    public void copy(int row, int column, Bytes out) {
        int index = cellOfColumn[column];
        if (index < cellCount(row)) {
            int mark = firstCell(row) + index;
            out.add(bytes, marks.positions[mark - 1] + 1, marks.positions[mark]);
        }
    }

    private void unquote(int mark, Cell cell) {
        int from = marks.positions[mark - 1] + 1;
        int to = marks.positions[mark];
        if (!marks.hasQuotes || bytes[from] != '"' || from == to) {
            cell.set(bytes, from, to);
        } else if (marks.simpleQuotes || Words.indexOf(bytes, from + 1, to, '"', '"') == to - 1) {
            cell.set(bytes, from + 1, to - 1);
        } else {
            unescape(from, to, cell);
        }
    }

    private void unescape(int from, int to, Cell cell) {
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
