package dev.keepone.jdbc;

import dev.keepone.core.KeeponeException;

/** The connection was lost during a commit. The change was made wholly or not at all; the message says how to tell. */
public final class OutcomeUnknownException extends KeeponeException {
    private static final long serialVersionUID = 1L;

    public OutcomeUnknownException(String howToTell, Throwable cause) {
        super(
                "The connection was lost during the commit, so the outcome is unknown: the change was made either"
                        + " wholly or not at all. " + howToTell,
                cause);
    }
}
