package dev.keepone.files.scan;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Source;

/** Counts the rows in a sheet's text, where a line break inside a cell starts no new one. */
final class SheetRows {
    private static final int READ_SIZE = 1 << 16;

    private long position;
    private long rows;

    private SheetRows(Source sheet, long from, long to, long mostRows) {
        Bytes block = new Bytes();
        boolean quoted = false;
        for (position = from; position < to && rows < mostRows; ) {
            block.clear();
            sheet.read(position, Math.min(to, position + READ_SIZE), block);
            for (int at = 0; at < block.length() && rows < mostRows; at++, position++) {
                quoted ^= block.array()[at] == '"';
                rows += !quoted && block.array()[at] == '\n' ? 1 : 0;
            }
        }
    }

    /** How many rows end between the start of one and a later position. */
    static long count(Source sheet, long from, long to) {
        return new SheetRows(sheet, from, to, Long.MAX_VALUE).rows;
    }

    static long startOf(Source sheet, int row) {
        return new SheetRows(sheet, 0, sheet.size(), row - 1L).position;
    }
}
