package dev.keepone.jdbc.engine;

import java.sql.SQLException;
import java.util.Objects;

/** An error from the database or its driver, on its way to being explained. */
public final class SqlFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int LONGEST_REASON = 500;

    private final SQLException error;

    public SqlFailure(SQLException error) {
        super(error);
        this.error = error;
    }

    public SQLException error() {
        return error;
    }

    /** The SQLSTATE, or the empty string. */
    public String state() {
        return Objects.requireNonNullElse(error.getSQLState(), "");
    }

    /** The database's own words as one sentence, without its pointers into SQL that the user did not write. */
    public String reason() {
        String text = String.valueOf(error.getMessage())
                .replaceFirst("^(\\(conn=-?\\d+\\) |ERROR: |FATAL: )", "")
                .replaceFirst("(?s)\\n\\s*(Position: \\d+|Where: |LINE \\d+:).*", "")
                .replaceAll("[\\s\\p{Cc}]+", " ")
                .strip();
        String brief = text.length() > LONGEST_REASON ? text.substring(0, LONGEST_REASON) + "..." : text;
        return brief.endsWith(".") ? brief : brief + ".";
    }
}
