package dev.keepone.files.scan;

import dev.keepone.core.Columns;
import dev.keepone.core.Wording;
import dev.keepone.files.scan.HeaderSample.Line;
import java.util.BitSet;
import java.util.List;

/** What the lines from a header on show of the program that wrote them, and what would be misread for it. */
final class Opening {
    private static final int LONGEST_CODE = 5;

    private final long origin;
    private final char separator;
    private final Line top;
    private final Line header;
    private final List<Line> below;
    private final List<Line> rows;

    Opening(HeaderSample sample, long origin) {
        this.origin = origin;
        separator = sample.dialect().separator();
        top = sample.top();
        header = sample.header();
        below = sample.below();
        rows = isUnderlined() ? below.subList(1, below.size()) : below;
    }

    /** Whether the header has sqlcmd's dashes under it, as many as each name has letters. */
    boolean isUnderlined() {
        if (below.isEmpty() || below.get(0).cells().size() != header.cells().size()) {
            return false;
        }
        int longest = 0;
        for (int column = 0; column < header.cells().size(); column++) {
            String name = header.cells().get(column);
            if (!name.equals(name.strip()) || !below.get(0).cells().get(column).equals("-".repeat(name.length()))) {
                return false;
            }
            longest = Math.max(longest, name.length());
        }
        return longest > 1;
    }

    long rowsStart() {
        return isUnderlined() ? below.get(0).end() : header.end();
    }

    /** Cells that are padded to a width lose their own spaces and nulls, and long ones are cut or wrapped. */
    void refuseScreenTable() {
        if (!rows.isEmpty() && isMarkdownRule(rows.get(0))) {
            throw fault(
                    rows.get(0), "this line of dashes shows a Markdown table, whose cells are padded. Save it as CSV.");
        }
        if (top.cells().get(0).startsWith("-[ RECORD ")) {
            throw screenTable(top);
        }
        if (isRule(header)) {
            throw screenTable(header);
        }
        if (!rows.isEmpty() && isRule(rows.get(0))) {
            throw screenTable(rows.get(0));
        }
    }

    private Fault screenTable(Line rule) {
        return fault(
                rule,
                "this line of dashes shows a table that is laid out for the screen, with padded cells. Export it as"
                        + " CSV: psql --csv, mysql --batch, sqlite3 -csv -header, sqlcmd -s, -W, SET MARKUP CSV ON"
                        + " in SQL*Plus, or Export-Csv in PowerShell.");
    }

    private boolean isMarkdownRule(Line line) {
        if (separator != '|' || line.filled() == 0) {
            return false;
        }
        // A row can hold a dash for each missing value, but would not start with a bar.
        String text = String.join("|", line.cells());
        return (text.startsWith("|") || text.contains("---")) && text.matches("[-|: ]+");
    }

    private static boolean isRule(Line line) {
        String text = String.join(" ", line.cells());
        boolean dashes = text.contains("----") || text.contains("────");
        return dashes && text.matches("[-+|:\\s,;\\u2500-\\u257f]+");
    }

    /** R's write.table puts spaces between cells, and no name over the row names. */
    void refuseWriteTable() {
        String first = header.cells().get(0);
        if (first.contains("\" \"") && first.startsWith("\"") && header.cells().size() == 1) {
            throw fault(header, "spaces seem to separate the names, as in R's write.table. Give -d ' '.");
        }
        for (Line row : rows) {
            if (row.used() != header.cells().size() + 1
                    || !HeaderSample.isNumeric(row.cells().get(0))) {
                return;
            }
        }
        if (rows.size() > 1 && header.used() > 1) {
            throw fault(
                    header,
                    "the header has one cell fewer than every row, as when R's write.table writes row names. Write the"
                            + " file with row.names = FALSE, or add the missing name to the header.");
        }
    }

    /** Whether a backslash that starts no escape shows that the file has none. */
    boolean hasPlainBackslash() {
        for (Line row : rows) {
            for (String cell : row.cells()) {
                if (cell.indexOf('\\') >= 0 && !Escapes.mayBeIn(cell)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether a line that starts before a position has a cell with a text. */
    boolean hasBefore(long position, String text) {
        for (Line row : rows) {
            if (row.start() < position && row.cells().contains(text)) {
                return true;
            }
        }
        return false;
    }

    /** Database exports have no header unless asked, and their first row would escape the comparison. */
    void refuseMissingHeader(List<String> wanted) {
        String value = null;
        boolean counted = header.used() > 1;
        int count = 0;
        for (int column = 0; column < header.used(); column++) {
            String cell = header.cells().get(column);
            // pandas numbers columns from 0.
            counted &= (cell.isEmpty() && column == 0) || cell.equals(Integer.toString(count++));
            if (cell.equals("\\N")
                    || (HeaderSample.isNumeric(cell) && !HeaderSample.isYear(cell) && isNumeric(column))) {
                value = value == null ? cell : value;
            }
        }
        if (value != null && !counted && !hasName(wanted)) {
            throw fault(
                    header,
                    "this looks like a row rather than a header, since it has " + Wording.quote(value)
                            + " for a name. Give --no-header if the file has none.");
        }
    }

    /** Whether the header has a word that the rule uses, or that stands over numbers. */
    private boolean hasName(List<String> wanted) {
        Columns columns = new Columns("", header.cells());
        for (String name : wanted) {
            if (!HeaderSample.isNumeric(name) && !columns.matches(name).isEmpty()) {
                return true;
            }
        }
        for (int column = 0; column < header.used(); column++) {
            String cell = header.cells().get(column);
            if (!isAbsent(cell) && !HeaderSample.isNumeric(cell) && isNumeric(column)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isAbsent(String cell) {
        return cell.isBlank() || cell.equals(NullMarkers.NA) || NullMarkers.SIGNS.contains(cell);
    }

    /** Whether a column has numbers or dates, and nothing else but what may be nulls. */
    private boolean isNumeric(int column) {
        boolean any = false;
        for (Line row : rows) {
            String cell = column < row.cells().size() ? row.cells().get(column) : "";
            if (HeaderSample.isNumeric(cell)) {
                any = true;
            } else if (!isAbsent(cell)) {
                return false;
            }
        }
        return any;
    }

    /** Whether the first column is the one that pandas and R add to number the rows. */
    boolean numbersRows() {
        String name = header.cells().get(0);
        return (name.isEmpty() || name.equals("Unnamed: 0"))
                && rows.size() > 1
                && rows.stream().allMatch(row -> row.cells().get(0).matches("\\d+"));
    }

    /** NA may be a code among codes, unless R wrote the file: it quotes names, or has put NA among numbers. */
    NullMarkers markers(boolean quotesNames) {
        BitSet doubtsNa = new BitSet();
        boolean fromR = quotesNames;
        for (int column = 0; column < header.cells().size(); column++) {
            boolean hasNa = false;
            for (Line row : rows) {
                String cell = column < row.used() ? row.cells().get(column).strip() : "";
                hasNa |= cell.equals(NullMarkers.NA);
                if (!isAbsent(cell) && !isCode(cell)) {
                    doubtsNa.set(column);
                }
            }
            fromR |= hasNa && isNumeric(column);
        }
        if (fromR) {
            doubtsNa.set(0, header.cells().size());
        }
        return new NullMarkers(doubtsNa);
    }

    /** Such as US or EMEA. */
    private static boolean isCode(String cell) {
        for (int at = 0; at < cell.length(); at++) {
            if (cell.charAt(at) < 'A' || cell.charAt(at) > 'Z') {
                return false;
            }
        }
        return cell.length() <= LONGEST_CODE;
    }

    private Fault fault(Line line, String problem) {
        return new Fault(origin + line.start(), problem + LayoutFinder.AS_IT_IS);
    }
}
