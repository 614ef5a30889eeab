package dev.keepone.jdbc;

import dev.keepone.core.sql.TableName;
import java.time.Instant;
import java.util.Optional;

/**
 * A recorded change to a table.
 *
 * @param removed rows deleted from the table
 * @param inserted rows that a merge added
 * @param updated rows that a merge replaced
 * @param index the unique index that the run was to add
 */
public record Run(
        String id,
        TableName table,
        Action action,
        State state,
        Instant started,
        long removed,
        long inserted,
        long updated,
        Optional<String> index) {
    /** What was done. */
    public enum Action {
        DELETE,
        REBUILD,
        MERGE,
        /** Recorded by a later release, in a format that this one cannot read. */
        UNKNOWN
    }

    /** Where the run stands. */
    public enum State {
        /** Under way or interrupted, and so without effect on the table. Seen only where DDL cannot roll back. */
        STARTED,
        APPLIED,
        UNDONE,
        /** Its saved rows are gone. */
        PURGED,
        UNKNOWN
    }
}
