package dev.keepone.jdbc;

/** How a table loses its duplicates. */
public enum Strategy {
    /** The safe one, which is to delete. */
    AUTO,
    DELETE,
    /** Builds the survivors apart, puts them in the table's place, and keeps the whole of the old table. */
    REBUILD
}
