package dev.keepone.formats.document;

import dev.keepone.core.KeeponeException;
import java.util.function.Supplier;

/** A line of a file, from 1. */
public record Place(String file, int line) {
    public KeeponeException fault(String problem) {
        return new KeeponeException(this + ": " + problem);
    }

    /** Does work that knows nothing of files, and says where its failure lies. */
    public <T> T blame(Supplier<T> work) {
        try {
            return work.get();
        } catch (KeeponeException e) {
            throw new KeeponeException(this + ": " + e.getMessage(), e);
        }
    }

    @Override
    public String toString() {
        return file + ", line " + line;
    }
}
