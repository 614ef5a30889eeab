package dev.keepone.files.scan;

/**
 * How a delimited file marks its cells.
 *
 * @param quoted whether double quotes can enclose a cell
 * @param escaped whether cells have {@link Escapes} instead
 * @param spaced whether a space follows each separator, so that spaces before a cell are no part of it
 */
public record Dialect(char separator, boolean quoted, boolean escaped, boolean spaced) {
    public static final Dialect COMMAS = new Dialect(',', true, false, false);
    public static final Dialect TABS = new Dialect('\t', true, false, false);

    /** Written out because linking a record's generated equals is a noticeable part of a short run. */
    public boolean sameAs(Dialect other) {
        return separator == other.separator
                && quoted == other.quoted
                && escaped == other.escaped
                && spaced == other.spaced;
    }

    Dialect withSpaces() {
        return new Dialect(separator, quoted, escaped, true);
    }

    /** The separator as it is typed after -d. */
    String typed() {
        return separator == '\t' ? "tab" : "'" + separator + "'";
    }
}
