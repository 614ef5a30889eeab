package dev.keepone.core.sql;

/** A column of a table or query. */
public record Column(String name, ColumnType type, boolean nullable) {
    /** A nullable column of a type that {@link ColumnType#parse} reads. */
    public static Column of(String name, String type) {
        return new Column(name, ColumnType.parse(type), true);
    }

    public Column notNull() {
        return new Column(name, type, false);
    }

    public Column named(String newName) {
        return new Column(newName, type, nullable);
    }
}
