package dev.keepone.parquet;

import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Remembers which hashes came more than once, in a few bits a row. It may take a hash for repeated that is not, but never
 * the other way round, so it only ever spares the sort some rows. Thread-safe.
 *
 * <p>A hash picks a word and some bits of its lower half. Finding those all set, it sets the same bits of the upper half.
 */
final class RepeatSieve {
    private static final int ROWS_PER_WORD = 3;
    private static final int BITS_PER_HASH = 3;
    private static final int MOST_WORDS = 1 << 30;

    private final AtomicLongArray words;

    /** With too little memory for the rows, it just lets more of them through. */
    RepeatSieve(long rows, long memory) {
        words = new AtomicLongArray((int)
                Math.min(MOST_WORDS, Math.min(rows / ROWS_PER_WORD, memory / Long.BYTES) + 1));
    }

    void addAll(long[] hashes) {
        long[] expected = wordsOf(hashes);
        for (int index = 0; index < hashes.length; index++) {
            add(hashes[index], expected[index]);
        }
    }

    private void add(long hash, long expected) {
        long bits = bits(hash);
        long old = expected;
        while (true) {
            long updated = old | ((old & bits) == bits ? bits << Integer.SIZE : bits);
            long found = updated == old ? old : words.compareAndExchange(word(hash), old, updated);
            if (found == old) {
                return;
            }
            old = found;
        }
    }

    /** For use once all hashes are in. */
    boolean[] mayRepeat(long[] hashes) {
        long[] found = wordsOf(hashes);
        boolean[] repeated = new boolean[hashes.length];
        for (int index = 0; index < hashes.length; index++) {
            long bits = bits(hashes[index]) << Integer.SIZE;
            repeated[index] = (found[index] & bits) == bits;
        }
        return repeated;
    }

    /** In a loop of their own, the reads overlap their cache misses. An atomic update would wait for each. */
    private long[] wordsOf(long[] hashes) {
        long[] found = new long[hashes.length];
        for (int index = 0; index < hashes.length; index++) {
            found[index] = words.getPlain(word(hashes[index]));
        }
        return found;
    }

    /** Takes a hash of 63 bits. */
    private int word(long hash) {
        return (int) (((hash >>> 31) * words.length()) >>> Integer.SIZE);
    }

    private static long bits(long hash) {
        long bits = 0;
        for (int bit = 0; bit < BITS_PER_HASH; bit++) {
            bits |= 1L << ((hash >>> (5 * bit)) & 31);
        }
        return bits;
    }
}
