package dev.keepone.files.io;

import java.io.InputStream;
import java.nio.file.Path;

/** Something to read. Its name appears in messages, and its extension hints at its format. */
public sealed interface Input {
    String name();

    static Input of(Path path) {
        return new File(path.toString(), path);
    }

    /** A file, or a named pipe or device. */
    record File(String name, Path path) implements Input {}

    /** A stream, which is read to its end and closed. */
    record Stream(String name, InputStream stream) implements Input {}
}
