package dev.keepone.jdbc;

import dev.keepone.core.sql.TableName;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Rows to merge into a table. */
public sealed interface Batch {
    /** A table or view in the same database. */
    record Staged(TableName table) implements Batch {}

    /** Rows of text, which the database reads as the types of the target's columns. Their order breaks ties. */
    non-sealed interface Rows extends Batch {
        /** What messages call them. */
        String name();

        List<String> columns();

        /** Hands over each row. The consumer throws a {@code KeeponeException} for a row that it cannot take. */
        void forEach(Consumer<@Nullable String[]> rows);
    }
}
