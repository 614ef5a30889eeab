package dev.keepone.files.engine;

import dev.keepone.core.KeeponeException;

/**
 * How many of the largest groups to describe, and how many rows of each besides its winner.
 *
 * @param profiled whether to take a {@link dev.keepone.core.Profile} of all the groups too
 * @param whole whether rows need their cells; if not, only each group's key is sure to be read
 */
public record Listing(int groups, int rows, boolean profiled, boolean whole) {
    private static final int MOST = 1_000_000;

    public Listing(int groups, int rows) {
        this(groups, rows, false);
    }

    public Listing(int groups, int rows, boolean profiled) {
        this(groups, rows, profiled, true);
    }

    /** For naming keys and saying where their rows are. */
    public static Listing ofPlaces(int groups, int rows) {
        return new Listing(groups, rows, false, false);
    }

    public Listing {
        if (groups < 0 || rows < 1 || (long) groups * rows > MOST) {
            throw new KeeponeException("A listing holds at least one row of each group, and at most a million rows in"
                    + " all. To get every removed row, use keepone run --removed FILE.");
        }
    }
}
