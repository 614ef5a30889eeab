package dev.keepone.files.io;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Optional;

/** An output that cannot take back what it was given. */
record StreamOutput(String name, OutputStream stream, Closeable release) implements Output {
    /** Whether a path names a stream that the shell opened, even if a regular file is behind it. */
    static boolean isOpenDescriptor(Path path) {
        return path.toString().matches("/dev/(stdout|stderr|fd/\\d+)");
    }

    @Override
    public void write(byte[] bytes, int from, int to) {
        try {
            stream.write(bytes, from, to - from);
        } catch (IOException e) {
            throw Failures.cannot("write " + name, e);
        }
    }

    @Override
    public void finish() {
        try {
            stream.flush();
        } catch (IOException e) {
            throw Failures.cannot("write " + name, e);
        }
    }

    @Override
    public Optional<Path> commit() {
        return Optional.empty();
    }

    @Override
    public void close() {
        try {
            release.close();
        } catch (IOException e) {
            throw Failures.cannot("write " + name, e);
        }
    }
}
