package dev.keepone.files.engine;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Words;
import java.util.Arrays;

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
        slots[slot] = append(bytes, entry, size);
        if (2 * ++count > mask) {
            grow();
        }
        return NEW_KEY;
    }

    /** The group of an entry's key, or {@link #ABSENT}. */
    int find(byte[] bytes, int entry) {
        return slots[slotOf(bytes, entry)];
    }

    private int slotOf(byte[] bytes, int entry) {
        int hash = Entry.hash(bytes, entry);
        byte[] stored = groups.array();
        for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
            int group = slots[slot];
            if (group == ABSENT || (Entry.hash(stored, group) == hash && sameKey(stored, group, bytes, entry))) {
                return slot;
            }
        }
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

    private int append(byte[] bytes, int entry, int capacity) {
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
        for (int group = STATE; group < groups.length(); group += Words.loadInt(stored, group + CAPACITY) + STATE) {
            if (!has(group, MOVED)) {
                int slot = Entry.hash(stored, group) & mask;
                while (slots[slot] != ABSENT) {
                    slot = (slot + 1) & mask;
                }
                slots[slot] = group;
            }
        }
    }

    private long challenge(int slot, byte[] bytes, int entry) {
        int group = slots[slot];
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
        flags = order == 0 ? flags | TIED : order < 0 ? flags & ~TIED : flags;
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
            slots[slot] = move(group, bytes, entry);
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

    long size(int group) {
        return Words.load(groups.array(), group + SIZE);
    }

    long firstRow(int group) {
        return Words.load(groups.array(), group + FIRST_ROW);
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
