package dev.keepone.spark;

import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Queue;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.jspecify.annotations.Nullable;
import scala.collection.AbstractIterator;
import scala.collection.Iterator;
import scala.collection.mutable.LongMap;
import scala.runtime.AbstractFunction1;

/** One task's part of a {@link Contest}. An entry that it gives is valid until the next is asked for. */
abstract class Round extends AbstractIterator<Object> {
    final Referee referee;

    /** Entries that have met all whom they will meet in this task. */
    final Queue<UnsafeRow> released = new ArrayDeque<>();

    private final Iterator<Object> entries;
    private final long bystander = -TaskContext.getPartitionId();
    private @Nullable UnsafeRow upcoming;

    enum Kind {
        /** Drops some of the losers, from entries in any order. */
        HEAT,
        /** Drops every loser, from entries in the order of their hashes. */
        FINAL,
        /** As a final, but the losers stay, as bystanders. */
        FINAL_WITH_LOSERS
    }

    static final class Starter extends AbstractFunction1<Iterator<Object>, Iterator<Object>> implements Serializable {
        private static final long serialVersionUID = 1L;

        private final Kind kind;
        private final Referee.Terms terms;

        Starter(Kind kind, Referee.Terms terms) {
            this.kind = kind;
            this.terms = terms;
        }

        @Override
        public Iterator<Object> apply(Iterator<Object> entries) {
            Referee referee = new Referee(terms);
            return kind == Kind.HEAT ? new Heat(entries, referee) : new Final(entries, referee, kind);
        }

        /** What a plan shows. */
        @Override
        public String toString() {
            return "keepone " + kind;
        }
    }

    private Round(Iterator<Object> entries, Referee referee) {
        this.entries = entries;
        this.referee = referee;
    }

    /** Takes an entry that is only lent. Gives one that is to go on at once, if there is any. */
    abstract @Nullable UnsafeRow enter(UnsafeRow entry, long hash);

    /** Moves all that are held to {@link #released}. */
    abstract void release();

    /** Takes an entry out of the contest. It is then shuffled by the task that it came from, not by its key. */
    final UnsafeRow aside(UnsafeRow entry) {
        entry.setLong(Referee.COPIES, bystander);
        return entry;
    }

    @Override
    public final boolean hasNext() {
        while (upcoming == null && released.isEmpty() && entries.hasNext()) {
            UnsafeRow entry = (UnsafeRow) entries.next();
            upcoming = entry.getLong(Referee.COPIES) > 0 ? enter(entry, referee.hash(entry)) : aside(entry);
        }
        if (upcoming == null) {
            if (released.isEmpty()) {
                release();
            }
            upcoming = released.poll();
        }
        return upcoming != null;
    }

    @Override
    public final Object next() {
        UnsafeRow entry = hasNext() ? upcoming : null;
        if (entry == null) {
            throw new NoSuchElementException();
        }
        upcoming = null;
        return entry;
    }

    /** Holds the best entry of each key that comes again, in bounded memory. A key seen once costs no copy. */
    private static final class Heat extends Round {
        private static final int SEEN_BITS = 1 << 22;
        private static final int MOST_SEEN = SEEN_BITS / 16;
        private static final int MOST_BYTES = 16 << 20;
        private static final int BYTES_PER_OBJECT = 80;

        private final BitSet seen = new BitSet();
        private final LongMap<UnsafeRow> held = new LongMap<>();
        private int seenCount;
        private long bytes;

        Heat(Iterator<Object> entries, Referee referee) {
            super(entries, referee);
        }

        @Override
        @Nullable
        UnsafeRow enter(UnsafeRow entry, long hash) {
            int bit = (int) hash & (SEEN_BITS - 1);
            if (!seen.get(bit)) {
                if (++seenCount > MOST_SEEN) {
                    seen.clear();
                    seenCount = 0;
                }
                seen.set(bit);
                return entry;
            }
            UnsafeRow holder = held.getOrNull(hash);
            if (holder != null && !referee.sameKey(entry, holder)) {
                return entry;
            }
            if (holder == null || referee.beats(entry, holder)) {
                held.update(hash, entry.copy());
                bytes += entry.getSizeInBytes() + (holder == null ? BYTES_PER_OBJECT : -holder.getSizeInBytes());
                if (bytes > MOST_BYTES) {
                    release();
                }
            }
            return null;
        }

        @Override
        void release() {
            held.foreachValue(released::add);
            held.clear();
            bytes = 0;
        }
    }

    /** Holds the best entry of each key that has the current hash, which is nearly always one key. */
    private static final class Final extends Round {
        private final boolean keepsLosers;
        private final List<UnsafeRow> held = new ArrayList<>();
        private long current = Long.MIN_VALUE;

        Final(Iterator<Object> entries, Referee referee, Kind kind) {
            super(entries, referee);
            keepsLosers = kind == Kind.FINAL_WITH_LOSERS;
        }

        @Override
        @Nullable
        UnsafeRow enter(UnsafeRow entry, long hash) {
            if (hash < current) {
                throw new IllegalStateException("Spark did not sort the rows by the hash of their key");
            }
            if (hash > current) {
                release();
                current = hash;
            }
            for (int index = 0; index < held.size(); index++) {
                if (referee.sameKey(entry, held.get(index))) {
                    UnsafeRow loser = referee.beats(entry, held.get(index)) ? held.set(index, entry.copy()) : entry;
                    return keepsLosers ? aside(loser) : null;
                }
            }
            held.add(entry.copy());
            return null;
        }

        @Override
        void release() {
            held.forEach(released::add);
            held.clear();
        }
    }
}
