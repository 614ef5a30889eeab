package dev.keepone.spark;

import java.io.Serializable;
import java.util.function.LongPredicate;

/** A Bloom filter of the key hashes that repeat, in a segment for each task that made it. It never misses one. */
final class KeyFilter implements LongPredicate, Serializable {
    private static final long serialVersionUID = 1L;

    private final long[][] segments;

    /** Each segment's length is a power of two. */
    KeyFilter(long[][] segments) {
        this.segments = segments;
    }

    /** Whether a hash may repeat. */
    @Override
    public boolean test(long hash) {
        return contains(segments[segmentOf(hash, segments.length)], hash);
    }

    static int segmentOf(long hash, int segments) {
        return (int) (((hash >>> 44) * segments) >>> 20);
    }

    static void add(long[] segment, long hash) {
        segment[word(segment, hash)] |= bits(hash);
    }

    static boolean contains(long[] segment, long hash) {
        return (~segment[word(segment, hash)] & bits(hash)) == 0;
    }

    private static int word(long[] segment, long hash) {
        return (int) (hash >>> 20) & (segment.length - 1);
    }

    /** The two lowest bits of a hash are left to {@link HashTally}. */
    private static long bits(long hash) {
        return (1L << (hash >>> 2)) | (1L << (hash >>> 8)) | (1L << (hash >>> 14));
    }
}
