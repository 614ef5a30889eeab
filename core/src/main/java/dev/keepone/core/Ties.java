package dev.keepone.core;

/** How to choose between rows that the order leaves equal. */
public enum Ties {
    /** Input order in files; in tables the primary key, else the remaining columns. */
    STABLE,
    /** Whichever is cheapest. */
    ANY
}
