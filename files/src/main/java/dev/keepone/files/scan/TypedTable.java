package dev.keepone.files.scan;

import dev.keepone.core.Columns;
import java.util.List;

/** Rows that are stored by column and state their own types, in blocks that threads can read at once. */
public interface TypedTable {
    Columns columns();

    long rows();

    int blocks();

    /** About how many bytes a row's values take in some columns. */
    int width(List<Integer> columns);

    /** The most bytes that a reader of some columns holds. */
    long readerMemory(List<Integer> columns);

    /** One for each thread. */
    Reader newReader();

    interface Reader {
        /** Adds a column to those that are read, and returns where its values will be. */
        TypedColumn column(int index);

        /** Sets the columns to each stretch of a block's rows in turn. */
        void read(int block, Stretches stretches);
    }

    interface Stretches {
        void accept(long firstRow, int rows);

        /** The first row from one on that is of any use, or {@code to}. Those before it may be passed over. */
        default long nextWanted(long from, long to) {
            return from;
        }
    }
}
