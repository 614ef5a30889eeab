package dev.keepone.core;

/** Which row of a repeated key survives. */
public enum Keep {
    /** The first in the order; a tie goes to the earlier row. */
    FIRST,
    /** The last in the order; a tie goes to the later row. */
    LAST,
    /** No row of a repeated key. */
    NONE
}
