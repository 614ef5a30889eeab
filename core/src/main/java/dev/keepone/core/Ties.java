package dev.keepone.core;

/** How to choose between rows that the order leaves equal. */
public enum Ties {
    /** Input order in files; in tables the primary key, else the remaining columns. */
    STABLE,
    /**
     * As {@link #STABLE}, except under {@link Keep#LAST} where the rows are null in every order column: then the first
     * wins. That is how CDAP chooses.
     */
    FIRST_WHEN_NULL,
    /** Whichever is cheapest. */
    ANY
}
