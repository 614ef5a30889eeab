package dev.keepone.files.scan;

import java.util.Arrays;

/**
 * Finds the separators and line ends that are outside quotes. It works on bit masks of 64 bytes each, so that its time
 * does not depend on predicting where cells end.
 */
final class CsvMarks {
    private static final int CHUNKS_AT_ONCE = 32;

    /** The position of each mark, after a first entry for the byte before the text. */
    int[] positions = new int[256];

    int count;

    /** The index in {@link #positions} of each CR and LF. */
    int[] lineEnds = new int[256];

    int lineEndCount;

    /** The position of each byte that follows a closing quote, yet is neither a mark nor a quote. */
    int[] afterQuotes = new int[16];

    int afterQuoteCount;
    boolean hasQuotes;
    boolean endsInsideQuotes;
    boolean quotesLineEnds;

    /** Whether the first and last byte of each quoted cell are its only quotes. */
    boolean simpleQuotes;

    /** Whether any quote is text in an unquoted cell. */
    boolean strayQuotes;

    private final ByteClasses classes = new ByteClasses();

    void find(byte[] bytes, int from, int limit, Dialect dialect) {
        int chunks = classes.classify(bytes, from, limit, dialect.separator());
        afterQuoteCount = 0;
        endsInsideQuotes = false;
        quotesLineEnds = false;
        simpleQuotes = true;
        strayQuotes = false;
        hasQuotes = dialect.quoted() && anyQuotes(chunks);
        if (hasQuotes) {
            unmarkQuoted(bytes, from, limit, chunks, dialect);
        }
        positions[0] = from - 1;
        count = 1;
        lineEndCount = 0;
        listAll(from, chunks);
    }

    private boolean anyQuotes(int chunks) {
        long quotes = 0;
        for (int chunk = 0; chunk < chunks; chunk++) {
            quotes |= classes.quotesAndLineEnds[chunk] & ~classes.separatorsAndLineEnds[chunk];
        }
        return quotes != 0;
    }

    private void unmarkQuoted(byte[] bytes, int from, int limit, int chunks, Dialect dialect) {
        long inside = 0;
        long markBefore = 1;
        long closingBefore = 0;
        long innerQuotes = 0;
        long innerLineEnds = 0;
        long strays = 0;
        for (int chunk = 0; chunk < chunks; chunk++) {
            long marks = classes.separatorsAndLineEnds[chunk];
            long quotes = classes.quotesAndLineEnds[chunk] & ~marks;
            long cellStarts = (marks << 1) | markBefore;
            if (dialect.spaced()) {
                cellStarts |= afterSpaces(bytes, from, chunk, quotes, dialect.separator());
            }
            long quoted;
            long afterClosing;
            long stray = 0;
            do {
                // A quote opens only at a cell's start, or as the second of a doubled pair. Any other is text.
                quotes ^= Long.lowestOneBit(stray);
                quoted = runningParity(quotes) ^ inside;
                afterClosing = ((quotes & ~quoted) << 1) | closingBefore;
                stray = quotes & quoted & ~(cellStarts | afterClosing);
                strays |= stray;
            } while (stray != 0);
            for (long text = afterClosing & ~(marks | quotes); text != 0; text &= text - 1) {
                addAfterQuote(from + chunk * Long.SIZE + Long.numberOfTrailingZeros(text), limit);
            }
            innerQuotes |= afterClosing & quotes;
            innerLineEnds |= marks & quoted & classes.quotesAndLineEnds[chunk];
            classes.separatorsAndLineEnds[chunk] = marks & ~quoted;
            inside = quoted >> 63;
            markBefore = marks >>> 63;
            closingBefore = (quotes & ~quoted) >>> 63;
        }
        endsInsideQuotes = inside != 0;
        quotesLineEnds = innerLineEnds != 0;
        simpleQuotes = innerQuotes == 0 && afterQuoteCount == 0;
        strayQuotes = strays != 0;
    }

    /** Those of a chunk's quotes that only spaces part from the mark before. */
    private static long afterSpaces(byte[] bytes, int from, int chunk, long quotes, char separator) {
        long found = 0;
        for (long rest = quotes; rest != 0; rest &= rest - 1) {
            int at = from + chunk * Long.SIZE + Long.numberOfTrailingZeros(rest) - 1;
            while (at >= from && bytes[at] == ' ') {
                at--;
            }
            if (at < from || bytes[at] == separator || LineEnds.isLineEnd(bytes[at])) {
                found |= Long.lowestOneBit(rest);
            }
        }
        return found;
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

    /** Lists the marks. The first few of a chunk are written whether or not they exist, which saves branching. */
    private void listAll(int from, int chunks) {
        long[] allMarks = classes.separatorsAndLineEnds;
        long[] allEnds = classes.quotesAndLineEnds;
        for (int chunk = 0; chunk < chunks; chunk += CHUNKS_AT_ONCE) {
            int room = Long.SIZE * (CHUNKS_AT_ONCE + 1);
            if (count + room > positions.length) {
                positions = Arrays.copyOf(positions, 2 * count + room);
            }
            if (lineEndCount + room > lineEnds.length) {
                lineEnds = Arrays.copyOf(lineEnds, 2 * lineEndCount + room);
            }
            int last = Math.min(chunks, chunk + CHUNKS_AT_ONCE);
            listLineEnds(allMarks, allEnds, chunk, last);
            listPositions(allMarks, from, chunk, last);
        }
    }

    private void listLineEnds(long[] allMarks, long[] allEnds, int from, int to) {
        int[] listed = lineEnds;
        int first = count;
        int total = lineEndCount;
        for (int chunk = from; chunk < to; chunk++) {
            long marks = allMarks[chunk];
            long ends = marks & allEnds[chunk];
            int next = total;
            total += Long.bitCount(ends);
            do {
                listed[next++] = first + Long.bitCount(marks & (ends - 1) & ~ends);
                ends &= ends - 1;
                listed[next++] = first + Long.bitCount(marks & (ends - 1) & ~ends);
                ends &= ends - 1;
            } while (ends != 0);
            first += Long.bitCount(marks);
        }
        lineEndCount = total;
    }

    private void listPositions(long[] allMarks, int origin, int from, int to) {
        int[] listed = positions;
        int total = count;
        for (int chunk = from; chunk < to; chunk++) {
            long rest = allMarks[chunk];
            int start = origin + chunk * Long.SIZE;
            int next = total;
            total += Long.bitCount(rest);
            do {
                for (int index = 0; index < 8; index++) {
                    listed[next + index] = start + Long.numberOfTrailingZeros(rest);
                    rest &= rest - 1;
                }
                next += 8;
            } while (rest != 0);
        }
        count = total;
    }

    /** Adds the line end that the last line of a file may lack. */
    void addLineEnd(int position) {
        lineEnds[lineEndCount++] = count;
        positions[count++] = position;
    }
}
