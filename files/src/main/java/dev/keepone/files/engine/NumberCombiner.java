package dev.keepone.files.engine;

import dev.keepone.files.io.Bytes;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A {@link Combiner} for rows that are two {@link Numbers}, which settles repeats before any entry is made. Keys are compared whole,
 * as longs. Rows must come in rising order. One for each thread.
 */
final class NumberCombiner {
    /** A slot is a key, its best order, and that row's number with its flags. */
    private static final int SLOT = 3;

    private static final int ORDER = 1;
    private static final int ROW = 2;
    private static final long IN_USE = Long.MIN_VALUE;
    private static final int MOST_SLOTS = 1 << 21;

    private final Numbers numbers;
    private final Partitioner partitioner;
    private final RowSet.Batch losers;
    private final boolean laterWins;
    private final int mostSlots;
    private final long multiplier = ThreadLocalRandom.current().nextLong() | 1;
    private final int[] homes = new int[Batch.CAPACITY];
    private long[] slots = {};
    private int mask;
    private int keys;
    private int repeatedKeys;
    private long rows;

    /** Only keeps the compiler from dropping the loads of {@link #findHomes}. */
    @SuppressWarnings("UnusedVariable")
    private long touched;

    /** The rows at hand, each as a long for its key and a long for its order. */
    interface Numbers {
        long key(int row);

        /** The lowest wins. */
        long order(int row);

        /** Adds an entry. Takes the row's number with any of the flags of an entry's header. */
        void add(long row, long key, long order, Bytes out);
    }

    NumberCombiner(
            Numbers numbers, TieBreak tieBreak, Partitioner partitioner, RowSet losers, int firstSlots, int memory) {
        this.numbers = numbers;
        this.partitioner = partitioner;
        this.losers = new RowSet.Batch(losers);
        // None of these rows is null in the order.
        laterWins = tieBreak.laterValueWins();
        // While it grows, there are two tables.
        mostSlots = Integer.highestOneBit(Math.max(4, Math.min(MOST_SLOTS, memory / (2 * SLOT * Long.BYTES))));
        resize(Math.min(mostSlots, Integer.highestOneBit(Math.max(4, firstSlots))));
    }

    /** Takes rows that have no null, as many as are sure to fit, and returns the first that it has not taken. */
    int absorb(int from, int to, long firstRow) {
        int count = Math.min(Math.min(to - from, homes.length), (mask + 1) / 4);
        findHomes(from, count);
        for (int index = 0; index < count; index++) {
            int row = from + index;
            add(homes[index], numbers.key(row), numbers.order(row), (firstRow + row) | IN_USE);
        }
        rows += count;
        return from + count;
    }

    /** Touches each row's slot in a loop without branches, so that the processor waits for all of them at once. */
    private void findHomes(int from, int count) {
        for (int index = 0; index < count; index++) {
            homes[index] = homeOf(numbers.key(from + index));
        }
        long[] table = slots;
        long sum = 0;
        for (int index = 0; index < count; index++) {
            sum += table[SLOT * homes[index]] + table[SLOT * homes[index] + ROW];
        }
        touched += sum;
    }

    private void add(int home, long key, long order, long row) {
        long[] table = slots;
        int slot = slotOf(home, key);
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

    private int homeOf(long key) {
        long mixed = key * multiplier;
        return (int) (((mixed ^ (mixed >>> 32)) * multiplier) >>> 32) & mask;
    }

    private int slotOf(int home, long key) {
        long[] table = slots;
        int index = home;
        while (table[SLOT * index] != key && table[SLOT * index + ROW] != 0) {
            index = (index + 1) & mask;
        }
        return SLOT * index;
    }

    /**
     * Makes room for more rows, unless repeats have proved too rare. The table grows if all the keys may then fit.
     * A few crowded keys among many rare ones, or keys that have mostly had their repeats, are better served by an empty table.
     */
    boolean carryOn() {
        if (2 * keys <= mask) {
            return true;
        }
        if (likelyKeys() <= mostSlots / 2 && rows < 8L * keys && mask + 1 < mostSlots) {
            resize(2 * (mask + 1));
            return true;
        }
        boolean worthwhile = rows - keys >= rows / 3;
        drain();
        return worthwhile;
    }

    /** How many keys there seem to be in all, from how many have been met only once: Chao's estimate. */
    private long likelyKeys() {
        long single = (long) keys - repeatedKeys;
        return keys + single * single / (2L * repeatedKeys + 1);
    }

    private void resize(int count) {
        long[] old = slots;
        slots = new long[SLOT * count];
        mask = count - 1;
        for (int slot = 0; slot < old.length; slot += SLOT) {
            if (old[slot + ROW] != 0) {
                System.arraycopy(old, slot, slots, slotOf(homeOf(old[slot]), old[slot]), SLOT);
            }
        }
    }

    /** Files each key's best row, which remembers whether it had rivals, and forgets it. */
    void drain() {
        partitioner.stopCombining();
        if (keys == 0) {
            return;
        }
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
