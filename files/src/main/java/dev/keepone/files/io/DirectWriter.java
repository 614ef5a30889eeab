package dev.keepone.files.io;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystems;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * Writes past the system's cache: one buffer goes to the disk on another thread while the caller fills a second. What
 * the disk does not take that way goes through the ordinary channel, which reports any real failure.
 */
final class DirectWriter implements AutoCloseable {
    /** Of positions, lengths and addresses. It covers every usual size of page and sector. */
    static final int ALIGNMENT = 64 << 10;

    private final FileChannel direct;
    private final FileChannel ordinary;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(DirectWriter::newThread);
    private Piece filling;
    private Piece leaving;
    private CompletableFuture<Boolean> written = CompletableFuture.completedFuture(true);
    private boolean failed;

    private static final class Piece {
        final ByteBuffer bytes;
        long position;

        Piece(int size) {
            bytes = ByteBuffer.allocateDirect(size + ALIGNMENT - 1).alignedSlice(ALIGNMENT);
        }
    }

    private DirectWriter(FileChannel direct, FileChannel ordinary, Piece filling, Piece leaving) {
        this.direct = direct;
        this.ordinary = ordinary;
        this.filling = filling;
        this.leaving = leaving;
    }

    /** Returns null where the runtime or the file system cannot. Only the file systems of Linux itself are tried. */
    static @Nullable DirectWriter open(Path path, FileChannel ordinary, int bufferSize) {
        if (!"Linux".equals(System.getProperty("os.name"))
                || !path.getFileSystem().equals(FileSystems.getDefault())) {
            return null;
        }
        try {
            // A trimmed runtime lacks the option's module.
            OpenOption option = (OpenOption) Class.forName("com.sun.nio.file.ExtendedOpenOption")
                    .getField("DIRECT")
                    .get(null);
            Piece first = new Piece(bufferSize);
            Piece second = new Piece(bufferSize);
            FileChannel direct = FileChannel.open(path, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS, option);
            return new DirectWriter(direct, ordinary, first, second);
        } catch (ReflectiveOperationException | IOException | UnsupportedOperationException e) {
            return null;
        }
    }

    private static Thread newThread(Runnable work) {
        Thread thread = new Thread(work, "keepone-writer");
        thread.setDaemon(true);
        return thread;
    }

    /**
     * Takes bytes up to the end of a buffer, and returns how many. They follow the last ones, unless this {@link
     * #isBetweenBuffers}; then any aligned position will do.
     */
    int write(long position, byte[] bytes, int offset, int length) throws IOException {
        if (isBetweenBuffers()) {
            filling.position = position;
        }
        int taken = Math.min(length, filling.bytes.remaining());
        filling.bytes.put(bytes, offset, taken);
        if (!filling.bytes.hasRemaining()) {
            Piece full = filling;
            // Queued before the wait, so that the disk never idles between two buffers.
            CompletableFuture<Boolean> next = CompletableFuture.supplyAsync(() -> tryDirect(full), thread);
            awaitLeaving();
            filling = leaving;
            leaving = full;
            written = next;
        }
        return taken;
    }

    boolean isBetweenBuffers() {
        return filling.bytes.position() == 0;
    }

    boolean hasFailed() {
        return failed;
    }

    private boolean tryDirect(Piece piece) {
        try {
            return direct.write(piece.bytes.duplicate().flip(), piece.position) == piece.bytes.position();
        } catch (IOException e) {
            return false;
        }
    }

    private void awaitLeaving() throws IOException {
        if (!written.join()) {
            failed = true;
            writeOrdinarily(leaving);
        }
        leaving.bytes.clear();
    }

    private void writeOrdinarily(Piece piece) throws IOException {
        Channels.write(ordinary, piece.position, piece.bytes.flip());
        piece.bytes.clear();
    }

    /** Returns once the file has every byte. Nothing may be written afterwards. */
    void flush() throws IOException {
        awaitLeaving();
        writeOrdinarily(filling);
    }

    @Override
    public void close() throws IOException {
        thread.shutdown();
        direct.close();
    }
}
