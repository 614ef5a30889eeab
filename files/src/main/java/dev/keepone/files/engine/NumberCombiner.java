package dev.keepone.files.engine;

import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A {@link Combiner} for {@link NumberEntries}, which settles repeats before any entry is made. Keys are compared whole,
 * as longs. Rows must come in rising order. One for each thread.
 */
final class NumberCombiner {
    /** A slot is a key, its best order, and that row's number with its flags. */
    private static final int SLOT = 3;

    private static final int ORDER = 1;
    private static final int ROW = 2;
    private static final long IN_USE = Long.MIN_VALUE;
    private static final int MOST_SLOTS = 1 << 21;

    private final NumberEntries numbers;
    private final Partitioner partitioner;
    private final RowSet.Batch losers;
    private final boolean laterWins;
    private final int mostSlots;
    private final long multiplier = ThreadLocalRandom.current().nextLong() | 1;
    private long[] slots = {};
    private int mask;
    private int keys;
    private int repeatedKeys;
    private long rows;

    NumberCombiner(
            NumberEntries numbers,
            TieBreak tieBreak,
            Partitioner partitioner,
            RowSet losers,
            int firstSlots,
            int memory) {
        this.numbers = numbers;
        this.partitioner = partitioner;
        this.losers = new RowSet.Batch(losers);
        laterWins = numbers.laterWins(tieBreak);
        // While it grows, there are two tables.
        mostSlots = Integer.highestOneBit(Math.max(4, Math.min(MOST_SLOTS, memory / (2 * SLOT * Long.BYTES))));
        resize(Math.min(mostSlots, Integer.highestOneBit(Math.max(4, firstSlots))));
    }

    /** Takes rows that have no null, as many as are sure to fit, and returns the first that it has not taken. */
    int absorb(int from, int to, long firstRow) {
        int end = Math.min(to, from + (mask + 1) / 4);
        for (int row = from; row < end; row++) {
            add(numbers.key(row), numbers.order(row), (firstRow + row) | IN_USE);
        }
        rows += end - from;
        return end;
    }

    private void add(long key, long order, long row) {
        long[] table = slots;
        int slot = slotOf(key);
        long held = table[slot + ROW];
        if (held == 0) {
            table[slot] = key;
            table[slot + ORDER] = order;
            table[slot + ROW] = row;
            keys++;
            return;
        }
        repeatedKeys += Long.bitCount(~held & Entry.HAD_RIVALS);
        boolean tied = order == table[slot + ORDER];
        boolean wins = tied ? laterWins : order < table[slot + ORDER];
        table[slot + ORDER] = Math.min(order, table[slot + ORDER]);
        table[slot + ROW] = (wins ? row : held) | Entry.HAD_RIVALS | (tied ? Entry.HAD_TIE : 0);
        losers.add(Entry.row(wins ? held : row));
    }

    private int slotOf(long key) {
        long[] table = slots;
        long mixed = key * multiplier;
        int index = (int) (((mixed ^ (mixed >>> 32)) * multiplier) >>> 32) & mask;
        while (table[SLOT * index] != key && table[SLOT * index + ROW] != 0) {
            index = (index + 1) & mask;
        }
        return SLOT * index;
    }

    /**
     * Makes room for more rows, unless repeats have proved too rare. Many repeated keys promise more, so the table grows.
     * A few crowded ones are as well served by an empty table, which stays in the cache.
     */
    boolean carryOn() {
        if (2 * keys <= mask) {
            return true;
        }
        if (repeatedKeys >= keys / 32 && mask + 1 < mostSlots) {
            resize(2 * (mask + 1));
            return true;
        }
        boolean worthwhile = rows - keys >= rows / 3;
        drain();
        return worthwhile;
    }

    private void resize(int count) {
        long[] old = slots;
        slots = new long[SLOT * count];
        mask = count - 1;
        for (int slot = 0; slot < old.length; slot += SLOT) {
            if (old[slot + ROW] != 0) {
                System.arraycopy(old, slot, slots, slotOf(old[slot]), SLOT);
            }
        }
    }

    /** Files each key's best row, which remembers whether it had rivals, and forgets it. */
    void drain() {
        for (int slot = 0; slot < slots.length; slot += SLOT) {
            if (slots[slot + ROW] != 0) {
                numbers.add(slots[slot + ROW] & ~IN_USE, slots[slot], slots[slot + ORDER], partitioner.entries());
                partitioner.fileIfFull();
            }
        }
        losers.flush();
        Arrays.fill(slots, 0);
        keys = 0;
        repeatedKeys = 0;
        rows = 0;
    }
}
