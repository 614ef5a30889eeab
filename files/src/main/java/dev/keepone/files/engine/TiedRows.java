package dev.keepone.files.engine;

import java.util.Arrays;
import java.util.function.Supplier;

/**
 * Notes the rows of each group whose winner has an equal in the order, and passes only the other groups on. Those
 * conflict for certain, since their rows differ in a column of the order.
 */
final class TiedRows implements Supplier<Resolver.Listener> {
    private final RowSet rows;
    private final Supplier<Resolver.Listener> untied;

    TiedRows(RowSet rows, Supplier<Resolver.Listener> untied) {
        this.rows = rows;
        this.untied = untied;
    }

    @Override
    public Resolver.Listener get() {
        Resolver.Listener next = untied.get();
        RowSet.Batch tied = new RowSet.Batch(rows);
        return (table, repeatedGroups, members) -> {
            int[] others = withoutTied(table, repeatedGroups);
            if (others.length < repeatedGroups.length) {
                members.forEach((group, bytes, entry) -> {
                    if (table.isTied(group)) {
                        tied.add(Entry.row(bytes, entry));
                    }
                });
                tied.flush();
            }
            for (int group : others) {
                table.markConflicting(group);
            }
            next.resolved(table, others, members);
        };
    }

    private static int[] withoutTied(GroupTable table, int[] groups) {
        int[] others = new int[groups.length];
        int count = 0;
        for (int group : groups) {
            others[count] = group;
            count += table.isTied(group) ? 0 : 1;
        }
        return Arrays.copyOf(others, count);
    }
}
