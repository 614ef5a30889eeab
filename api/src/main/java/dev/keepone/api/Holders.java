package dev.keepone.api;

import java.util.function.IntPredicate;

/** The row that holds each key so far. Unlike a {@code HashMap}, it makes no object for a key, and keeps none alive. */
final class Holders {
    static final int NONE = -1;

    /** Each has a key's hash above its holder plus one, or is 0. */
    private long[] slots = new long[16];

    private int count;

    /** The slot last looked at. */
    private int slot;

    /** Returns the holder of a key or, having made this row its first, {@link #NONE}. The hash's top must be well mixed. */
    int putIfAbsent(int hash, IntPredicate hasKey, int row) {
        slot = home(hash);
        for (long held; (held = slots[slot]) != 0; slot = next(slot)) {
            if (hashIn(held) == hash && hasKey.test((int) held - 1)) {
                return (int) held - 1;
            }
        }
        slots[slot] = filled(hash, row);
        if (2 * ++count == slots.length) {
            grow();
        }
        return NONE;
    }

    /** Replaces the holder that was last returned. */
    void replace(int row) {
        slots[slot] = filled(hashIn(slots[slot]), row);
    }

    /** Goes by the top of the hash, so that growing moves the slots in order. */
    private int home(int hash) {
        return hash >>> Integer.numberOfLeadingZeros(slots.length - 1);
    }

    private int next(int place) {
        return (place + 1) & (slots.length - 1);
    }

    private static long filled(int hash, int row) {
        return ((long) hash << Integer.SIZE) | (row + 1);
    }

    private static int hashIn(long held) {
        return (int) (held >>> Integer.SIZE);
    }

    private void grow() {
        long[] old = slots;
        slots = new long[Math.multiplyExact(2, old.length)];
        for (long held : old) {
            if (held != 0) {
                int place = home(hashIn(held));
                while (slots[place] != 0) {
                    place = next(place);
                }
                slots[place] = held;
            }
        }
    }
}
