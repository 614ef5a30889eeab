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

    /** The first chosen row from one on, or {@code to}. */
    public long next(long from, long to) {
        return wantsLosers ? losers.nextIn(from, to) : losers.nextOut(from, to);
    }

    /** Lists the chosen ones of some rows, by their distance from the first of those. */
    void list(long first, int count, Ints positions) {
        positions.resize(count);
        int[] listed = positions.values();
        int size = 0;
        for (int base = 0; base < count; base += Long.SIZE) {
            long bits = wantsLosers ? losers.bitsFrom(first + base) : ~losers.bitsFrom(first + base);
            for (bits &= -1L >>> Math.max(0, base + Long.SIZE - count); bits != 0; bits &= bits - 1) {
                listed[size++] = base + Long.numberOfTrailingZeros(bits);
            }
        }
        positions.resize(size);
    }

    public long count(long from, long to) {
        long lost = losers.countIn(from, to);
        return wantsLosers ? lost : to - from - lost;
    }
}
