package dev.keepone.spark;

import dev.keepone.files.TextEngine;
import dev.keepone.files.TextSummary;
import dev.keepone.files.engine.Listing;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Where a command's rows come from: text files, Parquet files or a table. */
interface Origin {
    /** How much of the rows a survey compares. */
    enum Depth {
        KEYS,
        ROWS
    }

    /** One of a run's two outputs. */
    enum Side {
        SURVIVORS,
        REMOVED
    }

    /** A rule's outcome, ready to be written. */
    interface Verdict {
        TextSummary counts();

        Dataset<Row> rows(Side side);

        /** The rows as text, in the form that a file of this name has; in the input's form if the name is empty. */
        TextParts.Writer text(Side side, String name);
    }

    /** All the rows, and the hidden columns among theirs that give their order. */
    record Batch(String label, Dataset<Row> rows, List<String> rowOrder) {}

    Verdict decide(Deduplicator deduplicator);

    TextEngine.Survey survey(Deduplicator deduplicator, Listing listing, Depth depth);

    Batch batch(Deduplicator deduplicator);

    /** The extension of an output that keeps the input's format. */
    String extension();

    /** The files that are read. */
    List<InputFile> files();
}
