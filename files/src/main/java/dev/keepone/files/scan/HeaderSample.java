package dev.keepone.files.scan;

import dev.keepone.core.Columns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;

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

    Line top() {
        return lines.get(0);
    }

    List<Line> below() {
        return lines.subList(header + 1, lines.size());
    }

    /** Whether the header and most lines under it have a space after each separator. */
    boolean isSpaced() {
        int lead = 0;
        for (int line = header + 1; line < lines.size(); line++) {
            lead += lines.get(line).used < 2 ? 0 : rows.isSpaced(line) ? 1 : -1;
        }
        return rows.isSpaced(header) && lead >= 0;
    }

    /** Whether any line has a space after each separator. */
    boolean hasSpacedLine() {
        for (int line = 0; line < lines.size(); line++) {
            if (rows.isSpaced(line)) {
                return true;
            }
        }
        return false;
    }

    /** Takes the header for one of the lines to look out for. */
    OddLines watchingHeader(boolean skipsEmptyRows) {
        List<byte[]> names = new ArrayList<>();
        Cell cell = new Cell(List.of());
        for (int index = 0; index < rows.cellCount(header); index++) {
            rows.readAt(header, index, cell);
            names.add(Arrays.copyOfRange(cell.bytes(), cell.from(), cell.to()));
        }
        return new OddLines(dialect, names.size(), skipsEmptyRows, names, rows.contentEnd(header) - rows.start(header));
    }

    boolean headerInDoubt() {
        return headerInDoubt;
    }

    int titleCount() {
        return header;
    }

    /** Takes the first line that has the wanted names for the header, or else the first that is not a title. */
    void skipTitles(List<String> wanted) {
        boolean found = false;
        for (int index = 0; !wanted.isEmpty() && index < lines.size(); index++) {
            if (namesIn(lines.get(index), wanted) == wanted.size()
                    && (found ? outdoesHeader(index) : onlyTitlesAbove(index))) {
                header = index;
                found = true;
            }
        }
        if (!found) {
            skipTitlesByShape();
        }
    }

    /** A title can repeat a column's name, so it yields to a fuller line that has the name too. */
    private boolean outdoesHeader(int index) {
        return lines.get(index).filled > header().filled
                && onlyTitlesAbove(index)
                && (header().filled == 1 || hasNumbersBelow(index));
    }

    int namesInHeader(List<String> wanted) {
        return namesIn(header(), wanted);
    }

    /** A line that has all the names, though it was not taken for the header. */
    Optional<Line> otherLineWith(List<String> wanted) {
        return namesInHeader(wanted) == wanted.size()
                ? Optional.empty()
                : lines.stream()
                        .filter(line -> namesIn(line, wanted) == wanted.size())
                        .findFirst();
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
            if (!narrower && (above.filled > candidate.filled || !standsOut(index))) {
                return false;
            }
        }
        return true;
    }

    /** Whether a line shows that a table starts there: by a blank line above it only, or by naming numbers. */
    private boolean standsOut(int index) {
        boolean gapBelow = index + 1 < lines.size() && lines.get(index + 1).afterGap;
        return (lines.get(index).afterGap && !gapBelow) || hasNumbersBelow(index);
    }

    /** To skip a header would lose it and a row, so what could be one is skipped only on good evidence. */
    private void skipTitlesByShape() {
        int width = usualWidth();
        int index = 0;
        int margin = margin(width);
        while (index < lines.size() && isTitleShaped(lines.get(index), width, margin)) {
            index++;
        }
        if (index == 0 || index == lines.size() || !holdsNames(lines.get(index))) {
            return;
        }
        Line first = lines.get(0);
        boolean marked = first.filled == 0 || first.cells.get(0).matches("(?s)#.*|sep=.?");
        boolean headerWithUnnamedColumns = first.filled > 1 && first.cells.size() >= width && holdsNames(first);
        boolean sure = marked || (standsOut(index) && (lines.get(index).afterGap || !headerWithUnnamedColumns));
        // With nothing against it, a first line of several cells is a header that has unnamed columns, or too few.
        if (sure || first.used == 1 || standsOut(index)) {
            header = index;
            headerInDoubt = !sure;
        }
    }

    /** How many columns are empty to the left of the table. The first line may be a title that fills them. */
    private int margin(int width) {
        int margin = width;
        boolean first = true;
        for (Line line : lines) {
            for (int index = 0; !first && line.used == width && index < margin; index++) {
                margin = line.cells.get(index).isBlank() ? margin : index;
            }
            first &= line.filled == 0;
        }
        return margin == width ? 0 : margin;
    }

    private static boolean isTitleShaped(Line line, int width, int margin) {
        return line.filled == 0
                || line.cells.size() < width
                || (width > margin + 1 && 2 * line.filled <= width - margin)
                || (margin > 0 && !line.cells.subList(0, margin).stream().allMatch(String::isBlank))
                || (line.used < width && !holdsNames(line));
    }

    private static boolean holdsNames(Line line) {
        HashSet<String> seen = new HashSet<>();
        for (int index = 0; index < line.used; index++) {
            String cell = line.cells.get(index).strip();
            boolean year = index > 0 && isYear(cell);
            // A table may start some columns from the left.
            boolean margin = cell.isEmpty() && seen.isEmpty();
            if ((!margin && !seen.add(cell)) || (isNumeric(cell) && !year)) {
                return false;
            }
        }
        return true;
    }

    private boolean hasNumbersBelow(int index) {
        for (int column = 0; column < lines.get(index).used; column++) {
            int numbers = 0;
            int others = 0;
            for (Line below : lines.subList(index + 1, lines.size())) {
                String cell = column < below.cells.size() ? below.cells.get(column) : "";
                if (isNumeric(cell)) {
                    numbers++;
                } else if (!cell.isBlank()) {
                    others++;
                }
            }
            // A footer, or a marker such as NA, does not make a column text.
            if (numbers > 2 * others && !isNumeric(lines.get(index).cells.get(column))) {
                return true;
            }
        }
        return false;
    }

    /** Loosely: numbers, dates and times. */
    static boolean isNumeric(String cell) {
        String text = cell.strip();
        int first = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
        for (int at = first; at < text.length(); at++) {
            char next = text.charAt(at);
            if ((next < '0' || next > '9') && (at == first || "-+.,:/ TZ".indexOf(next) < 0)) {
                return false;
            }
        }
        return text.length() > first;
    }

    static boolean isYear(String cell) {
        return cell.length() == 4 && cell.matches("(19|20)\\d\\d");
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
