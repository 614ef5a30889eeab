package dev.keepone.core.sql;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.KeeponeException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The columns of a table or query, in order.
 *
 * @param primaryKey the names of the columns that tell every row from every other; empty if there are none
 */
public record Schema(List<Column> columns, List<String> primaryKey) {
    public Schema {
        columns = List.copyOf(columns);
        primaryKey = List.copyOf(primaryKey);
        if (columns.isEmpty()) {
            throw new KeeponeException("The schema has no columns. List at least one.");
        }
        Set<String> names = new HashSet<>();
        for (Column column : columns) {
            if (!names.add(column.name())) {
                throw new KeeponeException("The schema has two columns named " + quote(column.name()) + ".");
            }
        }
        if (!names.containsAll(primaryKey)) {
            throw new IllegalArgumentException("The primary key " + primaryKey + " is not among the columns " + names);
        }
    }

    public static Schema of(List<Column> columns) {
        return new Schema(columns, List.of());
    }

    public List<String> names() {
        return columns.stream().map(Column::name).toList();
    }
}
