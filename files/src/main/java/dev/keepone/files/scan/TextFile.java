package dev.keepone.files.scan;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Source;

/**
 * One input of a table.
 *
 * @param origin the position of its first byte among all the inputs laid end to end
 */
public record TextFile(Source source, long origin, Layout layout) {
    /** The longest row, in bytes. */
    public static final int LONGEST_ROW = 64 << 20;

    private static final String TOO_LONG = "the row that starts here is longer than the limit of 64 MiB. Look for a"
            + " quote that is not closed, or for missing line ends.";

    /**
     * Indexes the rows that start from {@code from} to {@code stop}, reading as far as the last of them goes.
     *
     * @param window the file's text from {@code offset} on, as far as it has been read
     */
    public void index(Rows rows, Bytes window, long offset, int from, int stop) {
        while (!rows.index(this, offset, window.array(), from, stop, window.length())) {
            int unfinished = window.length() - rows.end();
            if (unfinished > LONGEST_ROW + LineEnds.LONGEST) {
                throw new Fault(origin + offset + rows.end(), TOO_LONG);
            }
            int more = Math.min(3 * unfinished + 64, LONGEST_ROW + LineEnds.LONGEST + 1 - unfinished);
            long read = offset + window.length();
            source.read(read, Math.min(source.size(), read + more), window);
        }
    }

    /** Reads and indexes the rows that start from one position to another, into a new window. */
    public void index(Rows rows, long from, long stop) {
        Bytes window = new Bytes();
        source.read(from, Math.min(source.size(), stop + 1024), window);
        index(rows, window, from, 0, (int) (stop - from));
    }
}
