package dev.keepone.files.engine;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Scratch;
import dev.keepone.files.io.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Every row's rank within its key. Each group's losers are sorted, their ranks are filed by range of rows, and each
 * range then becomes a page that the output reads in input order.
 */
public final class Ranks {
    private static final int PAIR = 2 * Long.BYTES;
    private static final int MOST_RANGE_ROWS = 1 << 20;

    private final long rows;
    private final int rangeRows;
    private final PageStore store;
    private final Budget budget;
    private final TieBreak tieBreak;
    private final List<Ranker> rankers = new ArrayList<>();
    private final Scratch lasting;

    /** Where each range starts in the lasting space. */
    private final List<Long> ranges = new ArrayList<>();

    /** Works in the store, and leaves the ranks in space that outlasts it. */
    Ranks(long rows, TieBreak tieBreak, PageStore store, Scratch lasting, Budget budget) {
        this.lasting = lasting;
        this.rows = rows;
        this.store = store;
        this.budget = budget;
        rangeRows = Math.min(MOST_RANGE_ROWS, budget.workMemory() / Long.BYTES);
        this.tieBreak = tieBreak;
    }

    Resolver.Listener newListener() {
        Ranker ranker = new Ranker();
        rankers.add(ranker);
        return ranker;
    }

    /** Lays the ranks out by row, once every partition is resolved. */
    void finish() {
        Bytes range = new Bytes();
        Bytes buffer = new Bytes();
        for (long first = 0; first < rows; first += rangeRows) {
            int length = Long.BYTES * (int) Math.min(rangeRows, rows - first);
            byte[] behindWinner = range.room(length);
            Arrays.fill(behindWinner, 0, length, (byte) 0);

            for (Ranker ranker : rankers) {
                ranker.byRange[ranges.size()].readAll(buffer, (pairs, from, to) -> {
                    for (int pair = from; pair < to; pair += PAIR) {
                        int place = (int) (Words.load(pairs, pair) % rangeRows);
                        Words.store(behindWinner, Long.BYTES * place, Words.load(pairs, pair + Long.BYTES));
                    }
                });
            }
            ranges.add(lasting.append(behindWinner, 0, length));
        }
    }

    /** In place of {@link #finish}, takes each row's distance from its winner as it was worked out elsewhere. */
    void fill(long[] behindWinner) {
        Bytes range = new Bytes();
        for (int row = 0; row < behindWinner.length; row++) {
            Words.store(range.room(Long.BYTES), range.length(), behindWinner[row]);
            range.setLength(range.length() + Long.BYTES);
            if ((row + 1) % rangeRows == 0 || row == behindWinner.length - 1) {
                ranges.add(lasting.append(range.array(), 0, range.length()));
                range.clear();
            }
        }
    }

    /** Loads the ranks of some rows into a buffer, for {@link #rank}. */
    public void load(long firstRow, int count, Bytes into) {
        into.clear();
        for (long row = firstRow; row < firstRow + count; ) {
            int place = (int) (row % rangeRows);
            int taken = (int) Math.min(rangeRows - place, firstRow + count - row);
            long position = ranges.get((int) (row / rangeRows)) + (long) Long.BYTES * place;
            lasting.read(position, into.room(Long.BYTES * taken), into.length(), Long.BYTES * taken);
            into.setLength(into.length() + Long.BYTES * taken);
            row += taken;
        }
    }

    public static long rank(Bytes loaded, int index) {
        return Words.load(loaded.array(), Long.BYTES * index) + 1;
    }

    private final class Ranker implements Resolver.Listener {
        private final RecordSorter sorter = new RecordSorter(store, budget);
        private final Chain[] byRange =
                Chain.array(Math.toIntExact(rows / rangeRows + 1), store, Math.max(4 * PAIR, budget.pageSize() / 8));
        private final Bytes record = new Bytes();
        private final byte[] pair = new byte[PAIR];
        private int previousGroup;
        private long behindWinner;

        @Override
        public void resolved(GroupTable table, int[] repeatedGroups, Resolver.Members members) {
            members.forEach((group, bytes, entry) -> {
                long row = Entry.row(bytes, entry);
                if (row != table.winner(group)) {
                    record.clear();
                    record.addInt(group);
                    int from = Entry.keyEnd(bytes, entry);
                    int to = table.orderEnd(bytes, entry);
                    record.add(bytes, from, to);
                    record.addSortable(tieBreak.laterWins(bytes, from, to) ? ~row : row, Long.BYTES);
                    sorter.add(record.toArray());
                }
            });
            previousGroup = GroupTable.ABSENT;
            sorter.drain(this::file);
        }

        private void file(byte[] loser) {
            int group = Words.loadInt(loser, 0);
            behindWinner = group == previousGroup ? behindWinner + 1 : 1;
            previousGroup = group;
            long sorted = Bytes.sortable(loser, loser.length - Long.BYTES, Long.BYTES);
            long row = sorted < 0 ? ~sorted : sorted;
            Words.store(pair, 0, row);
            Words.store(pair, Long.BYTES, behindWinner);
            byRange[(int) (row / rangeRows)].add(pair, 0, PAIR);
        }
    }
}
