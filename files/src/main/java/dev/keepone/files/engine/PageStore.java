package dev.keepone.files.engine;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Scratch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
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
    private @Nullable CompletableFuture<byte[]> coming;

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
            byte[] next = reusable.isEmpty() ? newSlab(length) : reusable.pop();
            if (next == null) {
                return null;
            }
            slab = next;
            used = 0;
        }
        used += length;
        return new Page(slab, used - length, length);
    }

    private byte @Nullable [] newSlab(int least) {
        byte[] fresh;
        if (coming != null) {
            fresh = await(coming);
            coming = null;
        } else {
            long size = Math.min(unspent, Math.max(least, Math.clamp(4L * slab.length, FIRST_SLAB, LARGEST_SLAB)));
            if (size < least) {
                return null;
            }
            unspent -= size;
            fresh = new byte[(int) size + Bytes.PADDING];
        }
        slabs.add(fresh);
        // Getting a large slab from the system takes milliseconds, in which all threads would come to wait.
        if (fresh.length > LARGEST_SLAB && unspent >= LARGEST_SLAB) {
            unspent -= LARGEST_SLAB;
            coming = CompletableFuture.supplyAsync(
                    () -> new byte[LARGEST_SLAB + Bytes.PADDING],
                    work -> Thread.ofPlatform().name("keepone-memory").daemon().start(work));
        }
        return fresh;
    }

    private static byte[] await(CompletableFuture<byte[]> slab) {
        try {
            return slab.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof OutOfMemoryError full ? full : new AssertionError(e);
        }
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
