package dev.keepone.files.engine;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Scratch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hands out memory until the budget is spent; from then on, what is stored goes to scratch space. Thread-safe. */
final class PageStore {
    private static final int FIRST_SLAB = 64 << 10;

    /** Just under a power of two with its padding and header, since collectors round large arrays up to one. */
    private static final int LARGEST_SLAB = (8 << 20) - 256;

    private final Scratch scratch;
    private final List<byte[]> slabs = new ArrayList<>();
    private final Deque<byte[]> reusable = new ArrayDeque<>();
    private long unspent;
    private byte[] slab = new byte[0];
    private int used;

    PageStore(long budget, Scratch scratch) {
        unspent = budget;
        this.scratch = scratch;
    }

    Scratch scratch() {
        return scratch;
    }

    /** Memory for a page, with {@link Bytes#PADDING} readable bytes after it, or null if the budget is spent. */
    synchronized @Nullable Page allocate(int length) {
        while (length > slab.length - Bytes.PADDING - used) {
            if (reusable.isEmpty()) {
                long size = Math.max(length, Math.min(LARGEST_SLAB, Math.max(FIRST_SLAB, 4L * slab.length)));
                size = Math.min(size, unspent);
                if (size < length) {
                    return null;
                }
                unspent -= size;
                slab = new byte[(int) size + Bytes.PADDING];
                slabs.add(slab);
            } else {
                slab = reusable.pop();
            }
            used = 0;
        }
        used += length;
        return new Page(slab, used - length, length);
    }

    /** Forgets every page, and keeps their memory for the next ones. */
    synchronized void reset() {
        reusable.clear();
        reusable.addAll(slabs);
        slab = new byte[0];
        used = 0;
    }

    Page put(Bytes bytes) {
        Page page = allocate(bytes.length());
        if (page == null || page.array == null) {
            return spill(bytes);
        }
        System.arraycopy(bytes.array(), 0, page.array, (int) page.position, page.length);
        return page;
    }

    Page spill(Bytes bytes) {
        return new Page(null, scratch.append(bytes.array(), 0, bytes.length()), bytes.length());
    }

    /** Replaces a buffer's content with a page's. */
    void read(Page page, Bytes into) {
        if (page.array == null) {
            scratch.read(page.position, page.length, into);
        } else {
            into.clear();
            into.add(page.array, (int) page.position, (int) page.position + page.length);
        }
    }
}
