package dev.keepone.parquet.pages;

import dev.keepone.files.engine.RowSet;

/** The rows to write: either a run's survivors or its losers. Rows are numbered from 0 across all the files. */
public final class RowChoice {
    private final RowSet losers;
    private final boolean wantsLosers;

    private RowChoice(RowSet losers, boolean wantsLosers) {
        this.losers = losers;
        this.wantsLosers = wantsLosers;
    }

    public static RowChoice allBut(RowSet losers) {
        return new RowChoice(losers, false);
    }

    public static RowChoice only(RowSet losers) {
        return new RowChoice(losers, true);
    }

    public boolean includes(long row) {
        return losers.contains(row) == wantsLosers;
    }

    /** The first row from {@code from} on that is left out, or {@code to}. */
    long nextLeftOut(long from, long to) {
        return wantsLosers ? losers.nextOut(from, to) : losers.nextIn(from, to);
    }

    long nextIncluded(long from, long to) {
        return wantsLosers ? losers.nextIn(from, to) : losers.nextOut(from, to);
    }

    public long count(long from, long to) {
        long count = 0;
        for (long row = nextIncluded(from, to); row < to; ) {
            long end = nextLeftOut(row, to);
            count += end - row;
            row = nextIncluded(end, to);
        }
        return count;
    }
}
