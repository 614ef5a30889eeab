package dev.keepone.files.scan;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.Wording;
import dev.keepone.files.io.Words;
import java.util.List;

/**
 * Stops at a line of delimited text that would be read otherwise than it was meant, and says why. The line is the one
 * after the rows listed so far, and is given by its first mark and its number of cells.
 */
final class Misreadings {
    private final CsvRows rows;
    private final CsvMarks marks;
    private final Cell probe = new Cell(List.of());

    Misreadings(CsvRows rows, CsvMarks marks) {
        this.rows = rows;
        this.marks = marks;
    }

    void refuseExtraCells(Layout layout, int first, int cells) {
        int width = layout.cellOfColumn().length;
        if (marks.strayQuotes) {
            refuseLateQuote(first, cells);
        }
        for (int index = width; index < cells; index++) {
            rows.unquote(first + index, probe);
            if (!CsvRows.isBlank(probe)) {
                throw rows.faultAt(
                        rows.end,
                        "the row has " + cells + " cells for " + Wording.count(width, "column")
                                + "; the first extra one is "
                                + quote(probe.text()) + ". A cell that holds a "
                                + layout.dialect().typed()
                                + " must start with a quote, and double any inside it. Otherwise, give every column a name"
                                + ", or name the separator with -d or the header with"
                                + " --header-line.");
            }
        }
    }

    /** Where only blank cells are pushed past the last column, nothing else shows that a cell was cut in two. */
    private void refuseLateQuote(int first, int cells) {
        for (int mark = first; mark < first + cells - 1; mark++) {
            probe.set(rows.bytes, marks.positions[mark - 1] + 1, marks.positions[mark]);
            String cell = probe.text();
            if (cell.indexOf('"') != cell.lastIndexOf('"')) {
                continue;
            }
            if (cell.stripLeading().startsWith("=\"")) {
                throw rows.faultAt(
                        rows.end,
                        "an equals sign comes before the quote of " + quote(cell)
                                + ", so the quote is text and the row has too many cells. Remove the sign.");
            }
            if (cell.startsWith(" ") && cell.stripLeading().startsWith("\"")) {
                throw rows.faultAt(
                        rows.end,
                        "a space comes before the quote of " + quote(cell)
                                + ", so the quote is text and the row has too"
                                + " many cells. Remove the space. Or put one after each separator, in the header too, and"
                                + " give no -d.");
            }
        }
    }

    void refuseHeader(OddLines odd, int first, int cells) {
        if (odd.headerWidth() == 0 || cells < odd.headerWidth()) {
            return;
        }
        for (int index = 0; index < odd.headerWidth(); index++) {
            rows.unquote(first + index, probe);
            if (!odd.isName(index, probe)) {
                return;
            }
        }
        throw rows.faultAt(
                rows.end,
                "the header is repeated, as when files are joined. Remove it here, or name the files one by one."
                        + LayoutFinder.AS_IT_IS);
    }

    /** MySQL writes no header, and a row that it breaks in this way leaves a short row before the break, or after it. */
    void refuseEscapedLineEnd(int lineEnd) {
        if ((rows.bytes[lineEnd - 1] == '\\' && rows.bytes[lineEnd] == '\n')
                || (rows.end > 1 && rows.bytes[rows.end - 2] == '\\' && rows.bytes[rows.end - 1] == '\n')) {
            throw rows.faultAt(
                    rows.end,
                    "the row is short, and a backslash ends this line or the one before, which is how MySQL's INTO OUTFILE writes a line break in a cell. Export with mysql --batch, or with ENCLOSED BY '\"' ESCAPED BY '\"'.");
        }
    }

    /** Looks at all the rows, with a cell that knows the null markers. */
    void refuseEscapes(Cell cell) {
        for (int row = 0; row < rows.count; row++) {
            for (int mark = rows.firstCell(row); mark < rows.firstCell(row) + rows.cellCount(row); mark++) {
                int from = marks.positions[mark - 1] + 1;
                int to = marks.positions[mark];
                cell.set(rows.bytes, from, to);
                // Neither program quotes a cell.
                if (Words.indexOf(rows.bytes, from, to, '\\', '\\') < to
                        && rows.bytes[from] != '"'
                        && !cell.isNull()
                        && Escapes.mayBeIn(cell.text())) {
                    throw rows.faultAt(
                            rows.start(row),
                            quote(cell.text()) + " may hold an escape, as COPY and mysql --batch write them. Give"
                                    + " --escapes backslash to decode them, or --escapes none if a backslash is text.");
                }
            }
        }
    }
}
