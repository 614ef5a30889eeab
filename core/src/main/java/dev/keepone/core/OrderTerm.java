package dev.keepone.core;

/**
 * One term of a rule's order, as its user states it. {@link Preference} is what it comes to under a {@link Keep}.
 *
 * @param allowsText false if it is an error for the column to hold anything but numbers, dates or times
 */
public record OrderTerm(String column, Kind kind, Nulls nulls, boolean allowsText) {
    /** A direction, which {@link Keep#LAST} reverses, or a wish, which it leaves alone. */
    public enum Kind {
        ASCENDING,
        DESCENDING,
        MAX,
        MIN,
        ANY
    }

    /** Where nulls go in the order. */
    public enum Nulls {
        /** At whichever end is not kept. */
        LOSE,
        FIRST,
        LAST
    }

    public OrderTerm {
        if (nulls != Nulls.LOSE && kind != Kind.ASCENDING && kind != Kind.DESCENDING) {
            throw new KeeponeException("Only an ascending or descending term can say where nulls go.");
        }
        if (!allowsText && kind != Kind.MAX && kind != Kind.MIN) {
            throw new KeeponeException("Only a max or min term can refuse text.");
        }
    }

    public OrderTerm(String column, Kind kind, Nulls nulls) {
        this(column, kind, nulls, true);
    }

    public static OrderTerm of(String column, Kind kind) {
        return new OrderTerm(column, kind, Nulls.LOSE);
    }

    public static OrderTerm asc(String column) {
        return of(column, Kind.ASCENDING);
    }

    public static OrderTerm desc(String column) {
        return of(column, Kind.DESCENDING);
    }

    public OrderTerm nullsFirst() {
        return new OrderTerm(column, kind, Nulls.FIRST, allowsText);
    }

    public OrderTerm nullsLast() {
        return new OrderTerm(column, kind, Nulls.LAST, allowsText);
    }

    public OrderTerm refusingText() {
        return new OrderTerm(column, kind, nulls, false);
    }

    Preference under(Keep keep) {
        boolean reversed = keep == Keep.LAST;
        Preference.Winner winner = switch (kind) {
            case ASCENDING -> reversed ? Preference.Winner.HIGHEST : Preference.Winner.LOWEST;
            case DESCENDING -> reversed ? Preference.Winner.LOWEST : Preference.Winner.HIGHEST;
            case MAX -> Preference.Winner.HIGHEST;
            case MIN -> Preference.Winner.LOWEST;
            case ANY -> Preference.Winner.ANY_VALUE;
        };
        return new Preference(column, winner, nulls == (reversed ? Nulls.LAST : Nulls.FIRST), allowsText);
    }
}
