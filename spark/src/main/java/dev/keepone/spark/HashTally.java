package dev.keepone.spark;

/** Tells the hashes seen once from those seen again, in bounded memory. */
final class HashTally {
    private static final long REPEATED = 1;
    private static final long USED = 2;
    private static final int MOST_SLOTS = 1 << 24;
    private static final int KEYS_PER_WORD = 4;

    private long[] slots = new long[1 << 10];
    private int distinct;
    private int repeated;
    private boolean overflowed;

    void add(long hash) {
        if (overflowed) {
            return;
        }
        long entry = (hash | USED) & ~REPEATED;
        int slot = find(slots, entry);
        if (slots[slot] == entry) {
            slots[slot] |= REPEATED;
            repeated++;
        } else if (slots[slot] == 0) {
            slots[slot] = entry;
            if (++distinct > slots.length / 2) {
                grow();
            }
        }
    }

    private static int find(long[] slots, long entry) {
        int slot = (int) (entry >>> 2) & (slots.length - 1);
        while (slots[slot] != 0 && (slots[slot] | REPEATED) != (entry | REPEATED)) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    private void grow() {
        if (slots.length == MOST_SLOTS) {
            overflowed = true;
            return;
        }
        long[] larger = new long[4 * slots.length];
        for (long entry : slots) {
            if (entry != 0) {
                larger[find(larger, entry)] = entry;
            }
        }
        slots = larger;
    }

    boolean isUnique() {
        return repeated == 0 && !overflowed;
    }

    /** A segment of a {@link KeyFilter}. With too many keys to tell, it lets all through, which only costs time. */
    long[] segment(int mostWords) {
        if (overflowed) {
            return new long[] {-1L};
        }
        long[] segment = new long[Integer.highestOneBit(Math.min(mostWords, 2 * (repeated / KEYS_PER_WORD) + 1))];
        for (long entry : slots) {
            if ((entry & REPEATED) != 0) {
                KeyFilter.add(segment, entry);
            }
        }
        return segment;
    }

    /** How many hashes the segment stops. Each is that of exactly one row. */
    long stoppedBy(long[] segment) {
        long stopped = 0;
        for (long entry : slots) {
            if (entry != 0 && !KeyFilter.contains(segment, entry)) {
                stopped++;
            }
        }
        return stopped;
    }
}
