package dev.keepone.files.engine;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Words;
import java.util.Arrays;
import java.util.function.ObjIntConsumer;

/**
 * The best entry so far for each key of one partition, in an open-addressing table. A group takes the same room however
 * many rows it has. It is known by its position in one array, where its state precedes a copy of its winner's entry.
 */
final class GroupTable {
    static final long NEW_KEY = -1;
    static final long NO_ROOM = -2;
    static final int ABSENT = 0;

    private static final int SIZE = -24;
    private static final int FIRST_ROW = -16;
    private static final int CAPACITY = -8;
    private static final int FLAGS = -4;
    private static final int STATE = 24;

    private static final int TIED = 1;
    private static final int CONFLICTING = 2;
    private static final int MOVED = 4;

    /** A slot holds its group's position in words, under four bits of the hash that spare most looks at other groups. */
    private static final int TAG_SHIFT = 28;

    private static final int MOST_FIRST_SLOTS = 1 << 17;

    private final int memory;
    private final TieBreak tieBreak;
    private final boolean hasContent;
    private final Bytes groups = new Bytes();
    private int[] slots = new int[0];
    private int mask;
    private int count;
    private boolean full;
    private int[] repeated = new int[64];
    private int repeatedCount;

    /** Only keeps the compiler from dropping the loads of {@link #prefetch}. */
    @SuppressWarnings("UnusedVariable")
    private int touched;

    GroupTable(int memory, TieBreak tieBreak, boolean hasContent) {
        this.memory = memory;
        this.tieBreak = tieBreak;
        this.hasContent = hasContent;
    }

    /** Empties the table for a partition with this many entries. */
    void reset(long entries) {
        long wanted = Math.min(Math.min(8 * entries, memory / 16), MOST_FIRST_SLOTS);
        useSlots(Integer.highestOneBit((int) Math.max(4, wanted)));
        groups.clear();
        count = 0;
        full = false;
        repeatedCount = 0;
    }

    private void useSlots(int size) {
        if (slots.length < size) {
            slots = new int[size];
        } else {
            Arrays.fill(slots, 0, size, ABSENT);
        }
        mask = size - 1;
    }

    /** Returns the row that has lost by this entry's coming, {@link #NEW_KEY} or {@link #NO_ROOM}. */
    long add(byte[] bytes, int entry) {
        int slot = slotOf(bytes, entry);
        if (slots[slot] != ABSENT) {
            return challenge(slot, bytes, entry);
        }
        int size = Entry.size(bytes, entry);
        // Once full it stays so, or a key could be both here and among those turned away.
        full |= count > 0 && groups.length() + size > memory;
        if (full) {
            return NO_ROOM;
        }
        int group = append(bytes, entry, size);
        slots[slot] = slotFor(group);
        if (Entry.has(bytes, entry, Entry.HAD_RIVALS)) {
            Words.store(groups.array(), group + SIZE, 2);
            Words.storeInt(groups.array(), group + FLAGS, Entry.has(bytes, entry, Entry.HAD_TIE) ? TIED : 0);
            listRepeated(group);
        }
        if (2 * ++count > mask) {
            grow();
        }
        return NEW_KEY;
    }

    /** Touches what adding these entries will, so that the processor fetches it all at once and not one by one. */
    void prefetch(byte[] bytes, int from, int to) {
        byte[] stored = groups.array();
        int sum = 0;
        for (int entry = from; entry < to; entry = Entry.end(bytes, entry)) {
            sum += slots[Entry.hash(bytes, entry) & mask];
        }
        for (int entry = from; entry < to; entry = Entry.end(bytes, entry)) {
            int hash = Entry.hash(bytes, entry);
            int group = groupIn(slots[candidate(hash, hash)]);
            sum += stored[Math.max(0, group - STATE)] + stored[group + 2 * Entry.HEADER];
        }
        touched += sum;
    }

    /** Passes on each winner's entry, flagged with what its group knows. The table is then of no more use. */
    void forEachWinner(ObjIntConsumer<byte[]> consumer) {
        byte[] stored = groups.array();
        for (int group = STATE; group < groups.length(); group = next(group)) {
            if (!has(group, MOVED)) {
                Entry.addFlags(
                        stored, group, (size(group) > 1 ? Entry.HAD_RIVALS : 0) | (isTied(group) ? Entry.HAD_TIE : 0));
                consumer.accept(stored, group);
            }
        }
    }

    private int next(int group) {
        return group + Words.loadInt(groups.array(), group + CAPACITY) + STATE;
    }

    /** The group of an entry's key, or {@link #ABSENT}. */
    int find(byte[] bytes, int entry) {
        return groupIn(slots[slotOf(bytes, entry)]);
    }

    private int slotOf(byte[] bytes, int entry) {
        int hash = Entry.hash(bytes, entry);
        byte[] stored = groups.array();
        int slot = candidate(hash, hash);
        while (slots[slot] != ABSENT && !sameKey(stored, groupIn(slots[slot]), bytes, entry)) {
            slot = candidate(hash, slot + 1);
        }
        return slot;
    }

    /** The first slot from one on that is empty or has the hash's tag. */
    private int candidate(int hash, int from) {
        int slot = from & mask;
        while (slots[slot] != ABSENT && slots[slot] >>> TAG_SHIFT != tag(hash)) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private static int tag(int hash) {
        return hash >>> 20;
    }

    private int slotFor(int group) {
        return (tag(Entry.hash(groups.array(), group)) << TAG_SHIFT) | (group / Long.BYTES);
    }

    private static int groupIn(int slot) {
        return (slot & ((1 << TAG_SHIFT) - 1)) * Long.BYTES;
    }

    private static boolean sameKey(byte[] one, int entry, byte[] other, int otherEntry) {
        return Words.compare(
                        one,
                        entry + Entry.HEADER,
                        Entry.keyEnd(one, entry),
                        other,
                        otherEntry + Entry.HEADER,
                        Entry.keyEnd(other, otherEntry))
                == 0;
    }

    private int append(byte[] bytes, int entry, int room) {
        int capacity = (room + Long.BYTES - 1) & -Long.BYTES;
        int group = groups.length() + STATE;
        byte[] stored = groups.room(STATE + capacity);
        Words.store(stored, group + SIZE, 1);
        Words.store(stored, group + FIRST_ROW, Entry.row(bytes, entry));
        Words.store(stored, group + CAPACITY, capacity);
        System.arraycopy(bytes, entry, stored, group, Entry.size(bytes, entry));
        groups.setLength(group + capacity);
        return group;
    }

    private void grow() {
        useSlots(2 * (mask + 1));
        byte[] stored = groups.array();
        for (int group = STATE; group < groups.length(); group = next(group)) {
            if (!has(group, MOVED)) {
                int slot = Entry.hash(stored, group) & mask;
                while (slots[slot] != ABSENT) {
                    slot = (slot + 1) & mask;
                }
                slots[slot] = slotFor(group);
            }
        }
    }

    private long challenge(int slot, byte[] bytes, int entry) {
        int group = groupIn(slots[slot]);
        byte[] stored = groups.array();
        long size = size(group);
        if (size == 1) {
            listRepeated(group);
        }
        long row = Entry.row(bytes, entry);
        long holder = winner(group);
        int order = Words.compare(
                bytes,
                Entry.keyEnd(bytes, entry),
                orderEnd(bytes, entry),
                stored,
                Entry.keyEnd(stored, group),
                orderEnd(stored, group));
        int flags = Words.loadInt(stored, group + FLAGS);
        if (order <= 0) {
            flags = order == 0 || Entry.has(bytes, entry, Entry.HAD_TIE) ? flags | TIED : flags & ~TIED;
        }
        if (hasContent && !sameContent(stored, group, bytes, entry)) {
            flags |= CONFLICTING;
        }
        Words.store(stored, group + SIZE, size + 1);
        Words.store(stored, group + FIRST_ROW, Math.min(row, firstRow(group)));
        Words.storeInt(stored, group + FLAGS, flags);
        if (order > 0 || (order == 0 && (row > holder) != laterWins(bytes, entry))) {
            return row;
        }
        int entrySize = Entry.size(bytes, entry);
        if (entrySize <= Words.loadInt(stored, group + CAPACITY)) {
            System.arraycopy(bytes, entry, stored, group, entrySize);
        } else {
            slots[slot] = slotFor(move(group, bytes, entry));
        }
        return holder;
    }

    private boolean laterWins(byte[] bytes, int entry) {
        return tieBreak.laterWins(bytes, Entry.keyEnd(bytes, entry), orderEnd(bytes, entry));
    }

    /** Gives a group a larger place, with room to spare so that it does not move often. */
    private int move(int group, byte[] bytes, int entry) {
        int size = Entry.size(bytes, entry);
        int moved = append(bytes, entry, size + size / 2);
        byte[] stored = groups.array();
        System.arraycopy(stored, group + SIZE, stored, moved + SIZE, CAPACITY - SIZE);
        Words.storeInt(stored, moved + FLAGS, Words.loadInt(stored, group + FLAGS));
        Words.storeInt(stored, group + FLAGS, MOVED);
        listRepeated(moved);
        return moved;
    }

    private void listRepeated(int group) {
        if (repeatedCount == repeated.length) {
            repeated = Arrays.copyOf(repeated, 2 * repeatedCount);
        }
        repeated[repeatedCount++] = group;
    }

    private static boolean sameContent(byte[] one, int entry, byte[] other, int otherEntry) {
        return Arrays.equals(
                one,
                Entry.contentStart(one, entry),
                Entry.end(one, entry),
                other,
                Entry.contentStart(other, otherEntry),
                Entry.end(other, otherEntry));
    }

    int orderEnd(byte[] bytes, int entry) {
        return hasContent ? Entry.contentStart(bytes, entry) : Entry.end(bytes, entry);
    }

    /** How many leading bytes of an entry's order are the same as its group's winner's. */
    int sharedOrder(int group, byte[] bytes, int entry) {
        byte[] stored = groups.array();
        int from = Entry.keyEnd(bytes, entry);
        int to = orderEnd(bytes, entry);
        int mismatch = Arrays.mismatch(bytes, from, to, stored, Entry.keyEnd(stored, group), orderEnd(stored, group));
        return mismatch < 0 ? to - from : mismatch;
    }

    int keys() {
        return count;
    }

    /** The groups of more than one row. */
    int[] repeatedGroups() {
        int live = 0;
        for (int index = 0; index < repeatedCount; index++) {
            if (!has(repeated[index], MOVED)) {
                repeated[live++] = repeated[index];
            }
        }
        repeatedCount = live;
        return Arrays.copyOf(repeated, live);
    }

    /** The number of rows, or only whether there are several if a {@link Combiner} has seen them. */
    long size(int group) {
        return Words.load(groups.array(), group + SIZE);
    }

    long firstRow(int group) {
        return Words.load(groups.array(), group + FIRST_ROW);
    }

    /** The array in which each group is the position of its winner's entry. */
    byte[] winners() {
        return groups.array();
    }

    long winner(int group) {
        return Entry.row(groups.array(), group);
    }

    /** Whether another row is the winner's equal in the order. */
    boolean isTied(int group) {
        return has(group, TIED);
    }

    /** Whether rows were compared, and some differ. */
    boolean isConflicting(int group) {
        return has(group, CONFLICTING);
    }

    private boolean has(int group, int flag) {
        return (Words.loadInt(groups.array(), group + FLAGS) & flag) != 0;
    }
}
