package dev.keepone.files.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeSet;

/** The largest groups that one thread has resolved, with the numbers of their first rows. */
final class LargestGroups implements Resolver.Listener {
    private final Listing listing;
    private final PriorityQueue<Group> smallestFirst = new PriorityQueue<>(Collections.reverseOrder());

    /** Sorts largest first, then by first row. */
    static final class Group implements Comparable<Group> {
        final long size;
        final long firstRow;
        final long winner;
        final boolean conflicting;
        final byte[] order;
        final TreeSet<Long> rows = new TreeSet<>();

        /** How many bytes of its order the winner shares with its nearest rival. */
        int sharedOrder;

        private final int place;

        private Group(GroupTable table, int place) {
            this.place = place;
            size = table.size(place);
            firstRow = table.firstRow(place);
            winner = table.winner(place);
            conflicting = table.isConflicting(place);
            byte[] winners = table.winners();
            order = Arrays.copyOfRange(winners, Entry.keyEnd(winners, place), table.orderEnd(winners, place));
        }

        private int compareTo(long otherSize, long otherFirstRow) {
            return size != otherSize ? Long.compare(otherSize, size) : Long.compare(firstRow, otherFirstRow);
        }

        @Override
        public int compareTo(Group other) {
            return compareTo(other.size, other.firstRow);
        }
    }

    LargestGroups(Listing listing) {
        this.listing = listing;
    }

    @Override
    public void resolved(GroupTable table, int[] repeatedGroups, Resolver.Members members) {
        Map<Integer, Group> admitted = new HashMap<>();
        for (int place : repeatedGroups) {
            if (smallestFirst.size() == listing.groups()) {
                Group smallest = smallestFirst.peek();
                if (smallest == null || smallest.compareTo(table.size(place), table.firstRow(place)) < 0) {
                    continue;
                }
                admitted.remove(smallestFirst.remove().place, smallest);
            }
            Group group = new Group(table, place);
            smallestFirst.add(group);
            admitted.put(place, group);
        }
        if (!admitted.isEmpty()) {
            members.forEach((place, bytes, entry) -> {
                Group group = admitted.get(place);
                if (group != null) {
                    addMember(group, Entry.row(bytes, entry), table.sharedOrder(place, bytes, entry));
                }
            });
        }
    }

    private void addMember(Group group, long row, int sharedOrder) {
        if (row != group.winner) {
            group.sharedOrder = Math.max(group.sharedOrder, sharedOrder);
        }
        if (group.rows.size() < listing.rows()) {
            group.rows.add(row);
        } else if (row < group.rows.last()) {
            group.rows.pollLast();
            group.rows.add(row);
        }
    }

    /** The largest of all that the threads found. */
    static List<Group> of(List<LargestGroups> threads, Listing listing) {
        List<Group> all = new ArrayList<>();
        for (LargestGroups thread : threads) {
            all.addAll(thread.smallestFirst);
        }
        Collections.sort(all);
        return all.subList(0, Math.min(all.size(), listing.groups()));
    }
}
