package dev.keepone.files.engine;

import dev.keepone.core.Keep;
import dev.keepone.files.io.Bytes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Picks the winners of one partition after another, and marks the losers. Keys that find no room in the table are
 * partitioned again by a new hash and resolved afterwards. One for each thread.
 */
final class Resolver {
    private static final int FAN_OUT = 16;

    private final GroupTable table;
    private final Keep keep;
    private final RowSet.Batch losers;
    private final PageStore store;
    private final Budget budget;
    private final long hashMask;
    private final Listener listener;
    private final Bytes buffer = new Bytes();
    private final Batch batch;

    private @Nullable Overflow overflow;
    private long keys;
    private long duplicateKeys;
    private long tiedKeys;
    private long conflictingKeys;

    /** Sees each table once its winners are final. */
    interface Listener {
        Listener NONE = (table, repeatedGroups, members) -> {};

        void resolved(GroupTable table, int[] repeatedGroups, Members members);

        default Listener and(Listener other) {
            return (table, repeatedGroups, members) -> {
                resolved(table, repeatedGroups, members);
                other.resolved(table, repeatedGroups, members);
            };
        }
    }

    /** Goes through the entries of the table's repeated keys once more. */
    interface Members {
        void forEach(MemberVisitor visitor);
    }

    interface MemberVisitor {
        void visit(int group, byte[] bytes, int entry);
    }

    private final class Overflow {
        private final KeyHasher hasher = new KeyHasher(hashMask);
        private final Chain[] partitions = Chain.array(FAN_OUT, store, budget.pageSize());
    }

    Resolver(
            GroupTable table,
            Keep keep,
            RowSet losers,
            PageStore store,
            Budget budget,
            long hashMask,
            Listener listener) {
        this.table = table;
        this.keep = keep;
        this.losers = new RowSet.Batch(losers);
        this.store = store;
        this.budget = budget;
        this.hashMask = hashMask;
        this.listener = listener;
        batch = new Batch(new KeyHasher(hashMask));
    }

    void resolve(List<Chain> partition) {
        Deque<List<Chain>> waiting = new ArrayDeque<>();
        waiting.push(partition);
        while (!waiting.isEmpty()) {
            resolveWhatFits(waiting.pop());
            if (overflow != null) {
                for (Chain chain : overflow.partitions) {
                    waiting.push(List.of(chain));
                }
                overflow = null;
            }
        }
        losers.flush();
    }

    private void resolveWhatFits(List<Chain> partition) {
        long entries = 0;
        for (Chain chain : partition) {
            entries += chain.count();
        }
        if (entries == 0) {
            return;
        }
        table.reset(entries);
        for (Chain chain : partition) {
            chain.readAll(buffer, this::addEntries);
        }
        int[] repeated = table.repeatedGroups();
        count(repeated);
        listener.resolved(table, repeated, visitor -> {
            for (Chain chain : partition) {
                chain.readAll(buffer, (bytes, from, to) -> visitMembers(bytes, from, to, visitor));
            }
        });
    }

    private void addEntries(byte[] bytes, int from, int to) {
        for (int done = from; done < to; ) {
            done = batch.fill(bytes, done, to);
            addBatch(bytes);
        }
    }

    private void addBatch(byte[] bytes) {
        for (int index = 0; index < batch.count; index++) {
            int entry = batch.starts[index];
            long loser = table.add(bytes, entry, batch.hashes[index]);
            if (loser >= 0) {
                losers.add(loser);
            } else if (loser == GroupTable.NO_ROOM) {
                postpone(bytes, entry);
            }
        }
    }

    private void postpone(byte[] bytes, int entry) {
        if (overflow == null) {
            overflow = new Overflow();
        }
        int partition = (int) overflow.hasher.hash(bytes, entry) & (FAN_OUT - 1);
        overflow.partitions[partition].add(bytes, entry, Entry.size(bytes, entry));
    }

    private void count(int[] repeated) {
        keys += table.keys();
        duplicateKeys += repeated.length;
        for (int group : repeated) {
            tiedKeys += table.isTied(group) ? 1 : 0;
            conflictingKeys += table.isConflicting(group) ? 1 : 0;
            if (keep == Keep.NONE) {
                losers.add(table.winner(group));
            }
        }
    }

    private void visitMembers(byte[] bytes, int from, int to, MemberVisitor visitor) {
        for (int done = from; done < to; ) {
            done = batch.fill(bytes, done, to);
            for (int index = 0; index < batch.count; index++) {
                int group = table.find(bytes, batch.starts[index], batch.hashes[index]);
                if (group != GroupTable.ABSENT && table.isRepeated(group)) {
                    visitor.visit(group, bytes, batch.starts[index]);
                }
            }
        }
    }

    long keys() {
        return keys;
    }

    long duplicateKeys() {
        return duplicateKeys;
    }

    long tiedKeys() {
        return tiedKeys;
    }

    long conflictingKeys() {
        return conflictingKeys;
    }
}
