package dev.keepone.spark;

import java.io.IOException;

/** An output, checked before the costly part. Nothing shows until it is committed, and closing it drops the rest. */
interface Delivery extends AutoCloseable {
    /** Writes the rows out of sight, and returns how many are there. */
    long stage(Origin.Verdict verdict, Origin.Side side) throws IOException;

    void commit() throws IOException;

    @Override
    void close() throws IOException;
}
