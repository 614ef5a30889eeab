package dev.keepone.core;

/** What becomes of rows whose key columns are all null. */
public enum NullKeys {
    /** Each is nobody's duplicate, so it is kept and counted. */
    KEEP,
    /** They are duplicates of each other, as in SQL's GROUP BY. */
    EQUAL
}
