package dev.keepone.core.sql;

import java.util.ArrayList;
import java.util.List;

/**
 * SQL being laid out. Only the line breaks made here are indented, so a line break inside a quoted name or a literal
 * survives nesting. Not thread-safe.
 */
public final class SqlText {
    private final List<String> lines = new ArrayList<>();

    public static SqlText of(String line) {
        return new SqlText().line(line);
    }

    public SqlText line(String line) {
        lines.add(line);
        return this;
    }

    /** Continues the last line. */
    public SqlText append(String text) {
        int last = lines.size() - 1;
        lines.set(last, lines.get(last) + text);
        return this;
    }

    /** Starts the first line. */
    public SqlText prepend(String text) {
        lines.set(0, text + lines.getFirst());
        return this;
    }

    public SqlText lines(SqlText text) {
        lines.addAll(text.lines);
        return this;
    }

    public SqlText indented(SqlText text) {
        return indented(text, "    ");
    }

    /** Continues the last line with the text, indented, in brackets. */
    public SqlText bracketed(SqlText text) {
        return append("(").indented(text).line(")");
    }

    /** Adds the items below each other, with commas between them. */
    public SqlText list(List<SqlText> items, String indent) {
        for (int index = 0; index < items.size(); index++) {
            indented(items.get(index), indent).append(index < items.size() - 1 ? "," : "");
        }
        return this;
    }

    private SqlText indented(SqlText text, String indent) {
        for (String line : text.lines) {
            lines.add(indent + line);
        }
        return this;
    }

    @Override
    public String toString() {
        return String.join("\n", lines);
    }
}
