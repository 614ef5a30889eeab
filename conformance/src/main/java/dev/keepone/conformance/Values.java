package dev.keepone.conformance;

import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.ColumnType.Kind;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The meaning of a sample's cells, whichever way an engine spells them. */
public final class Values {
    private Values() {}

    /** The rows with one spelling for each value, so that they can be compared. */
    public static List<List<String>> normalized(List<Column> columns, List<List<String>> rows) {
        List<List<String>> normalized = new ArrayList<>();
        for (List<String> row : rows) {
            if (row.size() != columns.size()) {
                throw new AssertionError("The row " + row + " does not fit the columns " + columns);
            }
            List<String> cells = new ArrayList<>();
            for (String cell : row) {
                cells.add(normalized(columns.get(cells.size()).type().kind(), cell));
            }
            normalized.add(cells);
        }
        return normalized;
    }

    private static String normalized(Kind kind, String cell) {
        if (cell.isEmpty() || kind == Kind.TEXT) {
            return cell;
        }
        if (kind == Kind.TIMESTAMP) {
            return LocalDateTime.parse(cell.replace(' ', 'T')).toString();
        }
        return cell.equalsIgnoreCase("NaN")
                ? "NaN"
                : new BigDecimal(cell).stripTrailingZeros().toPlainString();
    }

    static int compare(Kind kind, String left, String right) {
        if (kind == Kind.TEXT || kind == Kind.TIMESTAMP) {
            return Arrays.compare(
                    left.codePoints().toArray(), right.codePoints().toArray());
        }
        return kind == Kind.FLOAT
                ? Double.compare(Double.parseDouble(left), Double.parseDouble(right))
                : new BigDecimal(left).compareTo(new BigDecimal(right));
    }
}
