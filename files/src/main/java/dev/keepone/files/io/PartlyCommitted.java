package dev.keepone.files.io;

import dev.keepone.core.KeeponeException;

/** The one failure after which a file has changed: the removed rows were saved, and then the survivors were not. */
public final class PartlyCommitted extends KeeponeException {
    private static final long serialVersionUID = 1L;

    /** Takes a message that says what has changed. */
    public PartlyCommitted(String message) {
        super(message);
    }

    public PartlyCommitted(KeeponeException cause) {
        super(cause.getMessage() + " The file of removed rows was written; no other was changed.", cause);
    }
}
