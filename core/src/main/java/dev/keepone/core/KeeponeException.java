package dev.keepone.core;

/** A failure that the user can act on. Its message says what went wrong, where, and what to do. */
public class KeeponeException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public KeeponeException(String message) {
        super(message);
    }

    public KeeponeException(String message, Throwable cause) {
        super(message, cause);
    }
}
