package dev.keepone.files.scan;

import dev.keepone.core.Columns;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/** The first lines of a file cut by one separator, and which of them is the header on that reading. */
final class HeaderSample {
    private static final int ENOUGH_LINES = 60;
    private static final int FIRST_READ = 1 << 13;
    private static final int LARGEST_READ = 1 << 19;

    private final Dialect dialect;
    private final List<Line> lines = new ArrayList<>();
    private final CsvRows rows = new CsvRows();
    private int header;
    private boolean headerInDoubt;

    /**
     * A line that is not blank.
     *
     * @param filled how many cells hold something
     * @param used how many cells there are up to the last that holds something
     * @param afterGap whether a blank line comes before it
     */
    record Line(long start, long end, List<String> cells, int filled, int used, boolean afterGap) {}

    HeaderSample(TextFile file, long from) {
        dialect = file.layout().dialect();
        int size = FIRST_READ;
        do {
            file.index(rows, from, from + size);
            size *= 8;
        } while (rows.fault() == null
                && from + rows.end() < file.source().size()
                && ((rows.count() < ENOUGH_LINES && size <= LARGEST_READ)
                        || (rows.count() == 0 && size <= TextFile.LONGEST_ROW)));
        Cell cell = new Cell(List.of());
        for (int row = 0; row < Math.min(rows.count(), ENOUGH_LINES); row++) {
            lines.add(line(row, from, cell));
        }
    }

    private Line line(int row, long offset, Cell cell) {
        List<String> cells = new ArrayList<>();
        int filled = 0;
        int used = 0;
        // One more than the limit is enough to refuse a header.
        for (int index = 0; index < Math.min(rows.cellCount(row), Table.MOST_COLUMNS + 1); index++) {
            rows.readAt(row, index, cell);
            cells.add(cell.text());
            if (!CsvRows.isBlank(cell)) {
                filled++;
                used = index + 1;
            }
        }
        boolean afterGap = row > 0 && (rows.start(row) > rows.end(row - 1) || lines.get(row - 1).filled == 0);
        return new Line(offset + rows.start(row), offset + rows.end(row), cells, filled, used, afterGap);
    }

    Dialect dialect() {
        return dialect;
    }

    boolean isEmpty() {
        return lines.isEmpty();
    }

    void throwAnyFault() {
        Fault fault = rows.fault();
        if (fault != null) {
            throw fault;
        }
    }

    Line header() {
        return lines.get(header);
    }

    boolean headerInDoubt() {
        return headerInDoubt;
    }

    int titleCount() {
        return header;
    }

    /** Takes the first line that has the wanted names for the header, or else the first that is not a title. */
    void skipTitles(List<String> wanted) {
        for (int index = 0; !wanted.isEmpty() && index < lines.size(); index++) {
            Line line = lines.get(index);
            // A title can repeat a column's name, so a lone name yields to a fuller line that has it too.
            boolean found = header > 0 || namesIn(lines.get(0), wanted) == wanted.size();
            if (namesIn(line, wanted) == wanted.size() && (!found || header().filled == 1) && onlyTitlesAbove(index)) {
                header = line.filled > 1 || !found ? index : header;
            }
        }
        if (wanted.isEmpty() || namesIn(header(), wanted) < wanted.size()) {
            skipTitlesByShape();
        }
    }

    int namesInHeader(List<String> wanted) {
        return namesIn(header(), wanted);
    }

    private static int namesIn(Line line, List<String> wanted) {
        Columns columns = new Columns("", line.cells);
        int found = 0;
        for (String name : wanted) {
            found += columns.matches(name).isEmpty() ? 0 : 1;
        }
        return found;
    }

    private boolean onlyTitlesAbove(int index) {
        Line candidate = lines.get(index);
        for (Line above : lines.subList(0, index)) {
            boolean narrower = above.cells.size() < candidate.used || 2 * above.filled <= candidate.filled;
            if (!narrower && !(candidate.afterGap && !hasGapBelow(index) && above.filled <= candidate.filled)) {
                return false;
            }
        }
        return true;
    }

    private boolean hasGapBelow(int index) {
        return index + 1 < lines.size() && lines.get(index + 1).afterGap;
    }

    private void skipTitlesByShape() {
        int width = usualWidth();
        int index = 0;
        while (index < lines.size() && isTitleShaped(lines.get(index), width)) {
            index++;
        }
        if (index == 0 || index == lines.size()) {
            return;
        }
        Line candidate = lines.get(index);
        Line first = lines.get(0);
        if (first.filled == 0 && lines.get(index - 1).filled == 0 && candidate.afterGap && holdsNames(candidate)) {
            header = index;
        } else if (holdsNames(candidate)) {
            boolean plainTitle = first.used == 1 && (first.cells.size() > 1 || !isProse(candidate, first));
            boolean gap = candidate.afterGap && !hasGapBelow(index);
            boolean sure = plainTitle || gap || first.cells.get(0).startsWith("#") || hasNumbersBelow(index);
            // Otherwise a line of several cells is a header that has unnamed columns, or too few.
            if (sure || first.used == 1) {
                header = index;
                headerInDoubt = !sure;
            }
        }
    }

    private static boolean isTitleShaped(Line line, int width) {
        return line.filled == 0 || line.cells.size() < width || (width > 1 && 2 * line.filled <= width);
    }

    /** Whether a line under a one-cell line may be a single value, such as {@code Smith, Jo} or {@code red|blue}. */
    private boolean isProse(Line line, Line above) {
        boolean list = dialect.separator() == '|' || dialect.separator() == ';';
        return (line.cells.size() > 1 && line.cells.get(1).startsWith(" "))
                || (list && !above.cells.get(0).contains(" "));
    }

    private static boolean holdsNames(Line line) {
        HashSet<String> seen = new HashSet<>();
        for (int index = 0; index < line.used; index++) {
            String cell = line.cells.get(index).strip();
            boolean year = index > 0 && cell.matches("(19|20)\\d\\d");
            if (!seen.add(cell) || (isNumeric(cell) && !year)) {
                return false;
            }
        }
        return true;
    }

    private boolean hasNumbersBelow(int index) {
        for (int column = 0; column < lines.get(index).used; column++) {
            boolean numbers = index + 1 < lines.size();
            for (Line below : lines.subList(index + 1, lines.size())) {
                numbers &= column < below.cells.size() && isNumeric(below.cells.get(column));
            }
            if (numbers && !isNumeric(lines.get(index).cells.get(column))) {
                return true;
            }
        }
        return false;
    }

    /** Loosely: numbers, dates and times. */
    private static boolean isNumeric(String cell) {
        return cell.strip().matches("[-+]?\\d[-+\\d.,:/ TZ]*");
    }

    /** The commonest number of used cells, the greatest if several are as common. */
    int usualWidth() {
        Map<Integer, Integer> counts = new HashMap<>();
        int width = 0;
        int most = 0;
        for (Line line : lines) {
            int count = counts.getOrDefault(line.used, 0) + 1;
            counts.put(line.used, count);
            if (line.used > 0 && (count > most || (count == most && line.used > width))) {
                most = count;
                width = line.used;
            }
        }
        return width;
    }

    /** The share of the lines below the header that have just its cells. */
    double fit() {
        int width = header().cells.size();
        int judged = rows.fault() == null ? 0 : 1;
        int fitting = 0;
        for (Line line : lines.subList(header + 1, lines.size())) {
            judged++;
            fitting += line.cells.size() >= header().used && line.used <= width ? 1 : 0;
        }
        return judged == 0 ? 1 : (double) fitting / judged;
    }
}
