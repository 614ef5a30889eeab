package dev.keepone.files.io;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Fills a new file, through the system's cache or straight to the disk, whichever holds the caller up less.
 *
 * <p>Caching a large output takes as much memory as its size, often at the expense of the input that is being read
 * again. A fast disk needs none, but a slow one does. So a stretch through the cache is timed, and the bytes after it go
 * to the disk for as long as that takes no longer.
 */
final class Appender implements AutoCloseable {
    /**
     * When to change over. The sizes are multiples of {@link DirectWriter#ALIGNMENT}.
     *
     * @param firstStretch bytes that are always cached
     * @param laterStretch bytes that are cached after the disk has fallen behind
     * @param patience nanoseconds that the disk may fall behind
     */
    record Pace(long firstStretch, long laterStretch, int bufferSize, long patience) {
        static final Pace DEFAULT = new Pace(32 << 20, 512 << 20, 4 << 20, 50_000_000);
    }

    private final Path path;
    private final FileChannel channel;
    private final Pace pace;
    private @Nullable DirectWriter direct;
    private long size;
    private long stretchStart;
    private long stretchEnd;
    private long stretchNanos;
    private long patienceLeft;

    /** The channel is open on the path, and stays the caller's to close. */
    Appender(Path path, FileChannel channel, Pace pace) {
        this.path = path;
        this.channel = channel;
        this.pace = pace;
        stretchEnd = pace.firstStretch();
    }

    void write(byte[] bytes, int from, int to) throws IOException {
        for (int at = from; at < to; ) {
            long before = size;
            if (size < stretchEnd) {
                cache(bytes, at, (int) Math.min(to - at, stretchEnd - size));
            } else {
                bypassCache(bytes, at, to - at);
            }
            at += (int) (size - before);
        }
    }

    private void cache(byte[] bytes, int offset, int length) throws IOException {
        long start = System.nanoTime();
        Channels.write(channel, size, bytes, offset, length);
        size += length;
        stretchNanos += System.nanoTime() - start;
        patienceLeft = pace.patience();
    }

    private void bypassCache(byte[] bytes, int offset, int length) throws IOException {
        if (direct == null) {
            direct = DirectWriter.open(path, channel, pace.bufferSize());
        }
        if (direct == null || direct.hasFailed()) {
            stretchEnd = Long.MAX_VALUE;
            return;
        }
        long start = System.nanoTime();
        int taken = direct.write(size, bytes, offset, length);
        size += taken;
        long ifCached = (long) ((double) taken * stretchNanos / (stretchEnd - stretchStart));
        patienceLeft = Math.min(pace.patience(), patienceLeft + ifCached - (System.nanoTime() - start));
        if (patienceLeft < 0 && direct.isBetweenBuffers()) {
            stretchStart = size;
            stretchEnd = size + pace.laterStretch();
            stretchNanos = 0;
        }
    }

    /** Returns once the file has every byte. */
    void flush() throws IOException {
        if (direct != null) {
            direct.flush();
        }
    }

    @Override
    public void close() throws IOException {
        if (direct != null) {
            direct.close();
        }
    }
}
