package dev.keepone.files.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.core.Wording;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Source;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The last lines of a file, and what would be misread for a row there. */
final class Ending {
    private static final int TAIL_SIZE = 1 << 12;
    private static final List<String> TOTALS = List.of(
            "total",
            "totals",
            "grand total",
            "subtotal",
            "sum",
            "summe",
            "gesamt",
            "gesamtergebnis",
            "totaal",
            "totale");

    private final long origin;
    private final long offset;
    private final Bytes tail = new Bytes();

    Ending(Source source, long origin) {
        this.origin = origin;
        offset = Math.max(0, source.size() - TAIL_SIZE);
        source.read(offset, source.size(), tail);
    }

    /** Among several columns a footer shows by its one cell, and is skipped. Elsewhere it could be a value. */
    void refuseFooter(boolean isTable) {
        byte[] bytes = tail.array();
        int to = lastEnd(' ');
        int from = lineStart(to);
        if (to == from || bytes[from] == Footers.CTRL_Z) {
            return;
        }
        if (bytes[to - 1] == Footers.CTRL_Z) {
            throw fault(
                    from,
                    "the last cell ends in Ctrl-Z, which DOS and the copy command add to a file. Remove it, as with"
                            + " tr -d '\\032'.");
        }
        if (!isTable && Footers.isFooter(bytes, from, to)) {
            throw fault(
                    from,
                    Wording.quote(text(from, to)) + " may be a database client's footer or a code fence, or a value."
                            + " Remove it, unless it is a value.");
        }
    }

    /** Totals would stay among the survivors, and still count the rows that were removed. */
    void refuseTotals(Opening opening, char separator) {
        int to = lastEnd(separator);
        int from = lineStart(to);
        String line = text(from, to);
        int start = 0;
        while (start < line.length() && (line.charAt(start) == separator || " \"".indexOf(line.charAt(start)) >= 0)) {
            start++;
        }
        int end = line.indexOf(separator, start);
        if (end < 0 || (from == 0 && offset > 0) || offset + from <= opening.rowsStart()) {
            return;
        }
        String label = line.substring(start, end).replace("\"", "").strip();
        if (TOTALS.contains(label.replace(":", "").toLowerCase(Locale.ROOT))
                && holdsOnlySums(line.substring(end))
                && !endsQuotedCell(line)
                && !opening.hasBefore(offset + from, label)) {
            throw fault(
                    from,
                    "the last row, " + Wording.quote(label) + ", seems to sum the others, and would be wrong once any"
                            + " of them is removed. Remove it.");
        }
    }

    /** Neither words nor dates are added up. */
    private static boolean holdsOnlySums(String cells) {
        return !Pattern.compile("\\p{L}|\\d[-/]\\d|\\d\\.\\d\\d?\\.\\d")
                .matcher(cells)
                .find();
    }

    /** Such a line is the rest of a cell that has a line break. */
    private static boolean endsQuotedCell(String line) {
        return (line.length() - line.replace("\"", "").length()) % 2 == 1;
    }

    /** Where the text ends, without its last line ends, spaces and fillers. */
    private int lastEnd(char filler) {
        byte[] bytes = tail.array();
        int to = tail.length();
        while (to > 0 && (LineEnds.isLineEnd(bytes[to - 1]) || bytes[to - 1] == ' ' || bytes[to - 1] == filler)) {
            to--;
        }
        return to;
    }

    private int lineStart(int to) {
        int from = to;
        while (from > 0 && !LineEnds.isLineEnd(tail.array()[from - 1])) {
            from--;
        }
        return from;
    }

    private String text(int from, int to) {
        return new String(tail.array(), from, to - from, UTF_8);
    }

    private Fault fault(int at, String problem) {
        return new Fault(origin + offset + at, problem + LayoutFinder.AS_IT_IS);
    }
}
