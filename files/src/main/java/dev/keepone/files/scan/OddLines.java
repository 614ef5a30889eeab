package dev.keepone.files.scan;

import java.util.Arrays;
import java.util.List;

/**
 * Tells, by its first byte and its length, a line that may be no row though it has a row's cells: a blank one, one of
 * only separators, or the header again.
 */
final class OddLines {
    static final OddLines UNSEEN = new OddLines(Dialect.COMMAS, 0, false);

    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xef, (byte) 0xbb, (byte) 0xbf};

    /** By first byte, a bit for each length modulo 64. */
    private final long[] lengths = new long[1 << Byte.SIZE];

    private final boolean skipsEmptyRows;
    private final List<byte[]> header;

    OddLines(Dialect dialect, int width, boolean skipsEmptyRows) {
        this(dialect, width, skipsEmptyRows, List.of(), 0);
    }

    /** Takes the header's names, and the length of its line, if a line that repeats it is to be refused. */
    OddLines(Dialect dialect, int width, boolean skipsEmptyRows, List<byte[]> header, int headerLength) {
        this.skipsEmptyRows = skipsEmptyRows;
        this.header = header;
        lengths[dialect.separator()] = 1L << (width - 1);
        if (dialect.spaced()) {
            // The last space may have been trimmed.
            lengths[dialect.separator()] |= Long.rotateLeft(0b11, 2 * width - 3);
        }
        if (width == 1) {
            Arrays.fill(lengths, 0, ' ' + 1, -1L);
        }
        if (!header.isEmpty()) {
            int plain = width - 1;
            for (byte[] name : header) {
                plain += name.length;
            }
            // Of two files that were joined, one may quote its names and start with a byte order mark.
            long spellings = (1L << headerLength) | (1L << plain) | (1L << (plain + 2 * width));
            lengths[header.get(0).length == 0 ? dialect.separator() : header.get(0)[0] & 0xff] |= spellings;
            lengths['"'] |= spellings;
            lengths[BYTE_ORDER_MARK[0] & 0xff] |= Long.rotateLeft(spellings, BYTE_ORDER_MARK.length);
        }
    }

    boolean mayBe(byte first, int length) {
        return ((lengths[first & 0xff] >>> length) & 1) != 0;
    }

    boolean skipsEmptyRows() {
        return skipsEmptyRows;
    }

    /** How many cells a line needs to be the header again, or 0 if that is not looked for. */
    int headerWidth() {
        return header.size();
    }

    boolean isName(int index, Cell cell) {
        byte[] name = header.get(index);
        int markEnd = Math.min(cell.to(), cell.from() + BYTE_ORDER_MARK.length);
        return Arrays.equals(cell.bytes(), cell.from(), cell.to(), name, 0, name.length)
                || (index == 0
                        && Arrays.equals(
                                cell.bytes(), cell.from(), markEnd, BYTE_ORDER_MARK, 0, BYTE_ORDER_MARK.length));
    }
}
