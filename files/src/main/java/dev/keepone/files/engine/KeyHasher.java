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
        long header = Entry.header(bytes, entry);
        return hash(bytes, Entry.keyStart(header, entry), Entry.keyLength(header, bytes, entry));
    }

    long hash(byte[] bytes, int from, int length) {
        if (length <= Long.BYTES) {
            return fold(fold((Words.load(bytes, from) & Words.firstBytes(length)) ^ secret, seed), finish) & mask;
        }
        int at = from;
        int left = length;
        long state = seed;
        for (; left > 2 * Long.BYTES; left -= 2 * Long.BYTES, at += 2 * Long.BYTES) {
            state = fold(Words.load(bytes, at) ^ secret, Words.load(bytes, at + Long.BYTES) ^ state);
        }
        long low = Words.loadFirst(bytes, at, left);
        long high = Words.loadFirst(bytes, at + Long.BYTES, left - Long.BYTES);
        return fold(fold(low ^ secret, high ^ state) + left, finish) & mask;
    }

    private static long fold(long one, long other) {
        return one * other ^ Math.multiplyHigh(one, other);
    }
}
