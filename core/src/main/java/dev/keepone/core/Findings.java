package dev.keepone.core;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What is duplicated in an input. In the lists of cell values, a null is the empty string or a text file's marker for
 * it; {@link Row#nulls} tells which they are.
 *
 * @param conflictingKeys the repeated keys whose rows are not all exact copies, if rows were compared
 * @param key the names of the key's columns
 * @param largest the largest groups, largest first and then in input order
 * @param profile present if it was asked for
 */
public record Findings(
        Summary summary,
        OptionalLong conflictingKeys,
        List<String> columns,
        List<String> key,
        List<Group> largest,
        Unit unit,
        Optional<Profile> profile) {
    /** What {@link Row#line} counts. */
    public enum Unit {
        LINE,
        ROW,
        /** A table's rows have no order, so they go by their place in their group, winner first. */
        RANK;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Findings(
            Summary summary,
            OptionalLong conflictingKeys,
            List<String> columns,
            List<String> key,
            List<Group> largest) {
        this(summary, conflictingKeys, columns, key, largest, Unit.LINE);
    }

    public Findings(
            Summary summary,
            OptionalLong conflictingKeys,
            List<String> columns,
            List<String> key,
            List<Group> largest,
            Unit unit) {
        this(summary, conflictingKeys, columns, key, largest, unit, Optional.empty());
    }

    public Findings {
        columns = List.copyOf(columns);
        key = List.copyOf(key);
        largest = List.copyOf(largest);
    }

    public Findings with(Profile figures) {
        return new Findings(summary, conflictingKeys, columns, key, largest, unit, Optional.of(figures));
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
     * @param nulls the positions of the cells that are null
     */
    public record Row(String source, long line, boolean winner, List<String> cells, Set<Integer> nulls) {
        public Row {
            cells = List.copyOf(cells);
            nulls = Set.copyOf(nulls);
        }

        /** A row whose empty cells are its nulls. */
        public Row(String source, long line, boolean winner, List<String> cells) {
            this(
                    source,
                    line,
                    winner,
                    cells,
                    positions(cells.size(), column -> cells.get(column).isEmpty()));
        }

        /** A row from an input in which a null and an empty text are different values. */
        public static Row of(String source, long line, boolean winner, List<@Nullable String> values) {
            List<String> cells = new ArrayList<>();
            for (String value : values) {
                cells.add(value == null ? "" : value);
            }
            return new Row(source, line, winner, cells, positions(values.size(), column -> values.get(column) == null));
        }

        private static Set<Integer> positions(int width, IntPredicate isNull) {
            return IntStream.range(0, width).filter(isNull).boxed().collect(Collectors.toSet());
        }

        /** Whether two rows have the same value in a column. */
        public boolean agrees(Row other, int column) {
            boolean isNull = nulls.contains(column);
            return isNull == other.nulls.contains(column)
                    && (isNull || cells.get(column).equals(other.cells.get(column)));
        }
    }
}
