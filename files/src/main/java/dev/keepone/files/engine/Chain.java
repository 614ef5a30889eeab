package dev.keepone.files.engine;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Records that one thread appends and any thread later reads, in no particular order. A spilled page starts with the
 * place of the one spilled before it, so that what is on disk takes no memory.
 */
final class Chain {
    private static final int LINK = Long.BYTES + Integer.BYTES;

    private final PageStore store;
    private final int pageSize;
    private final List<Page> inMemory = new ArrayList<>();
    private long lastSpilled;
    private int lastSpilledLength;
    private long count;

    private byte[] open = new byte[0];
    private int start;
    private int position;
    private int limit;

    /** Receives whole records, back to back. */
    interface Reader {
        void read(byte[] records, int from, int to);
    }

    Chain(PageStore store, int pageSize) {
        this.store = store;
        this.pageSize = pageSize;
    }

    static Chain[] array(int length, PageStore store, int pageSize) {
        Chain[] chains = new Chain[length];
        for (int index = 0; index < length; index++) {
            chains[index] = new Chain(store, pageSize);
        }
        return chains;
    }

    long count() {
        return count;
    }

    void add(byte[] record, int from, int length) {
        count++;
        if (length > limit - position) {
            if (length > pageSize / 2) {
                addAlone(record, from, length);
                return;
            }
            // Where keys are few, most chains never need a whole page.
            turnPage(limit == 0 && LINK + length <= pageSize / 8 ? pageSize / 8 : pageSize);
        }
        System.arraycopy(record, from, open, position, length);
        position += length;
    }

    private void turnPage(int size) {
        Page fresh = store.allocate(size);
        if (fresh != null) {
            if (position > start) {
                inMemory.add(new Page(open, start, position - start));
            }
            open = Objects.requireNonNull(fresh.array);
            start = (int) fresh.position;
        } else {
            if (position > start) {
                spill(open, start, position - start);
            }
            if (limit - start < size) {
                open = new byte[size + Bytes.PADDING];
                start = 0;
            }
        }
        position = start + LINK;
        limit = start + size;
    }

    private void addAlone(byte[] record, int from, int length) {
        Page page = store.allocate(LINK + length);
        if (page != null) {
            System.arraycopy(record, from, Objects.requireNonNull(page.array), (int) page.position + LINK, length);
            inMemory.add(page);
        } else {
            byte[] linked = new byte[LINK + length];
            System.arraycopy(record, from, linked, LINK, length);
            spill(linked, 0, linked.length);
        }
    }

    private void spill(byte[] page, int from, int length) {
        Words.store(page, from, lastSpilled);
        Words.storeInt(page, from + Long.BYTES, lastSpilledLength);
        lastSpilled = store.scratch().append(page, from, length);
        lastSpilledLength = length;
    }

    /** Takes a buffer in which to load spilled pages. */
    void readAll(Bytes buffer, Reader reader) {
        for (Page page : inMemory) {
            int from = (int) page.position;
            reader.read(Objects.requireNonNull(page.array), from + LINK, from + page.length);
        }
        if (position > start) {
            reader.read(open, start + LINK, position);
        }
        long next = lastSpilled;
        for (int length = lastSpilledLength; length > 0; length = Words.loadInt(buffer.array(), Long.BYTES)) {
            store.scratch().read(next, length, buffer);
            reader.read(buffer.array(), LINK, length);
            next = Words.load(buffer.array(), 0);
        }
    }
}
