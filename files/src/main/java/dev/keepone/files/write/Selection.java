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
}
