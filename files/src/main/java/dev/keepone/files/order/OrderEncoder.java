package dev.keepone.files.order;

import dev.keepone.core.Preference;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.scan.Cell;
import dev.keepone.files.scan.CsvRows;
import dev.keepone.files.scan.Rows;
import java.util.Arrays;
import java.util.List;

/** Turns a row's order cells into bytes that sort lowest for the winner. One for each thread. */
public final class OrderEncoder {
    /** Stands among {@link #words} for a row that needs {@link #add}. */
    public static final long NO_WORD = 0;

    static final int NULL_WINS = 0x00;
    static final int NULL_LOSES = 0xff;

    private final Ordering.Term[] terms;
    private final Evidence[] evidence;
    private final ValueEncoder[] values;
    private final Cell cell;

    OrderEncoder(List<Ordering.Term> terms, Cell cell) {
        this.terms = terms.toArray(new Ordering.Term[0]);
        this.cell = cell;
        evidence = new Evidence[terms.size()];
        values = new ValueEncoder[terms.size()];
        for (int term = 0; term < terms.size(); term++) {
            evidence[term] = terms.get(term).evidence().branch();
            values[term] = new ValueEncoder(evidence[term], terms.get(term).markers());
        }
    }

    /** The bytes of a row that is null in every order column. */
    public static byte[] allNull(List<Preference> preferences) {
        Bytes order = new Bytes();
        for (Preference preference : preferences) {
            order.add(nullUnder(preference));
        }
        return order.toArray();
    }

    static int nullUnder(Preference preference) {
        return preference.nullWins() ? NULL_WINS : NULL_LOSES;
    }

    public void add(Rows rows, int row, Bytes out) {
        for (int term = 0; term < terms.length; term++) {
            addTerm(term, rows, row, out);
        }
    }

    public void addTerm(int term, Rows rows, int row, Bytes out) {
        Preference preference = terms[term].preference();
        rows.read(row, terms[term].column(), cell);
        int start = out.length();
        if (!cell.isNull() && preference.winner() == Preference.Winner.ANY_VALUE) {
            if (terms[term].markers().finds(cell)) {
                evidence[term].noteMarker(cell, rows.positionOf(row));
            }
            out.add(Sortable.VALUE);
        } else if (cell.isNull() || !values[term].add(cell, rows.positionOf(row), out)) {
            out.add(nullUnder(preference));
        } else if (preference.winner() == Preference.Winner.HIGHEST) {
            out.invertFrom(start);
        }
    }

    /** Whether the order is simple enough for {@link #words}. */
    public boolean hasWords() {
        return terms.length == 0
                || (terms.length == 1
                        && terms[0].preference().winner() != Preference.Winner.ANY_VALUE
                        && !cell.hasNullValues());
    }

    /** How many bytes of each of {@link #words} count. */
    public int wordLength() {
        return terms.length * Sortable.WHOLE_SECOND;
    }

    /** Gives the bytes of each of some rows as one word. Takes room for the spans of their cells. */
    public void words(CsvRows rows, int first, int count, int[] spans, long[] words) {
        if (terms.length == 0) {
            Arrays.fill(words, 0, count, ~NO_WORD);
            return;
        }
        rows.spans(terms[0].column(), first, count, spans);
        long flip = terms[0].preference().winner() == Preference.Winner.HIGHEST ? -1 : 0;
        ValueEncoder encoder = values[0];
        byte[] bytes = rows.bytes();
        for (int index = 0; index < count; index++) {
            long word = encoder.word(bytes, spans[2 * index], spans[2 * index + 1]);
            words[index] = word == NO_WORD ? NO_WORD : word ^ flip;
        }
    }

    /** Whether what this has encoded is already known to be useless. */
    public boolean isSpoiled() {
        for (Evidence column : evidence) {
            if (column.isSpoiled()) {
                return true;
            }
        }
        return false;
    }

    /** Whether one term's bytes stand for a null. */
    public static boolean isNull(Bytes term) {
        int first = Byte.toUnsignedInt(term.array()[0]);
        return term.length() == 1 && (first == NULL_WINS || first == NULL_LOSES);
    }

    public Testimony testimony() {
        return new Testimony(evidence);
    }

    Evidence evidence(int term) {
        return evidence[term];
    }
}
