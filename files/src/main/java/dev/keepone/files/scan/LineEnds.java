package dev.keepone.files.scan;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Source;
import dev.keepone.files.io.Words;

/** A line ends with LF, CR LF or CR; or with CR CR LF, which is CR LF written through a Windows text stream. */
public final class LineEnds {
    /** The most bytes that a line end takes. */
    public static final int LONGEST = 3;

    private static final int READ_SIZE = 1 << 18;

    private LineEnds() {}

    public static boolean isLineEnd(byte value) {
        return value == '\n' || value == '\r';
    }

    /** The position of the next line end, or the limit. */
    public static int find(byte[] bytes, int from, int limit) {
        return Words.indexOf(bytes, from, limit, '\n', '\r');
    }

    /** The position after the line end that starts at a position. */
    public static int skip(byte[] bytes, int at, int limit) {
        if (at >= limit) {
            return limit;
        }
        if (bytes[at] == '\r' && at + 1 < limit) {
            if (bytes[at + 1] == '\n') {
                return at + 2;
            }
            if (bytes[at + 1] == '\r' && at + 2 < limit && bytes[at + 2] == '\n') {
                return at + 3;
            }
        }
        return at + 1;
    }

    /** How many line ends start between two positions of a source. In a sheet, only those that end a row count. */
    public static long count(Source source, long from, long to) {
        if (source.isSheet()) {
            return SheetRows.count(source, from, to);
        }
        Bytes buffer = new Bytes();
        long lines = 0;
        for (long start = from; start < to; ) {
            int length = (int) Math.min(READ_SIZE, to - start);
            buffer.clear();
            source.read(start, Math.min(source.size(), start + length + LONGEST), buffer);
            int at = 0;
            for (int end; (end = find(buffer.array(), at, length)) < length; lines++) {
                at = skip(buffer.array(), end, buffer.length());
            }
            start += Math.max(at, length);
        }
        return lines;
    }
}
