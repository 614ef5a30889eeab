package dev.keepone.core.flow;

import dev.keepone.core.KeeponeException;
import java.util.List;
import java.util.Optional;

/**
 * Rows that a flow is given: a source's, or those of a link that comes from a boundary or from nowhere.
 *
 * @param aliases what else a user may call it
 * @param table its name in SQL, unless it is bound to another
 * @param isOpen whether its columns are unknown, so that {@code fields} has only those that later stages name
 * @param origin a sentence on where its rows come from, if they are no source's
 * @param isRefused whether they are those of a stage that should have translated
 */
public record Inlet(
        String name,
        List<String> aliases,
        String table,
        List<Field> fields,
        boolean isOpen,
        Optional<FileFormat> format,
        Optional<String> fileNameColumn,
        Optional<String> origin,
        boolean isRefused) {

    /** Fails, with the reason, if its rows are those of a stage that should have translated. */
    public void requireTranslated() {
        if (isRefused) {
            throw new KeeponeException(origin.orElseThrow());
        }
    }

    Inlet with(List<Field> given) {
        return new Inlet(name, aliases, table, given, false, format, fileNameColumn, origin, isRefused);
    }
}
