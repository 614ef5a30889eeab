package dev.keepone.files.io;

import dev.keepone.core.KeeponeException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Turns the operating system's errors into sentences. */
public final class Failures {
    private Failures() {}

    /** Takes what was tried, such as "read orders.csv". */
    public static KeeponeException cannot(String action, IOException cause) {
        return cannot(action, cause, "");
    }

    public static KeeponeException cannot(String action, IOException cause, String advice) {
        return new KeeponeException(("Cannot " + action + ": " + reason(cause) + ". " + advice).strip(), cause);
    }

    private static String reason(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "no such file or directory";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (cause instanceof EOFException) {
            return "it is cut short";
        }
        String reason = cause instanceof FileSystemException system ? system.getReason() : cause.getMessage();
        if (reason == null || reason.isEmpty()) {
            return cause.getClass().getSimpleName();
        }
        return Character.toLowerCase(reason.charAt(0)) + reason.substring(1).replaceFirst("\\.$", "");
    }
}
