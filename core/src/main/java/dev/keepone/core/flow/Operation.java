package dev.keepone.core.flow;

import dev.keepone.core.Keep;
import java.util.List;
import java.util.Optional;

/** What a stage does to its rows. */
public sealed interface Operation {
    /** Passes rows on unchanged. */
    Operation COPY = new Reshape(Modify.NOTHING);

    /**
     * A source. Without columns of its own, it has those of its link.
     *
     * @param table the database table that the job reads
     * @param fileNameColumn the column that holds the name of each row's file
     */
    record Read(
            List<Field> fields, Optional<FileFormat> format, Optional<String> table, Optional<String> fileNameColumn)
            implements Operation {}

    /** A target. It takes its columns by name; without any, it takes all that arrive. */
    record Write(List<Field> fields, Optional<FileFormat> format) implements Operation {}

    record Reshape(Modify modify) implements Operation {}

    /**
     * Spreads rows over partitions, which SQL need not do.
     *
     * @param keys rows equal in these stay together; none means that any rows may be parted
     */
    record Partition(List<SortKey> keys) implements Operation {}

    /** Orders its rows, and adds a column for each flag. */
    record Sort(List<SortKey> keys, boolean stable, boolean unique, List<Flag> flags) implements Operation {}

    /** A column that is 1 on the first row of each group of the leading {@code keys} sort keys, else 0. */
    record Flag(String column, int keys) {}

    /**
     * Keeps one row of each key. No key means the whole row.
     *
     * @param trustsOrder whether the job adds no sort of its own, so that it counts on its input being grouped
     */
    record Deduplicate(List<SortKey> keys, Keep keep, boolean trustsOrder) implements Operation {}

    /** Joins its inputs end to end or, given keys, merges them in that order. */
    record Funnel(List<SortKey> keys) implements Operation {}

    /** Gives a row for each key. A statistic of nothing but nulls is 0, unless {@code nullResults}. */
    record Aggregate(List<SortKey> keys, List<Measure> measures, boolean nullResults) implements Operation {}

    /**
     * One result of an aggregation.
     *
     * @param type the result's type; if absent, that of the column
     */
    record Measure(String target, Statistic statistic, String column, Optional<FieldType> type) {}

    /** What an aggregation can work out. */
    enum Statistic {
        ROWS,
        COUNT,
        MISSING,
        SUM,
        MIN,
        MAX,
        MEAN,
        RANGE,
        SUM_OF_SQUARES,
        CORRECTED_SUM_OF_SQUARES,
        VARIANCE,
        STANDARD_DEVIATION,
        STANDARD_ERROR,
        PERCENT_VARIATION
    }

    /** A stage whose work is not translated. Each of its output links becomes an input. */
    record Boundary(String reason, Passes passes) implements Operation {}

    /** A stage of a kind that translates, set up in a way that does not. Queries that need it fail. */
    record Refused(String reason) implements Operation {}

    /** What is known of a boundary's output, beyond the columns that its links declare. */
    enum Passes {
        NOTHING,
        /** Some of its input's rows, in their order. */
        ROWS,
        /** Rows made from its input's, in their order. */
        ORDER,
        /** The columns of all its inputs. */
        JOINED_COLUMNS,
        /** A result code, and each of two inputs' columns under {@code first} and {@code second}. */
        COMPARED_COLUMNS
    }
}
