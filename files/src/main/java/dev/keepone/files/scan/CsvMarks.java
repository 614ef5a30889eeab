package dev.keepone.files.scan;

import dev.keepone.files.io.Words;
import java.util.Arrays;

/**
 * Finds the separators and line ends that are outside quotes. It works on bit masks of 64 bytes each, so that its time
 * does not depend on predicting where cells end.
 */
final class CsvMarks {
    private static final long LOW_SEVEN = ~Words.HIGH_BITS;
    private static final long QUOTES = Words.repeat('"');
    private static final long LINE_FEEDS = Words.repeat('\n');
    private static final long RETURNS = Words.repeat('\r');

    /** The position of each mark, after a first entry for the byte before the text. */
    int[] positions = new int[256];

    int count;

    /** The index in {@link #positions} of each CR and LF. */
    int[] lineEnds = new int[256];

    int lineEndCount;

    /** The position of each byte that follows a closing quote, yet is neither a mark nor a quote. */
    int[] afterQuotes = new int[16];

    int afterQuoteCount;
    boolean endsInsideQuotes;

    /** Whether the first and last byte of each quoted cell are its only quotes. */
    boolean simpleQuotes;

    private long[] markMasks = new long[0];
    private long[] lineEndMasks = new long[0];

    /** Transposed only when needed, since most blocks have no quotes. */
    private long[] quoteMasks = new long[0];

    void find(byte[] bytes, int from, int limit, Dialect dialect) {
        int chunks = (limit - from) / Long.SIZE + 1;
        if (markMasks.length < chunks) {
            markMasks = new long[chunks + chunks / 8];
            lineEndMasks = new long[markMasks.length];
            quoteMasks = new long[markMasks.length];
        }
        long separators = Words.repeat(dialect.separator());
        long anyQuotes = 0;
        for (int chunk = 0; chunk < chunks; chunk++) {
            anyQuotes |= classify(bytes, from + chunk * Long.SIZE, separators, chunk);
        }
        long inText = (1L << ((limit - from) % Long.SIZE)) - 1;
        markMasks[chunks - 1] &= inText;
        lineEndMasks[chunks - 1] &= inText;
        quoteMasks[chunks - 1] &= transpose(inText);
        afterQuoteCount = 0;
        endsInsideQuotes = false;
        simpleQuotes = true;
        if (anyQuotes != 0 && dialect.quoted()) {
            unmarkQuoted(from, limit, chunks);
        }
        positions[0] = from - 1;
        count = 1;
        lineEndCount = 0;
        for (int chunk = 0; chunk < chunks; chunk++) {
            list(from + chunk * Long.SIZE, markMasks[chunk], lineEndMasks[chunk]);
        }
    }

    /** Fills one chunk's masks, and returns that of its quotes. */
    private long classify(byte[] bytes, int start, long separators, int chunk) {
        long separatorBits = 0;
        long lineEndBits = 0;
        long quoteBits = 0;
        for (int index = 0; index < Long.BYTES; index++) {
            long word = Words.load(bytes, start + index * Long.BYTES);
            // Adding 127 carries into a byte's high bit unless the byte matched.
            long low = word & LOW_SEVEN;
            long ascii = ~word & Words.HIGH_BITS;
            separatorBits = (separatorBits >>> 1) | (ascii & ~((low ^ separators) + LOW_SEVEN));
            quoteBits = (quoteBits >>> 1) | (ascii & ~((low ^ QUOTES) + LOW_SEVEN));
            lineEndBits =
                    (lineEndBits >>> 1) | (ascii & ~(((low ^ LINE_FEEDS) + LOW_SEVEN) & ((low ^ RETURNS) + LOW_SEVEN)));
        }
        markMasks[chunk] = transpose(separatorBits | lineEndBits);
        lineEndMasks[chunk] = transpose(lineEndBits);
        quoteMasks[chunk] = quoteBits;
        return quoteBits;
    }

    /** Moves the bit for byte B of word W from position 8B + W to 8W + B. */
    private static long transpose(long bits) {
        long swap = (bits ^ (bits >>> 7)) & 0x00aa00aa00aa00aaL;
        long result = bits ^ swap ^ (swap << 7);
        swap = (result ^ (result >>> 14)) & 0x0000cccc0000ccccL;
        result ^= swap ^ (swap << 14);
        swap = (result ^ (result >>> 28)) & 0x00000000f0f0f0f0L;
        return result ^ swap ^ (swap << 28);
    }

    private void unmarkQuoted(int from, int limit, int chunks) {
        long inside = 0;
        long markBefore = 1;
        long closingBefore = 0;
        long innerQuotes = 0;
        for (int chunk = 0; chunk < chunks; chunk++) {
            long marks = markMasks[chunk];
            long quotes = transpose(quoteMasks[chunk]);
            long quoted;
            long afterClosing;
            long stray = 0;
            do {
                // A quote opens only at a cell's start, or as the second of a doubled pair. Any other is text.
                quotes ^= Long.lowestOneBit(stray);
                quoted = runningParity(quotes) ^ inside;
                afterClosing = ((quotes & ~quoted) << 1) | closingBefore;
                stray = quotes & quoted & ~((marks << 1) | markBefore | afterClosing);
            } while (stray != 0);
            for (long text = afterClosing & ~(marks | quotes); text != 0; text &= text - 1) {
                addAfterQuote(from + chunk * Long.SIZE + Long.numberOfTrailingZeros(text), limit);
            }
            innerQuotes |= afterClosing & quotes;
            markMasks[chunk] = marks & ~quoted;
            lineEndMasks[chunk] &= ~quoted;
            inside = quoted >> 63;
            markBefore = marks >>> 63;
            closingBefore = (quotes & ~quoted) >>> 63;
        }
        endsInsideQuotes = inside != 0;
        simpleQuotes = innerQuotes == 0 && afterQuoteCount == 0;
    }

    private static long runningParity(long bits) {
        long parity = bits ^ (bits << 1);
        parity ^= parity << 2;
        parity ^= parity << 4;
        parity ^= parity << 8;
        parity ^= parity << 16;
        return parity ^ (parity << 32);
    }

    private void addAfterQuote(int position, int limit) {
        if (position < limit) {
            if (afterQuoteCount == afterQuotes.length) {
                afterQuotes = Arrays.copyOf(afterQuotes, 2 * afterQuoteCount);
            }
            afterQuotes[afterQuoteCount++] = position;
        }
    }

    /** Lists one chunk's marks. The first few are written whether or not they exist, which saves branching. */
    private void list(int start, long marks, long lineEndMask) {
        if (count + 2 * Long.SIZE > positions.length || lineEndCount + 2 * Long.SIZE > lineEnds.length) {
            grow();
        }
        int first = count;
        int next = lineEndCount;
        lineEndCount += Long.bitCount(lineEndMask);
        long ends = lineEndMask;
        do {
            lineEnds[next++] = first + Long.bitCount(marks & (ends - 1) & ~ends);
            ends &= ends - 1;
            lineEnds[next++] = first + Long.bitCount(marks & (ends - 1) & ~ends);
            ends &= ends - 1;
        } while (ends != 0);
        count += Long.bitCount(marks);
        int[] listed = positions;
        long rest = marks;
        do {
            for (int index = 0; index < 8; index++) {
                listed[first + index] = start + Long.numberOfTrailingZeros(rest);
                rest &= rest - 1;
            }
            first += 8;
        } while (rest != 0);
    }

    private void grow() {
        positions = Arrays.copyOf(positions, Math.max(positions.length, 2 * count + 2 * Long.SIZE));
        lineEnds = Arrays.copyOf(lineEnds, Math.max(lineEnds.length, 2 * lineEndCount + 2 * Long.SIZE));
    }

    /** Adds the line end that the last line of a file may lack. */
    void addLineEnd(int position) {
        lineEnds[lineEndCount++] = count;
        positions[count++] = position;
    }
}
