package dev.keepone.spark;

import dev.keepone.core.Rule;
import dev.keepone.files.engine.Slice;
import dev.keepone.files.order.OrderType;
import dev.keepone.files.order.Testimony;
import dev.keepone.files.scan.ReadOptions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;

/**
 * What every task on text needs to know.
 *
 * @param first the file that gives the table its columns
 * @param members the members of JSON Lines, as far as they are known
 * @param readings how the order columns are to be read, once all their values have been seen
 */
record TextJob(
        Rule rule,
        ReadOptions options,
        Map<String, OrderType> types,
        TextInput first,
        List<String> members,
        Optional<Testimony> readings) {
    /**
     * A task's share of a file: the rows that start after {@code from}, up to and at {@code stop}.
     *
     * @param origin the position of the file among all the inputs laid end to end
     * @param start where its first row starts, or {@link #UNKNOWN}
     */
    record Span(TextInput input, long origin, long from, long stop, long start) {
        static final long UNKNOWN = -1;

        Span startingAt(long position) {
            return new Span(input, origin, from, stop, position);
        }
    }

    /** A span whose rows are known, and the id of the first. */
    record Split(Span span, Slice slice, long firstId) {}

    TextJob knowing(List<String> allMembers, Optional<Testimony> settled) {
        return new TextJob(rule, options, types, first, allMembers, settled);
    }

    /** Runs a function on each item in a task of its own. */
    static <T, R> List<R> each(
            SparkSession spark, List<T> items, org.apache.spark.api.java.function.Function<T, R> function) {
        return Parcel.openAll(tasks(spark, items)
                .map(item -> Parcel.of(function.call(item.open())))
                .collect());
    }

    static <T> JavaRDD<Parcel<T>> tasks(SparkSession spark, List<T> items) {
        return Sql.context(spark).parallelize(items.stream().map(Parcel::of).toList(), Math.max(1, items.size()));
    }
}
