package dev.keepone.files.scan;

import dev.keepone.files.io.Words;

/**
 * Two bit masks for each chunk of 64 bytes. A separator is in the first, a quote in the second, and CR and LF in both.
 *
 * <p>Each step is a plain loop over arrays of longs, which the JIT compiler turns into vector instructions. That is four
 * times as fast as one loop that does it all.
 */
final class ByteClasses {
    private static final int CHUNKS_AT_ONCE = 128;
    private static final long LOW_SEVEN = ~Words.HIGH_BITS;
    private static final long LOW_HALVES = Words.repeat(0x0f);
    private static final long QUOTES = Words.repeat('"');
    private static final long LINE_FEEDS = Words.repeat('\n');
    private static final long RETURNS = Words.repeat('\r');

    long[] separatorsAndLineEnds = new long[0];
    long[] quotesAndLineEnds = new long[0];

    private final long[] words = new long[Long.BYTES * CHUNKS_AT_ONCE];

    /** Returns the number of chunks, of which the last is not full. */
    int classify(byte[] bytes, int from, int limit, char separator) {
        int chunks = (limit - from) / Long.SIZE + 1;
        if (separatorsAndLineEnds.length < chunks) {
            separatorsAndLineEnds = new long[chunks + chunks / 8];
            quotesAndLineEnds = new long[chunks + chunks / 8];
        }
        for (int done = 0; done < chunks; done += CHUNKS_AT_ONCE) {
            int count = Math.min(CHUNKS_AT_ONCE, chunks - done);
            flagOthers(bytes, from + done * Long.SIZE, words, Long.BYTES * count, Words.repeat(separator));
            gather(done, count);
        }
        transpose(separatorsAndLineEnds, chunks);
        transpose(quotesAndLineEnds, chunks);
        long inText = (1L << ((limit - from) % Long.SIZE)) - 1;
        separatorsAndLineEnds[chunks - 1] &= inText;
        quotesAndLineEnds[chunks - 1] &= inText;
        return chunks;
    }

    /** Sets bit 3 of each byte that is not of the first class, and bit 7 of each that is not of the second. */
    private static void flagOthers(byte[] bytes, int from, long[] words, int count, long separators) {
        for (int index = 0; index < count; index++) {
            long word = Words.load(bytes, from + Long.BYTES * index);
            // Adding 127 carries into a byte's high bit unless the byte matched.
            long low = word & LOW_SEVEN;
            long notLineEnd = ((low ^ LINE_FEEDS) + LOW_SEVEN) & ((low ^ RETURNS) + LOW_SEVEN);
            long notFirst = ((((low ^ separators) + LOW_SEVEN) & notLineEnd) | word) & Words.HIGH_BITS;
            long notSecond = ((((low ^ QUOTES) + LOW_SEVEN) & notLineEnd) | word) & Words.HIGH_BITS;
            words[index] = (notFirst >>> 4) | notSecond;
        }
    }

    /** Packs each chunk's eight words into one for each class, with the flag of byte B of word W at bit 8B + W. */
    private void gather(int firstChunk, int count) {
        long[] flags = words;
        for (int chunk = 0; chunk < count; chunk++) {
            int at = Long.BYTES * chunk;
            long front = (flags[at] >>> 3) | (flags[at + 1] >>> 2) | (flags[at + 2] >>> 1) | flags[at + 3];
            long back = (flags[at + 4] >>> 3) | (flags[at + 5] >>> 2) | (flags[at + 6] >>> 1) | flags[at + 7];
            separatorsAndLineEnds[firstChunk + chunk] = (front & LOW_HALVES) | ((back & LOW_HALVES) << 4);
            quotesAndLineEnds[firstChunk + chunk] = ((front >>> 4) & LOW_HALVES) | (back & ~LOW_HALVES);
        }
    }

    /** Inverts the flags, and moves bit 8B + W to 8W + B, where it stands for the chunk's byte of that number. */
    private static void transpose(long[] masks, int count) {
        for (int index = 0; index < count; index++) {
            long bits = ~masks[index];
            long swap = (bits ^ (bits >>> 7)) & 0x00aa00aa00aa00aaL;
            bits ^= swap ^ (swap << 7);
            swap = (bits ^ (bits >>> 14)) & 0x0000cccc0000ccccL;
            bits ^= swap ^ (swap << 14);
            swap = (bits ^ (bits >>> 28)) & 0x00000000f0f0f0f0L;
            masks[index] = bits ^ swap ^ (swap << 28);
        }
    }
}
