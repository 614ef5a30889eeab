package dev.keepone.jdbc;

import dev.keepone.core.sql.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes a result as it streams from the database. */
public interface RowSink {
    void start(List<Column> columns);

    /** Takes each value as text, in an array that is then reused. Bytes are {@code \x} and hexadecimal digits. */
    void row(@Nullable String[] cells);

    /** Takes the same values before they are decoded. A sink that writes bytes is faster for overriding this. */
    default void encodedRow(Cells cells) {
        row(cells.texts());
    }
}
