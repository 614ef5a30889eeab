package dev.keepone.files.engine;

import dev.keepone.files.io.Bytes;
import java.util.function.ObjIntConsumer;

/**
 * Settles a thread's repeats among themselves as they are read, so that an input of few keys takes little memory and
 * never spills. It is given up for good once repeats prove rare. One for each thread.
 */
final class Combiner {
    /** The destination of an entry that needs none. */
    static final int ABSORBED = -1;

    private final GroupTable table;
    private final RowSet.Batch losers;
    private final int trialSize;
    private int tried;
    private int repeats;
    private boolean full;

    /** Takes how many entries to try between two judgements of its worth. */
    Combiner(GroupTable table, RowSet losers, int trialSize) {
        this.table = table;
        this.losers = new RowSet.Batch(losers);
        this.trialSize = trialSize;
        table.reset(trialSize);
    }

    /** Takes what it can of a batch of entries. */
    void absorb(Bytes entries, int[] destinations) {
        byte[] bytes = entries.array();
        table.prefetch(bytes, 0, entries.length());
        int index = 0;
        for (int entry = 0; entry < entries.length(); entry = Entry.end(bytes, entry), index++) {
            long loser = table.add(bytes, entry);
            if (loser >= 0) {
                losers.add(loser);
                repeats++;
            }
            if (loser == GroupTable.NO_ROOM) {
                full = true;
            } else {
                destinations[index] = ABSORBED;
            }
        }
        tried += index;
    }

    /** While the table fills, a few repeats promise more. Once it is full, they have to pay for the misses. */
    boolean isWorthwhile() {
        if (tried < trialSize) {
            return true;
        }
        boolean worthwhile = repeats >= (full ? tried - tried / 3 : tried / 16);
        tried = 0;
        repeats = 0;
        return worthwhile;
    }

    /** Gives up each key's best entry, which remembers whether it had rivals. */
    void drain(ObjIntConsumer<byte[]> consumer) {
        losers.flush();
        table.forEachWinner(consumer);
    }
}
