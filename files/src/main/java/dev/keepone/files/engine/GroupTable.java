package dev.keepone.files.engine;

import dev.keepone.files.engine.Partitions.Holding;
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

    // The first two are there only if every row comes to the table.
    private static final int SIZE = -24;
    private static final int FIRST_ROW = -16;
    private static final int HASH = -8;
    private static final int CAPACITY = -4;

    // A capacity is in whole words, which leaves its lowest bits for these.
    private static final int CONFLICTING = 1;
    private static final int MOVED = 2;

    /** A slot holds its group's position in words, under four bits of the hash that spare most looks at other groups. */
    private static final int TAG = 0xf0000000;

    private static final int MOST_FIRST_SLOTS = 1 << 17;

    private final int memory;
    private final TieBreak tieBreak;
    private final boolean tallies;
    private final boolean hasContent;
    private final int stateSize;
    private final Bytes groups = new Bytes();
    private int[] slots = new int[0];
    private int mask;
    private int count;
    private boolean full;
    private int[] repeated = new int[64];
    private int repeatedCount;

    /** Only keeps the compiler from dropping the loads of {@link #guess}. */
    @SuppressWarnings("UnusedVariable")
    private int touched;

    GroupTable(int memory, TieBreak tieBreak, Holding holding) {
        this.memory = memory;
        this.tieBreak = tieBreak;
        hasContent = holding == Holding.KEYS_AND_CONTENT;
        tallies = hasContent || holding == Holding.KEYS;
        stateSize = tallies ? -SIZE : -HASH;
    }

    /** Empties the table for a partition with this many entries. */
    void reset(long entries) {
        long wanted = Math.min(Math.min(6 * entries, memory / 16), MOST_FIRST_SLOTS);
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

    /** The bottom of a hash has chosen the partition, so the table goes by its top. */
    private static int top(long hash) {
        return (int) (hash >>> Integer.SIZE);
    }

    /** Returns the row that has lost by this entry's coming, {@link #NEW_KEY} or {@link #NO_ROOM}. */
    long add(byte[] bytes, int entry, long hash) {
        int slot = slotOf(bytes, entry, top(hash));
        int group = groupIn(slots[slot]);
        return group == ABSENT ? open(slot, bytes, entry, top(hash)) : challenge(group, bytes, entry);
    }

    /** Like {@link #add}, and quicker if what {@link #guess} gave is right. */
    long addAt(int guess, byte[] bytes, int entry, long hash) {
        return guess != ABSENT && !has(guess, MOVED) && sameKey(groups.array(), guess, bytes, entry)
                ? challenge(guess, bytes, entry)
                : add(bytes, entry, hash);
    }

    /** The group of an entry's key, or {@link #ABSENT}. */
    int find(byte[] bytes, int entry, long hash) {
        return groupIn(slots[slotOf(bytes, entry, top(hash))]);
    }

    /**
     * Guesses each entry's group from its hash, and touches it. These loops have no branches, so the processor waits for
     * all their memory at once and not for one piece after another.
     */
    void guess(Batch batch, int[] guesses) {
        int[] table = slots;
        long[] hashes = batch.hashes;
        for (int index = 0; index < batch.count; index++) {
            int hash = top(hashes[index]);
            guesses[index] = hash + tagDiffers(table[hash & mask], hash);
        }
        for (int index = 0; index < batch.count; index++) {
            int slot = guesses[index];
            guesses[index] = groupIn(table[(slot + tagDiffers(table[slot & mask], top(hashes[index]))) & mask]);
        }
        byte[] stored = groups.array();
        int sum = 0;
        for (int index = 0; index < batch.count; index++) {
            sum += stored[Math.max(0, guesses[index] + CAPACITY)] + stored[guesses[index] + 3 * Long.BYTES - 1];
        }
        touched += sum;
    }

    /** One or zero. */
    private static int tagDiffers(int slot, int hash) {
        return -((slot ^ hash) >>> 28) >>> 31;
    }

    private int slotOf(byte[] bytes, int entry, int hash) {
        int slot = hash & mask;
        for (int held; (held = slots[slot]) != ABSENT; slot = (slot + 1) & mask) {
            if (((held ^ hash) & TAG) == 0 && sameKey(groups.array(), groupIn(held), bytes, entry)) {
                break;
            }
        }
        return slot;
    }

    private static int slotFor(int group, int hash) {
        return (hash & TAG) | (group >>> 3);
    }

    private static int groupIn(int slot) {
        return (slot & ~TAG) << 3;
    }

    private static boolean sameKey(byte[] stored, int group, byte[] bytes, int entry) {
        long held = Entry.header(stored, group);
        long header = Entry.header(bytes, entry);
        int length = Entry.keyLength(header, bytes, entry);
        return length == Entry.keyLength(held, stored, group)
                && Words.equal(stored, Entry.keyStart(held, group), bytes, Entry.keyStart(header, entry), length);
    }

    private long open(int slot, byte[] bytes, int entry, int hash) {
        long header = Entry.header(bytes, entry);
        int size = Entry.size(header, bytes, entry);
        // Once full it stays so, or a key could be both here and among those turned away.
        full |= count > 0 && groups.length() + size > memory;
        if (full) {
            return NO_ROOM;
        }
        int group = append(size, hash);
        byte[] stored = groups.array();
        System.arraycopy(bytes, entry, stored, group, size);
        slots[slot] = slotFor(group, hash);
        if (tallies) {
            Words.store(stored, group + SIZE, 1);
            Words.store(stored, group + FIRST_ROW, Entry.row(header));
        }
        if ((header & Entry.HAD_RIVALS) != 0) {
            listRepeated(group);
        }
        if (2 * ++count > mask) {
            grow();
        }
        return NEW_KEY;
    }

    private int append(int room, int hash) {
        int capacity = (room + Long.BYTES - 1) & -Long.BYTES;
        int group = groups.length() + stateSize;
        Words.store(groups.room(stateSize + capacity), group + HASH, ((long) capacity << 32) | (hash & 0xffffffffL));
        groups.setLength(group + capacity);
        return group;
    }

    private int capacity(int group) {
        return Words.loadInt(groups.array(), group + CAPACITY) & -Long.BYTES;
    }

    private int next(int group) {
        return group + capacity(group) + stateSize;
    }

    private void grow() {
        useSlots(2 * (mask + 1));
        for (int group = stateSize; group < groups.length(); group = next(group)) {
            if (!has(group, MOVED)) {
                int hash = Words.loadInt(groups.array(), group + HASH);
                slots[slotHolding(ABSENT, hash)] = slotFor(group, hash);
            }
        }
    }

    private int slotHolding(int content, int hash) {
        int slot = hash & mask;
        while (slots[slot] != content) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private long challenge(int group, byte[] bytes, int entry) {
        byte[] stored = groups.array();
        long held = Entry.header(stored, group);
        long header = Entry.header(bytes, entry);
        if ((held & Entry.HAD_RIVALS) == 0) {
            held |= Entry.HAD_RIVALS;
            Entry.setHeader(stored, group, held);
            listRepeated(group);
        }
        if (tallies) {
            tally(group, bytes, entry);
        }
        int keyLength = Entry.keyLength(header, bytes, entry);
        int from = Entry.keyStart(header, entry) + keyLength;
        int heldFrom = Entry.keyStart(held, group) + keyLength;
        int to = orderEnd(bytes, entry);
        // No order is a prefix of another, so the shorter length is enough.
        int order =
                Words.compare(bytes, from, stored, heldFrom, Math.min(to - from, orderEnd(stored, group) - heldFrom));
        if (order > 0) {
            return Entry.row(header);
        }
        if (order == 0 && (Entry.row(header) > Entry.row(held)) != tieBreak.laterWins(bytes, from, to)) {
            Entry.setHeader(stored, group, held | Entry.HAD_TIE);
            return Entry.row(header);
        }
        replace(group, bytes, entry, header | Entry.HAD_RIVALS | (order == 0 ? Entry.HAD_TIE : 0));
        return Entry.row(held);
    }

    private void tally(int group, byte[] bytes, int entry) {
        byte[] stored = groups.array();
        Words.store(stored, group + SIZE, size(group) + 1);
        Words.store(stored, group + FIRST_ROW, Math.min(Entry.row(bytes, entry), firstRow(group)));
        if (hasContent && !sameContent(stored, group, bytes, entry)) {
            markConflicting(group);
        }
    }

    void markConflicting(int group) {
        set(group, CONFLICTING);
    }

    private void replace(int group, byte[] bytes, int entry, long header) {
        int size = Entry.size(header, bytes, entry);
        int place = size > capacity(group) ? move(group, size) : group;
        System.arraycopy(bytes, entry, groups.array(), place, size);
        Entry.setHeader(groups.array(), place, header);
    }

    /** Gives a group a larger place, with room to spare so that it does not move often. */
    private int move(int group, int size) {
        int hash = Words.loadInt(groups.array(), group + HASH);
        int moved = append(size + size / 2, hash);
        slots[slotHolding(slotFor(group, hash), hash)] = slotFor(moved, hash);
        byte[] stored = groups.array();
        System.arraycopy(stored, group - stateSize, stored, moved - stateSize, stateSize + CAPACITY);
        set(moved, isConflicting(group) ? CONFLICTING : 0);
        set(group, MOVED);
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

    /** Passes on each winner's entry, whose flags tell what its group knows. */
    void forEachWinner(ObjIntConsumer<byte[]> consumer) {
        for (int group = stateSize; group < groups.length(); group = next(group)) {
            if (!has(group, MOVED)) {
                consumer.accept(groups.array(), group);
            }
        }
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

    /** The number of rows, which is known only if the table holds {@link Holding#KEYS} or more. */
    long size(int group) {
        return Words.load(groups.array(), group + SIZE);
    }

    /** Known when the size is. */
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

    boolean isRepeated(int group) {
        return (Entry.header(groups.array(), group) & Entry.HAD_RIVALS) != 0;
    }

    /** Whether another row is the winner's equal in the order. */
    boolean isTied(int group) {
        return (Entry.header(groups.array(), group) & Entry.HAD_TIE) != 0;
    }

    /** Whether some rows are known to differ. */
    boolean isConflicting(int group) {
        return has(group, CONFLICTING);
    }

    private boolean has(int group, int flag) {
        return (groups.array()[group + CAPACITY] & flag) != 0;
    }

    private void set(int group, int flag) {
        groups.array()[group + CAPACITY] |= (byte) flag;
    }
}
