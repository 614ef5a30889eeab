package dev.keepone.files.order;

import dev.keepone.core.Preference;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Words;
import dev.keepone.files.scan.Cell;
import dev.keepone.files.scan.TypedColumn;
import java.util.List;

/** An {@link OrderEncoder} for columns whose types are known. One for each thread. */
public final class TypedOrderEncoder {
    /** A number starts with this plus the count of its bytes, or, inverted, with the like for its complement. */
    private static final int NOT_NEGATIVE = 0x80;

    private static final int ANY_VALUE = NOT_NEGATIVE;

    private final Preference[] preferences;
    private final TypedColumn[] columns;
    private final Cell cell = new Cell(List.of());

    /** Takes the column of each preference. */
    public TypedOrderEncoder(List<Preference> preferences, List<TypedColumn> columns) {
        this.preferences = preferences.toArray(new Preference[0]);
        this.columns = columns.toArray(new TypedColumn[0]);
    }

    public void add(int row, Bytes out) {
        for (int term = 0; term < columns.length; term++) {
            addTerm(term, row, out);
        }
    }

    private void addTerm(int term, int row, Bytes out) {
        Preference preference = preferences[term];
        TypedColumn column = columns[term];
        boolean highest = preference.winner() == Preference.Winner.HIGHEST;
        if (column.isNull(row)) {
            out.add(OrderEncoder.nullUnder(preference));
        } else if (preference.winner() == Preference.Winner.ANY_VALUE) {
            out.add(ANY_VALUE);
        } else if (column.kind() == TypedColumn.Kind.NUMBER) {
            long number = highest ? ~column.number(row) : column.number(row);
            out.setLength(putNumber(number, out.room(1 + Long.BYTES), out.length()));
        } else {
            int start = out.length();
            column.read(row, cell);
            Sortable.addText(cell.bytes(), cell.from(), cell.to(), out);
            if (highest) {
                out.invertFrom(start);
            }
        }
    }

    /** Keeps to what {@link Sortable} promises, in as few bytes as the number needs. Returns where they end. */
    public static int putNumber(long number, byte[] target, int at) {
        long sign = number >> 63;
        int size = (Long.SIZE + 7 - Long.numberOfLeadingZeros((number ^ sign) | 1)) >>> 3;
        target[at] = (byte) ((NOT_NEGATIVE + size) ^ sign);
        Words.store(target, at + 1, Long.reverseBytes(number << (Long.SIZE - Byte.SIZE * size)));
        return at + 1 + size;
    }

    /** How many of a row's terms it takes to reach beyond some of its first bytes, or 0 if it has no more. */
    public static int termsBeyond(int shared, byte[] order) {
        int terms = 0;
        for (int at = 0; at <= shared && shared < order.length; terms++) {
            at = termEnd(order, at);
        }
        return terms;
    }

    private static int termEnd(byte[] order, int start) {
        int first = Byte.toUnsignedInt(order[start]);
        if (first == OrderEncoder.NULL_WINS || first == OrderEncoder.NULL_LOSES) {
            return start + 1;
        }
        int upright = first < NOT_NEGATIVE ? first ^ 0xff : first;
        if (upright - NOT_NEGATIVE <= Long.BYTES) {
            return start + 1 + upright - NOT_NEGATIVE;
        }
        int at = start + 1;
        while (order[at] != (first == Sortable.VALUE ? 0 : -1)) {
            at++;
        }
        return at + 1;
    }
}
