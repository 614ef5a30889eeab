package dev.keepone.files.io;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.keepone.core.KeeponeException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A temporary file, created on first use. On Unix it has no name from the moment it is open, so not even a killed
 * process leaves it behind. Thread-safe.
 */
public final class Scratch implements AutoCloseable, Store {
    private static final int MOST_HELD = 32;

    private final Path directory;
    private final AtomicLong size = new AtomicLong();
    private final List<Scratch> companions = new ArrayList<>();
    private final List<FileChannel> held = new ArrayList<>();
    private @Nullable FileChannel channel;

    public Scratch(Path directory) {
        this.directory = directory;
    }

    /** Another file in the same directory, which closes with this one if not before. */
    public synchronized Scratch companion() {
        Scratch companion = new Scratch(directory);
        companions.add(companion);
        return companion;
    }

    /** Opens an input until this closes, unless many are open already. */
    synchronized @Nullable FileChannel hold(Path input) throws IOException {
        if (held.size() == MOST_HELD) {
            return null;
        }
        held.add(FileChannel.open(input));
        return held.get(held.size() - 1);
    }

    public long size() {
        return size.get();
    }

    /** Returns the position of the added bytes. */
    public long append(byte[] bytes, int offset, int length) {
        long position = size.getAndAdd(length);
        try {
            Channels.write(channel(), position, bytes, offset, length);
        } catch (IOException e) {
            throw failure(e);
        }
        return position;
    }

    @Override
    public void read(long position, byte[] into, int offset, int length) {
        try {
            if (!Channels.read(channel(), position, into, offset, length)) {
                throw new EOFException();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Replaces a buffer's content with stored bytes. */
    public void read(long position, int length, Bytes into) {
        into.clear();
        read(position, into.room(length), 0, length);
        into.setLength(length);
    }

    private synchronized FileChannel channel() throws IOException {
        if (channel == null) {
            channel = FileChannel.open(
                    directory.resolve("keepone-" + Channels.uniqueSuffix()),
                    Set.of(CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE),
                    Readers.OWNER.attributes(directory));
        }
        return channel;
    }

    private KeeponeException failure(IOException cause) {
        return Failures.cannot("use a temporary file in " + directory, cause, "Choose another with --temp-dir.");
    }

    @Override
    public synchronized void close() {
        for (Scratch companion : companions) {
            companion.close();
        }
        try {
            if (channel != null) {
                channel.close();
            }
            for (FileChannel input : held) {
                input.close();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }
}
