package dev.keepone.conformance;

import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A small input. An empty cell is null, as it is in a text file. The types are text, integer, decimal (two places),
 * double and timestamp.
 *
 * <p>A table has no row order, so a sample either starts with the column {@link #POSITION}, which numbers its rows, or
 * lists tied rows in the order of their remaining columns. Either way, files and tables break a tie alike.
 */
public record Sample(Schema schema, List<List<String>> rows) {
    public static final String POSITION = "seq";

    /** Takes columns as {@code name:type} and then rows, with a bar between cells. */
    public static Sample of(String header, String... rows) {
        List<Column> columns = new ArrayList<>();
        for (String column : cells(header)) {
            int colon = column.lastIndexOf(':');
            columns.add(Column.of(column.substring(0, colon), column.substring(colon + 1)));
        }
        return new Sample(
                Schema.of(columns), List.of(rows).stream().map(Sample::cells).toList());
    }

    static List<String> cells(String row) {
        return List.of(row.split("\\|", -1));
    }

    /** This sample with {@link #POSITION} as its first column and primary key. */
    public Sample numbered() {
        List<Column> columns = new ArrayList<>(schema.columns());
        columns.add(0, Column.of(POSITION, "integer").notNull());
        List<List<String>> numbered = new ArrayList<>();
        for (List<String> row : rows) {
            List<String> cells = new ArrayList<>(row);
            cells.add(0, Integer.toString(numbered.size() + 1));
            numbered.add(cells);
        }
        return new Sample(new Schema(columns, List.of(POSITION)), numbered);
    }

    public Optional<String> rowOrder() {
        return schema.primaryKey().stream().findFirst();
    }

    public boolean hasNaN() {
        return rows.stream().anyMatch(row -> row.contains("NaN"));
    }

    public boolean isAscii() {
        return rows.toString().chars().allMatch(character -> character < 128);
    }
}
