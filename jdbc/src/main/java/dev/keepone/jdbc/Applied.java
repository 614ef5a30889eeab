package dev.keepone.jdbc;

import dev.keepone.core.Summary;
import java.util.List;
import java.util.Optional;

/**
 * What a change did.
 *
 * @param summary of the table or, for a merge, the batch
 * @param run absent if nothing had to change, or if a copy was made
 * @param notes what else to know, a sentence each
 * @param indexFailure why the unique index could not be added, on an engine that adds it after the commit
 */
public record Applied(Summary summary, Optional<Run> run, List<String> notes, Optional<String> indexFailure) {
    public Applied {
        notes = List.copyOf(notes);
    }
}
