package dev.keepone.files.scan;

import dev.keepone.core.Wording;
import java.util.List;
import java.util.regex.Pattern;

/** Stops at a key that may be no key: rows that share it would all be taken for one. One for each thread. */
public final class KeyWatch {
    /** The length of 1E+11, the shortest that Excel makes of a long number. */
    private static final int SHORTEST_ROUNDED = 5;

    private final int[] columns;
    private final boolean hasDoubts;
    private final NullMarkers.Finder[] markers;
    private final NullMarkers.Finder alarms;
    private final Cell cell;

    /** Compiled only once a key comes near. */
    private static final class Rounded {
        static final Pattern SPELLING = Pattern.compile("[1-9]([.,]\\d{1,5})?E\\+(1[1-9]|[23]\\d)");
    }

    public KeyWatch(Table table, int[] columns) {
        this.columns = columns;
        cell = table.newCell();
        hasDoubts = table.hasDoubts();
        markers = new NullMarkers.Finder[columns.length];
        for (int index = 0; index < columns.length; index++) {
            markers[index] = table.markersIn(columns[index]);
        }
        alarms = new NullMarkers.Finder(hasDoubts ? NullMarkers.all() : List.of());
    }

    /** Takes each of a key's cells that is not null. */
    public void check(Cell part, Rows rows, int row) {
        if (alarms.finds(part)) {
            refuseMarkers(part, rows, row);
        }
        if (part.to() - part.from() >= SHORTEST_ROUNDED && part.bytes()[part.to() - 4] == 'E') {
            refuseRounded(part, rows, row);
        }
    }

    /** Excel saves a number of twelve digits or more to CSV with six, so that different ones become equal. */
    private void refuseRounded(Cell part, Rows rows, int row) {
        if (hasDoubts
                && part.bytes()[part.to() - 3] == '+'
                && Rounded.SPELLING.matcher(part.text()).matches()) {
            throw new Fault(
                    rows.positionOf(row),
                    "the key has " + Wording.quote(part.text())
                            + ", which is how Excel rounds a long number, so different keys may have become equal."
                            + " Use the original file or the workbook, or give --null-value '' to take every key as it is written.");
        }
    }

    /** Stops if no other cell of the key has a sure value. */
    private void refuseMarkers(Cell part, Rows rows, int row) {
        for (int index = 0; index < columns.length; index++) {
            rows.read(row, columns[index], cell);
            cell.trim();
            if (!cell.isNull() && !markers[index].finds(cell)) {
                return;
            }
        }
        String cure = part.text().isBlank() ? " With --trim, any number of spaces is no value." : "";
        throw new Fault(rows.positionOf(row), "the key is " + NullMarkers.doubt(part.text()) + cure);
    }
}
