package dev.keepone.parquet;

import dev.keepone.files.io.Failures;
import dev.keepone.files.io.Output;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** A private folder for work in progress, made on first use. It goes when closed, or when the process is told to stop. */
public final class TempFolder implements AutoCloseable {
    private static final int COPY_SIZE = 1 << 20;

    private final Path parent;
    private @Nullable Path path;
    private @Nullable Thread removal;

    public TempFolder(Path parent) {
        this.parent = parent;
    }

    public synchronized Path resolve(String name) {
        if (path == null) {
            try {
                path = Files.createTempDirectory(parent, "keepone-").toAbsolutePath();
            } catch (IOException e) {
                throw Failures.cannot("make a temporary folder in " + parent, e, "Choose another with --temp-dir.");
            }
            removal = new Thread(this::remove);
            Runtime.getRuntime().addShutdownHook(removal);
        }
        return path.resolve(name);
    }

    /** Sends a finished temporary file to its output, and frees its space. */
    public static void move(Path file, Output output) {
        byte[] buffer = new byte[COPY_SIZE];
        try (InputStream in = Files.newInputStream(file)) {
            for (int count; (count = in.read(buffer)) > 0; ) {
                output.write(buffer, 0, count);
            }
        } catch (IOException e) {
            throw Failures.cannot("read " + file, e);
        }
        FileUtils.deleteQuietly(file.toFile());
    }

    private void remove() {
        if (path != null) {
            FileUtils.deleteQuietly(path.toFile());
        }
    }

    @Override
    public synchronized void close() {
        if (removal == null) {
            return;
        }
        remove();
        try {
            Runtime.getRuntime().removeShutdownHook(removal);
        } catch (IllegalStateException alreadyStopping) {
            // The hook then finds nothing left to remove.
        }
    }
}
