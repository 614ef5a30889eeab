package dev.keepone.files.engine;

import dev.keepone.core.Profile;
import dev.keepone.files.io.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * One thread's share of a {@link Profile}. It holds each row of a conflicting key against the winner, cell by cell, in
 * the content that a {@link KeyEncoder} made of both.
 */
final class GroupProfiler implements Resolver.Listener {
    private final boolean json;
    private final Map<Long, Long> keysBySize = new HashMap<>();
    private final long[] disagreements;

    GroupProfiler(int columns, boolean json) {
        this.json = json;
        this.disagreements = new long[columns];
    }

    @Override
    public void resolved(GroupTable table, int[] repeatedGroups, Resolver.Members members) {
        Map<Integer, BitSet> differing = new HashMap<>();
        for (int group : repeatedGroups) {
            keysBySize.merge(table.size(group), 1L, Long::sum);
            if (table.isConflicting(group)) {
                differing.put(group, new BitSet());
            }
        }
        if (differing.isEmpty()) {
            return;
        }
        members.forEach((group, bytes, entry) -> {
            BitSet columns = differing.get(group);
            if (columns != null && Entry.row(bytes, entry) != table.winner(group)) {
                compare(new Cells(table.winners(), group), new Cells(bytes, entry), columns);
            }
        });
        for (BitSet columns : differing.values()) {
            for (int column = columns.nextSetBit(0); column >= 0; column = columns.nextSetBit(column + 1)) {
                disagreements[column]++;
            }
        }
    }

    private static void compare(Cells one, Cells other, BitSet differing) {
        while (one.column != Cells.NO_MORE || other.column != Cells.NO_MORE) {
            int column = Math.min(one.column, other.column);
            if (one.column != other.column
                    || !Arrays.equals(one.bytes, one.from, one.to, other.bytes, other.from, other.to)) {
                differing.set(column);
            }
            one.pass(column);
            other.pass(column);
        }
    }

    /** Walks through an entry's content. In JSON Lines, each cell follows its column's number and nulls are left out. */
    private final class Cells {
        static final int NO_MORE = Integer.MAX_VALUE;

        private final byte[] bytes;
        private final int end;
        private int column = -1;
        private int from;
        private int to;

        Cells(byte[] bytes, int entry) {
            this.bytes = bytes;
            end = Entry.end(bytes, entry) - Integer.BYTES;
            to = Entry.contentStart(bytes, entry);
            pass(column);
        }

        /** Moves to the next cell if it is at this column. */
        void pass(int done) {
            if (column != done) {
                return;
            }
            if (to == end) {
                column = NO_MORE;
                return;
            }
            column = json ? Words.loadInt(bytes, to) : column + 1;
            from = json ? to + Integer.BYTES : to;
            to = KeyEncoder.cellEnd(bytes, from);
        }
    }

    /** The sum of what the threads found. */
    static Profile of(List<GroupProfiler> threads, int columns) {
        SortedMap<Long, Long> keysBySize = new TreeMap<>();
        List<Long> disagreements = new ArrayList<>(Collections.nCopies(columns, 0L));
        for (GroupProfiler thread : threads) {
            thread.keysBySize.forEach((size, keys) -> keysBySize.merge(size, keys, Long::sum));
            for (int column = 0; column < columns; column++) {
                disagreements.set(column, disagreements.get(column) + thread.disagreements[column]);
            }
        }
        return new Profile(keysBySize, disagreements);
    }

    /** Threads number JSON members as they meet them, which need not be their order in the input. */
    static Profile reordered(Profile profile, List<String> names, List<String> wanted) {
        Map<String, Long> byName = new HashMap<>();
        for (int column = 0; column < names.size(); column++) {
            byName.put(names.get(column), profile.disagreements().get(column));
        }
        return new Profile(
                profile.keysBySize(),
                wanted.stream().map(name -> byName.getOrDefault(name, 0L)).toList());
    }
}
