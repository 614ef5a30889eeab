package dev.keepone.spark;

import dev.keepone.core.Summary;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** What a rule makes of some rows. Neither set of rows has an order. */
public interface Deduplicated {
    /** The rows that stay, with the rule's projection and rank column. */
    Dataset<Row> survivors();

    /** The other rows, with the input's columns. */
    Dataset<Row> removed();

    /** The counts. The first call may run a job. */
    Summary summary();
}
