package dev.keepone.files.scan;

import java.util.List;
import java.util.stream.IntStream;

/** Where a file's rows start and how they are cut into cells. Of JSON Lines it says only that all lines are rows. */
public final class Layout {
    private final Dialect dialect;
    private final List<String> names;
    private final long headerStart;
    private final long rowsStart;
    private final int[] cellOfColumn;
    private final boolean inTableOrder;
    private final Signs signs;

    /**
     * What the first lines showed.
     *
     * @param numbersRows whether the first column is the row numbers that pandas and R add
     * @param underlined whether a line of dashes lies between the header and the rows
     * @param doubtsEscapes whether the file may have {@link Escapes}, though nobody has said so
     */
    record Signs(
            NullMarkers markers, OddLines oddLines, boolean numbersRows, boolean underlined, boolean doubtsEscapes) {
        static final Signs NONE = new Signs(NullMarkers.UNSEEN, OddLines.UNSEEN, false, false, false);
    }

    Layout(Dialect dialect, List<String> names, long headerStart, long rowsStart, Signs signs) {
        this(
                dialect,
                names,
                headerStart,
                rowsStart,
                signs,
                IntStream.range(0, names.size()).toArray());
    }

    private Layout(
            Dialect dialect, List<String> names, long headerStart, long rowsStart, Signs signs, int[] cellOfColumn) {
        this.signs = signs;
        this.dialect = dialect;
        this.names = List.copyOf(names);
        this.headerStart = headerStart;
        this.rowsStart = rowsStart;
        this.cellOfColumn = cellOfColumn;
        boolean ordered = true;
        for (int column = 0; column < cellOfColumn.length; column++) {
            ordered &= cellOfColumn[column] == column;
        }
        inTableOrder = ordered;
    }

    /** A layout with no header, whose rows may have any number of cells. */
    static Layout unknown(Dialect dialect) {
        return new Layout(dialect, List.of(), 0, 0, Signs.NONE);
    }

    /** This layout in a table whose columns come in another order. */
    Layout arranged(int[] cellOfColumn) {
        return new Layout(dialect, names, headerStart, rowsStart, signs, cellOfColumn.clone());
    }

    public Dialect dialect() {
        return dialect;
    }

    Signs signs() {
        return signs;
    }

    List<String> names() {
        return names;
    }

    /** Where the header starts, after any title lines. Equal to {@link #rowsStart} if there is no header. */
    public long headerStart() {
        return headerStart;
    }

    public long rowsStart() {
        return rowsStart;
    }

    /** Whether the file has the table's columns in the table's order. */
    public boolean inTableOrder() {
        return inTableOrder;
    }

    /** For each column of the table, its place in this file's rows. Not to be changed. */
    int[] cellOfColumn() {
        return cellOfColumn;
    }
}
