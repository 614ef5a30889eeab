package dev.keepone.benchmark;

/** A fixed pseudo-random permutation of {@code 0..size-1} that takes no memory. */
record Shuffle(long size, long seed) {
    long apply(long index) {
        int halfBits = (Long.SIZE - Long.numberOfLeadingZeros(size) + 1) / 2;
        long mask = (1L << halfBits) - 1;
        long value = index;
        // A Feistel network permutes a power of two; repeating it until the value fits permutes the range.
        do {
            long left = value >>> halfBits;
            long right = value & mask;
            for (int round = 0; round < 4; round++) {
                long next = left ^ (mix((right * 4 + round) ^ (seed << 40)) & mask);
                left = right;
                right = next;
            }
            value = left << halfBits | right;
        } while (value >= size);
        return value;
    }

    /** The SplitMix64 finalizer: every bit of the input moves about half the bits of the result. */
    static long mix(long input) {
        long value = input + 0x9E3779B97F4A7C15L;
        value = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
        value = (value ^ (value >>> 27)) * 0x94D049BB133111EBL;
        return value ^ (value >>> 31);
    }
}
