package dev.keepone.files.engine;

import dev.keepone.core.Summary;
import dev.keepone.files.io.Progress;
import java.util.List;

/**
 * The proof that a decision taken on hashes is the one that the keys give. Equal keys have equal hashes, so it is, if the
 * rows that share a hash have no more keys among them than hashes.
 */
public final class Audit {
    private final RowSet sharingRows;
    private final Summary claim;
    private final Partitions partitions;
    private final List<RowFeeder> feeders;

    /** The partitions are empty, and keep one row of each key. */
    Audit(RowSet sharingRows, Summary claim, Partitions partitions, List<RowFeeder> feeders) {
        this.sharingRows = sharingRows;
        this.claim = claim;
        this.partitions = partitions;
        this.feeders = feeders;
    }

    /** With the losers, these are the rows that share a hash. */
    static Resolver.Listener addingWinnersTo(RowSet rows) {
        RowSet.Batch winners = new RowSet.Batch(rows);
        return (groups, repeatedGroups, _) -> {
            for (int group : repeatedGroups) {
                winners.add(groups.winner(group));
            }
            winners.flush();
        };
    }

    /** Must be shown every block once, by as many threads as the decision allows, each in rising order. */
    public void examine(int thread, BlockReader block) {
        block.feed(sharingRows, feeders.get(thread));
    }

    public boolean passes(Progress progress) {
        Partitions.Outcome found = partitions.resolve(claim.rowsRead(), () -> Resolver.Listener.NONE, progress);
        if (found.keys() + found.losers().size() != sharingRows.size()) {
            throw new IllegalStateException("not every row that shares a hash was compared");
        }
        return found.keys() == claim.duplicateKeys();
    }
}
