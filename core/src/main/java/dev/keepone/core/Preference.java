package dev.keepone.core;

/**
 * One step in choosing a key's winner. Engines follow these, so none has to know how keep, direction and null order
 * combine.
 *
 * @param nullWins whether a null beats every value; otherwise it loses to every value
 * @param allowsText see {@link OrderTerm#allowsText}
 */
public record Preference(String column, Winner winner, boolean nullWins, boolean allowsText) {
    public Preference(String column, Winner winner, boolean nullWins) {
        this(column, winner, nullWins, true);
    }

    /** Which of two values wins. */
    public enum Winner {
        LOWEST,
        HIGHEST,
        /** Values tie with each other; only having one counts. */
        ANY_VALUE
    }
}
