package dev.keepone.files.engine;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;

/** Sorts byte strings, merging runs from scratch space when they outgrow its memory. Not thread-safe. */
final class RecordSorter {
    /** An array's header and the reference to it. */
    private static final int OVERHEAD = 32;

    private final PageStore store;
    private final Budget budget;
    private final List<byte[]> records = new ArrayList<>();
    private final List<List<Page>> runs = new ArrayList<>();
    private long used;

    RecordSorter(PageStore store, Budget budget) {
        this.store = store;
        this.budget = budget;
    }

    void add(byte[] record) {
        records.add(record);
        used += record.length + OVERHEAD;
        if (used > budget.workMemory() / 2) {
            spillRun();
        }
    }

    /** Gives up the records in order. */
    void drain(Consumer<byte[]> consumer) {
        if (runs.isEmpty()) {
            drainMemory(consumer);
            return;
        }
        spillRun();
        PriorityQueue<Run> heads = new PriorityQueue<>((one, other) -> Arrays.compareUnsigned(one.head, other.head));
        for (List<Page> pages : runs) {
            Run run = new Run(pages.iterator());
            if (run.advance()) {
                heads.add(run);
            }
        }
        runs.clear();
        for (Run run; (run = heads.poll()) != null; ) {
            consumer.accept(run.head);
            if (run.advance()) {
                heads.add(run);
            }
        }
    }

    private void drainMemory(Consumer<byte[]> consumer) {
        records.sort(Arrays::compareUnsigned);
        records.forEach(consumer);
        records.clear();
        used = 0;
    }

    private void spillRun() {
        List<Page> pages = new ArrayList<>();
        Bytes page = new Bytes();
        drainMemory(record -> {
            page.addInt(record.length);
            page.add(record);
            if (page.length() >= budget.pageSize() / 2) {
                pages.add(store.spill(page));
                page.clear();
            }
        });
        if (page.length() > 0) {
            pages.add(store.spill(page));
        }
        runs.add(pages);
    }

    private final class Run {
        private final Iterator<Page> pages;
        private final Bytes page = new Bytes();
        private int next;
        private byte[] head = new byte[0];

        Run(Iterator<Page> pages) {
            this.pages = pages;
        }

        boolean advance() {
            if (next == page.length()) {
                if (!pages.hasNext()) {
                    return false;
                }
                store.read(pages.next(), page);
                next = 0;
            }
            int from = next + Integer.BYTES;
            next = from + Words.loadInt(page.array(), next);
            head = Arrays.copyOfRange(page.array(), from, next);
            return true;
        }
    }
}
