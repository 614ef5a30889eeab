package dev.keepone.core.sql;

import dev.keepone.core.Columns;
import dev.keepone.core.Wording;
import java.util.List;
import java.util.Optional;

/**
 * The rows that a rule reads: a table, a view, a named subquery or a table function.
 *
 * @param label what messages call it
 * @param sql what follows FROM; it must be able to take an alias
 * @param schema its columns, if they are known
 * @param rowOrder the columns that say which row came first. One that the schema lacks is hidden: {@code SELECT *} has
 *     it, but it is no part of the key or the result, and the hidden columns together are unique and never null.
 * @param exactNames whether column names are spelled as the catalog has them, so that the engine must not fold them
 */
public record Relation(
        Dialect dialect, String label, String sql, Optional<Schema> schema, List<String> rowOrder, boolean exactNames) {
    public Relation {
        rowOrder = List.copyOf(rowOrder);
    }

    public static Relation table(Dialect dialect, TableName table) {
        return of(dialect, "The table " + Wording.quote(table.toString()), table.sql(dialect));
    }

    /** Takes SQL that the caller has made safe. */
    public static Relation of(Dialect dialect, String label, String sql) {
        return new Relation(dialect, label, sql, Optional.empty(), List.of(), false);
    }

    public Relation withSchema(Schema columns) {
        return new Relation(dialect, label, sql, Optional.of(columns), rowOrder, exactNames);
    }

    public Relation withRowOrder(List<String> columns) {
        return new Relation(dialect, label, sql, schema, columns, exactNames);
    }

    /** Takes a row order as a user types it, which must name columns of the schema if there is one. */
    public Relation orderedBy(List<String> typed) {
        if (schema.isEmpty()) {
            return withRowOrder(typed);
        }
        Columns known = new Columns(label, schema.get().names());
        return withRowOrder(typed.stream()
                .map(name -> known.names().get(known.indexOf(name)))
                .toList());
    }

    public Relation withExactNames() {
        return new Relation(dialect, label, sql, schema, rowOrder, true);
    }

    /** Other rows with the same columns. */
    public Relation from(String otherSql) {
        return new Relation(dialect, label, otherSql, schema, rowOrder, exactNames);
    }

    /** A column's name in SQL. */
    public String name(String column) {
        return exactNames ? dialect.exactName(column) : dialect.name(column);
    }
}
