package dev.keepone.formats.datastage;

import dev.keepone.core.KeeponeException;

/** A fault at a line of the file being read. */
final class Malformed extends KeeponeException {
    private static final long serialVersionUID = 1L;

    Malformed(long line, String problem) {
        super("line " + line + ": " + problem);
    }
}
