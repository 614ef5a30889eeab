package dev.keepone.files.scan;

/**
 * How a delimited file marks its cells.
 *
 * @param quoted whether double quotes can enclose a cell
 */
public record Dialect(char separator, boolean quoted) {
    public static final Dialect COMMAS = new Dialect(',', true);
    public static final Dialect TABS = new Dialect('\t', true);

    /** Written out because linking a record's generated equals is a noticeable part of a short run. */
    public boolean sameAs(Dialect other) {
        return separator == other.separator && quoted == other.quoted;
    }

    /** The separator as it is typed after -d. */
    String typed() {
        return separator == '\t' ? "tab" : "'" + separator + "'";
    }
}
