package dev.keepone.files.engine;

import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;

/**
 * Settles a thread's repeats among themselves as they are read, so that an input of few keys takes little memory and
 * never spills. It is given up for good once repeats prove rare. One for each thread.
 */
final class Combiner {
    private final GroupTable table;
    private final RowSet.Batch losers;
    private final int trialSize;
    private final int[] guesses = new int[Batch.CAPACITY];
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

    /** Takes what it can of a batch, and passes on the place in it of each other entry. */
    void absorb(byte[] bytes, Batch batch, IntConsumer others) {
        table.guess(batch, guesses);
        for (int index = 0; index < batch.count; index++) {
            long loser = table.addAt(guesses[index], bytes, batch.starts[index], batch.hashes[index]);
            if (loser >= 0) {
                losers.add(loser);
                repeats++;
            } else if (loser == GroupTable.NO_ROOM) {
                full = true;
                others.accept(index);
            }
        }
        tried += batch.count;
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
