package dev.keepone.jdbc.engine;

import java.util.List;

/**
 * How a new table takes an old one's place.
 *
 * @param create makes the new table, empty and without indexes
 * @param complete gives it the rest of the old one's definition, and exchanges their names
 */
public record Swap(Step create, List<Step> complete) {
    public Swap {
        complete = List.copyOf(complete);
    }
}
