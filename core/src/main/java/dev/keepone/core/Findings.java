package dev.keepone.core;

import java.util.List;
import java.util.OptionalLong;

/**
 * What is duplicated in an input. In the lists of cell values, a null is the empty string.
 *
 * @param conflictingKeys the repeated keys whose rows are not all exact copies, if rows were compared
 * @param key the names of the key's columns
 * @param largest the largest groups, largest first and then in input order
 */
public record Findings(
        Summary summary,
        OptionalLong conflictingKeys,
        List<String> columns,
        List<String> key,
        List<Group> largest,
        Unit unit) {
    /** What {@link Row#line} counts in a file. */
    public enum Unit {
        LINE,
        ROW
    }

    public Findings(
            Summary summary,
            OptionalLong conflictingKeys,
            List<String> columns,
            List<String> key,
            List<Group> largest) {
        this(summary, conflictingKeys, columns, key, largest, Unit.LINE);
    }

    public Findings {
        columns = List.copyOf(columns);
        key = List.copyOf(key);
        largest = List.copyOf(largest);
    }

    /**
     * The rows of one repeated key.
     *
     * @param key the key's values, as the group's first row has them
     * @param conflicting whether rows were compared and some differ
     * @param decidedBy the order columns, in order, up to the one that put the winner ahead of every other row; empty
     *     if input order chose or no row wins
     * @param rows the first rows in input order, and the winner wherever it is
     */
    public record Group(List<String> key, long size, boolean conflicting, List<String> decidedBy, List<Row> rows) {
        public Group {
            key = List.copyOf(key);
            decidedBy = List.copyOf(decidedBy);
            rows = List.copyOf(rows);
        }
    }

    /**
     * A row and where it is.
     *
     * @param line the line on which it starts or, where the input has no lines, its position, from 1
     */
    public record Row(String source, long line, boolean winner, List<String> cells) {
        public Row {
            cells = List.copyOf(cells);
        }
    }
}
