package dev.keepone.files.scan;

import java.util.ArrayList;
import java.util.List;

/** Stops at a key that may be no key: rows that share it would all be taken for one. One for each thread. */
public final class KeyWatch {
    private final int[] columns;
    private final NullMarkers.Finder[] markers;
    private final NullMarkers.Finder alarms;
    private final List<String> header;
    private final Cell cell;

    public KeyWatch(Table table, int[] columns) {
        this.columns = columns;
        header = table.markers().header();
        cell = table.newCell();
        markers = new NullMarkers.Finder[columns.length];
        for (int index = 0; index < columns.length; index++) {
            markers[index] = table.markersIn(columns[index]);
        }
        int last = columns[columns.length - 1];
        List<String> texts = new ArrayList<>(table.doubtedIn(last));
        if (last < header.size()) {
            texts.add(header.get(last));
        }
        alarms = new NullMarkers.Finder(texts);
    }

    /** Takes the key's last cell, which for nearly every row is all that it looks at. */
    public void check(Cell last, Rows rows, int row) {
        if (alarms.finds(last)) {
            refuseHeader(rows, row);
            refuseMarkers(rows, row);
        }
    }

    private void refuseHeader(Rows rows, int row) {
        for (int column = 0; column < header.size(); column++) {
            rows.read(row, column, cell);
            if (!cell.text().equals(header.get(column))) {
                return;
            }
        }
        if (!header.isEmpty()) {
            throw new Fault(rows.positionOf(row), NullMarkers.REPEATED_HEADER);
        }
    }

    private void refuseMarkers(Rows rows, int row) {
        for (int index = 0; index < columns.length; index++) {
            rows.read(row, columns[index], cell);
            if (!cell.isNull() && !markers[index].finds(cell)) {
                return;
            }
        }
        throw new Fault(rows.positionOf(row), "the key is " + NullMarkers.doubt(cell.text()));
    }
}
