package dev.keepone.jdbc.engine;

import dev.keepone.core.sql.TableName;
import java.util.List;

/**
 * A foreign key that points at a table.
 *
 * @param onDelete such as CASCADE
 */
public record Reference(TableName child, List<String> childColumns, List<String> parentColumns, String onDelete) {
    public Reference {
        childColumns = List.copyOf(childColumns);
        parentColumns = List.copyOf(parentColumns);
    }

    /** Takes a catalog's rows of constraint, child's schema, child, child column, parent column and action. */
    static List<Reference> fromRows(List<List<String>> rows) {
        return Engine.groups(rows, 3).stream()
                .map(group -> new Reference(
                        TableName.exact(group.get(0).subList(1, 3)),
                        Engine.cells(group, 3),
                        Engine.cells(group, 4),
                        group.get(0).get(5)))
                .distinct()
                .toList();
    }
}
