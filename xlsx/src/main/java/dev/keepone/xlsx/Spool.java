package dev.keepone.xlsx;

import dev.keepone.core.KeeponeException;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Scratch;
import dev.keepone.files.io.Source;

/** A sheet's text on its way to the end of the scratch file, which nothing else adds to meanwhile. */
final class Spool {
    private static final int BLOCK_SIZE = 1 << 17;
    private static final long ALWAYS_WRITTEN = 256 << 20;
    private static final int MOST_EXPANSION = 1000;

    private final Source workbook;
    private final Scratch scratch;
    private final Bytes pending = new Bytes();
    private final long start;

    Spool(Source workbook, Scratch scratch) {
        this.workbook = workbook;
        this.scratch = scratch;
        start = scratch.size();
    }

    /** One for the next text. */
    Spool another() {
        return new Spool(workbook, scratch);
    }

    String workbookName() {
        return workbook.name();
    }

    /** Where to add text. */
    Bytes pending() {
        return pending;
    }

    void flushIfFull() {
        if (pending.length() > BLOCK_SIZE) {
            flush();
        }
    }

    /** Returns the size of the text so far. */
    long flush() {
        long size = scratch.size() - start + pending.length();
        expect(size);
        scratch.append(pending.array(), 0, pending.length());
        pending.clear();
        return size;
    }

    /** Shared strings and empty cells take no room in a workbook, so a small one can stand for any amount of text. */
    void expect(long size) {
        if (size > Math.max(ALWAYS_WRITTEN, MOST_EXPANSION * workbook.size())) {
            throw new KeeponeException(workbook.name() + " would take more than the limit of 1,000 times its size as"
                    + " text. Look for a stray cell far to the right of the table, or save the sheet as CSV.");
        }
    }

    void read(long position, byte[] into, int offset, int length) {
        scratch.read(start + position, into, offset, length);
    }
}
