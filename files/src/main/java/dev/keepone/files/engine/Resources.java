package dev.keepone.files.engine;

import dev.keepone.core.KeeponeException;
import java.nio.file.Path;

/**
 * What a run on files may use.
 *
 * @param memory bytes, beyond which work spills to the temporary directory
 */
public record Resources(long memory, Path tempDirectory, int threads) {
    public Resources {
        if (memory < 1 || threads < 1) {
            throw new KeeponeException("--memory and --threads must be above zero.");
        }
    }

    /** Half of the heap, the system's temporary directory and every processor. */
    public static Resources defaults() {
        Runtime runtime = Runtime.getRuntime();
        return new Resources(
                runtime.maxMemory() / 2, Path.of(System.getProperty("java.io.tmpdir")), runtime.availableProcessors());
    }
}
