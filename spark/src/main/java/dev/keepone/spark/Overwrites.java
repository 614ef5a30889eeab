package dev.keepone.spark;

import dev.keepone.core.KeeponeException;
import dev.keepone.files.io.Failures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Keeps outputs off inputs. A folder or table is always new, so only local files are at risk. */
public final class Overwrites {
    private final List<Path> replaced;

    public Overwrites(List<Path> outputs) {
        replaced = outputs.stream().filter(Files::isRegularFile).toList();
    }

    boolean arePossible() {
        return !replaced.isEmpty();
    }

    /** Takes a file that is read, or a folder all of whose files are. */
    public void refuse(String name, Path input) {
        for (Path output : replaced) {
            try {
                if (Files.exists(input)
                        && (Files.isSameFile(input, output)
                                || output.toRealPath().startsWith(input.toRealPath()))) {
                    throw new KeeponeException(
                            "The output " + output + " is also the input " + name + ". Write to another file.");
                }
            } catch (IOException e) {
                throw Failures.cannot("read " + name, e);
            }
        }
    }
}
