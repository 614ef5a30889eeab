package dev.keepone.files.engine;

import java.util.Arrays;

/** A bit for each row. Threads add to it in batches; it is read once they are done. */
public final class RowSet {
    private long[] words;

    /** One thread's rows on their way in. */
    static final class Batch {
        private final RowSet set;
        private final long[] rows = new long[1 << 12];
        private int count;
        private long highest;

        Batch(RowSet set) {
            this.set = set;
        }

        void add(long row) {
            rows[count++] = row;
            highest = Math.max(highest, row);
            if (count == rows.length) {
                flush();
            }
        }

        void flush() {
            set.growTo(highest);
            set.addAll(rows, count);
            count = 0;
        }
    }

    public RowSet(long rows) {
        words = new long[Math.toIntExact(rows / Long.SIZE + 1)];
    }

    /** Makes room for this many rows, where their number was not known at first. */
    synchronized void growTo(long rows) {
        int needed = Math.toIntExact(rows / Long.SIZE + 1);
        if (needed > words.length) {
            words = Arrays.copyOf(words, Math.max(needed, words.length + words.length / 2));
        }
    }

    public synchronized void addAll(long[] rows, int count) {
        for (int index = 0; index < count; index++) {
            words[(int) (rows[index] >>> 6)] |= 1L << rows[index];
        }
    }

    /** Takes a set for as many rows. */
    void addAll(RowSet other) {
        for (int word = 0; word < Math.min(words.length, other.words.length); word++) {
            words[word] |= other.words[word];
        }
    }

    public long size() {
        return countIn(0, (long) Long.SIZE * words.length - 1);
    }

    public boolean contains(long row) {
        return (words[(int) (row >>> 6)] & (1L << row)) != 0;
    }

    /** The bits of a row and the 63 after it, the row's own lowest. */
    public long bitsFrom(long row) {
        int word = (int) (row >>> 6);
        long next = word + 1 < words.length ? words[word + 1] : 0;
        return (words[word] >>> row) | (next << 1 << ~row);
    }

    public long countIn(long from, long to) {
        long count = 0;
        for (int word = (int) (from >>> 6); word < (int) (to >>> 6); word++) {
            count += Long.bitCount(words[word]);
        }
        return count + countBefore(to) - countBefore(from);
    }

    /** Counts within the row's own word. */
    private int countBefore(long row) {
        return Long.bitCount(words[(int) (row >>> 6)] & ((1L << row) - 1));
    }

    /** The first row from {@code from} on that is in the set, or {@code to}. */
    public long nextIn(long from, long to) {
        return next(from, to, true);
    }

    /** The first row from {@code from} on that is not in the set, or {@code to}. */
    public long nextOut(long from, long to) {
        return next(from, to, false);
    }

    long next(long from, long to, boolean member) {
        long flip = member ? 0 : -1L;
        for (long row = from; row < to; row = (row | 63) + 1) {
            long ahead = (words[(int) (row >>> 6)] ^ flip) >>> row;
            if (ahead != 0) {
                return Math.min(to, row + Long.numberOfTrailingZeros(ahead));
            }
        }
        return to;
    }
}
