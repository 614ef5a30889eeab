package dev.keepone.files.engine;

import dev.keepone.files.io.Words;
import java.util.concurrent.ThreadLocalRandom;

/** Hashes keys by folded multiplication. Its secrets are new for each run, so no file is always slow. */
final class KeyHasher {
    private final long mask;
    private final long seed = ThreadLocalRandom.current().nextLong();
    private final long secret = ThreadLocalRandom.current().nextLong();
    private final long finish = ThreadLocalRandom.current().nextLong() | 1;

    KeyHasher(long mask) {
        this.mask = mask;
    }

    /** The hash of an entry's key. */
    long hash(byte[] bytes, int entry) {
        int at = entry + Entry.HEADER;
        int left = Entry.keyEnd(bytes, entry) - at;
        long state = seed;
        for (; left > 2 * Long.BYTES; left -= 2 * Long.BYTES, at += 2 * Long.BYTES) {
            state = fold(Words.load(bytes, at) ^ secret, Words.load(bytes, at + Long.BYTES) ^ state);
        }
        long low = Words.load(bytes, at) & firstBytes(Math.min(left, Long.BYTES));
        long high = Words.load(bytes, at + Long.BYTES) & firstBytes(Math.max(left - Long.BYTES, 0));
        return fold(fold(low ^ secret, high ^ state) + left, finish) & mask;
    }

    /** Shifts twice, since a shift by 64 would be one by 0. */
    private static long firstBytes(int count) {
        return ~(-1L << (4 * count) << (4 * count));
    }

    private static long fold(long one, long other) {
        return one * other ^ Math.multiplyHigh(one, other);
    }
}
