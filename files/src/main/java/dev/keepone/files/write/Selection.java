package dev.keepone.files.write;

import dev.keepone.files.engine.RowSet;

/** Which rows an output gets. */
enum Selection {
    KEPT,
    REMOVED,
    ALL;

    /** The first selected row from {@code from} on, or {@code to}. */
    long runStart(RowSet losers, long from, long to) {
        return switch (this) {
            case KEPT -> losers.nextOut(from, to);
            case REMOVED -> losers.nextIn(from, to);
            case ALL -> from;
        };
    }

    /** The first row from {@code from} on that is not selected, or {@code to}. */
    long runEnd(RowSet losers, long from, long to) {
        return switch (this) {
            case KEPT -> losers.nextIn(from, to);
            case REMOVED -> losers.nextOut(from, to);
            case ALL -> to;
        };
    }
}
