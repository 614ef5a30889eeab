package dev.keepone.files.engine;

import dev.keepone.files.scan.TextFile;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Whole lines of one file, as the first pass found them.
 *
 * @param firstRow the number, from 0, of its first row among all the inputs' rows
 * @param lines how many it has, if they were counted
 * @param rowLengths two bytes for each row, unless a row is too long for that or there are blank lines
 */
record Block(
        TextFile file,
        long start,
        int length,
        long firstRow,
        int rowCount,
        int lines,
        int checksum,
        @Nullable Page rowLengths) {
    static int checksum(byte[] bytes, int from, int to) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, from, to - from);
        return (int) checksum.getValue();
    }
}
