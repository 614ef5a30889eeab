package dev.keepone.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where a contender leaves its result. */
interface Survivors {
    /** Undoes a run, so that the next one starts from the same state. */
    void reset() throws IOException;

    Digest digest() throws IOException;

    /** A CSV or JSON Lines file. */
    record TextFile(Path path) implements Survivors {
        @Override
        public void reset() throws IOException {
            Files.deleteIfExists(path);
        }

        @Override
        public Digest digest() throws IOException {
            return Digest.of(path);
        }
    }
}
