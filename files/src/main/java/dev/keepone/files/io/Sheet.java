package dev.keepone.files.io;

/**
 * A sheet of a workbook as CSV in UTF-8. Each of its rows is one record, and an empty one is a blank line, so that they
 * keep their numbers. The other records all have the same cells, from the first column in use to the last.
 */
public interface Sheet extends Store {
    long size();

    /** The sheet without the columns that only the rows above this one use. Those rows may have become blank. */
    Sheet from(long row);

    /** Whether a column holds a number with decimals, which shows that its decimal mark is a point. */
    boolean hasDecimals(int column);
}
