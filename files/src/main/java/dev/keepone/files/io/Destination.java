package dev.keepone.files.io;

import dev.keepone.core.KeeponeException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Somewhere to write. */
public sealed interface Destination {
    /** A file, whose extension gives its format and compression. It appears whole or not at all. */
    record File(Path path) implements Destination {}

    /** The run's only input, whose old content stays beside it as a backup. */
    record InPlace(Path path) implements Destination {}

    /** A stream, which is flushed and left open. */
    record Stream(String name, OutputStream stream) implements Destination {}

    /** Refuses files that are written twice, or both read and written, under whatever names. */
    static void refuseOverlap(List<Input> inputs, List<Path> outputs) {
        for (int index = 0; index < outputs.size(); index++) {
            Path output = outputs.get(index);
            for (Input input : inputs) {
                if (input instanceof Input.File file && sameFile(file.path(), output)) {
                    throw new KeeponeException("The output " + output + " is also the input " + input.name()
                            + ". Write to another file, or use --in-place, which keeps a backup.");
                }
            }
            for (Path earlier : outputs.subList(0, index)) {
                if (sameFile(earlier, output)) {
                    throw new KeeponeException(
                            "The outputs " + earlier + " and " + output + " are one file. Give each its own name.");
                }
            }
        }
    }

    private static boolean sameFile(Path one, Path other) {
        try {
            if (Files.exists(one) && Files.exists(other)) {
                return Files.isRegularFile(one) && Files.isSameFile(one, other);
            }
            return PendingFile.resolve(one).equals(PendingFile.resolve(other));
        } catch (IOException e) {
            // Whichever path is at fault gives its own error when it is opened.
            return false;
        }
    }
}
