package dev.keepone.core.flow;

import java.util.List;
import java.util.Optional;

/**
 * How a job lays out a delimited text file.
 *
 * @param header whether the first line holds the column names
 * @param cells one for each cell of a line, in order
 * @param problem why keepone cannot read or write such a file, if it cannot
 */
public record FileFormat(
        char delimiter,
        String lineEnd,
        boolean header,
        boolean endsWithDelimiter,
        List<Cell> cells,
        Optional<String> problem) {

    /**
     * How one column is written.
     *
     * @param pattern the format of a date, time or timestamp
     */
    public record Cell(String column, Optional<Character> quote, Optional<String> nullText, Optional<String> pattern) {}

    public FileFormat {
        cells = List.copyOf(cells);
    }

    public Optional<Cell> cell(String column) {
        return cells.stream().filter(cell -> cell.column().equals(column)).findFirst();
    }
}
