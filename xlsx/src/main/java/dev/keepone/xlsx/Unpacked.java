package dev.keepone.xlsx;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Wording;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import org.apache.commons.io.input.ReadAheadInputStream;

/** A zip entry's content, held to the size and checksum that the archive states, and to the limits of its XML. */
final class Unpacked extends CheckedInputStream {
    private static final int READ_AHEAD = 1 << 20;

    /** An XML parser holds a whole text, tag or comment in memory. */
    private static final int LONGEST_TOKEN = 4 << 20;

    private final String workbook;
    private final ZipEntry entry;
    private long size;
    private long tokenStart = Long.MAX_VALUE;

    Unpacked(String workbook, ZipEntry entry, InputStream content) throws IOException {
        super(entry.getSize() > READ_AHEAD ? readAhead(content) : content, new CRC32());
        this.workbook = workbook;
        this.entry = entry;
    }

    /** Inflates on another thread. */
    private static InputStream readAhead(InputStream content) throws IOException {
        return ReadAheadInputStream.builder()
                .setInputStream(content)
                .setBufferSize(READ_AHEAD)
                .get();
    }

    /** A parser calls this at each tag. */
    void startToken() {
        tokenStart = size;
    }

    String workbook() {
        return workbook;
    }

    long position() {
        return size;
    }

    long size() {
        return entry.getSize();
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count = super.read(into, offset, length);
        size += Math.max(0, count);
        if (size > entry.getSize() || (count < 0 && getChecksum().getValue() != entry.getCrc())) {
            throw Archive.damaged(
                    workbook, "its part " + Wording.quote(entry.getName()) + " has the wrong size or checksum");
        }
        if (size - tokenStart > LONGEST_TOKEN) {
            throw new KeeponeException(workbook + " has a cell or a tag that is longer than the limit of 4 MiB.");
        }
        return count;
    }
}
