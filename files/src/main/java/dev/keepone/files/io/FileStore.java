package dev.keepone.files.io;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file read where it lies. It is opened for each read, so that any number of files can be read together. */
final class FileStore implements Store {
    /** From this size on, opening it again and again shows in a run's time. */
    private static final long WORTH_HOLDING = 64 << 20;

    private final String name;
    private final Path path;
    private final @Nullable FileChannel held;

    /** The first few large files stay open instead, until the scratch space closes. */
    FileStore(String name, FileState file, Scratch scratch) throws IOException {
        this.name = name;
        path = file.path();
        held = file.attributes().size() < WORTH_HOLDING ? null : scratch.hold(path);
    }

    @Override
    public void read(long position, byte[] into, int offset, int length) {
        try {
            if (held != null) {
                read(held, position, into, offset, length);
                return;
            }
            try (FileChannel channel = FileChannel.open(path)) {
                read(channel, position, into, offset, length);
            }
        } catch (IOException e) {
            throw Failures.cannot("read " + name, e);
        }
    }

    private void read(FileChannel channel, long position, byte[] into, int offset, int length) throws IOException {
        if (!Channels.read(channel, position, into, offset, length)) {
            throw FileState.changed(name);
        }
    }
}
