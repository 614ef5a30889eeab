package dev.keepone.files.engine;

import dev.keepone.core.Match;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Words;
import dev.keepone.files.scan.Cell;
import dev.keepone.files.scan.TypedColumn;
import java.util.List;

/** A {@link KeyEncoder} for columns whose types are known, with cells of the same form. One for each thread. */
final class TypedKeyEncoder {
    private final TypedColumn[] columns;
    private final Match[] matches;
    private final Cell cell = new Cell(List.of());

    /** Takes the match of each column. */
    TypedKeyEncoder(List<TypedColumn> columns, List<Match> matches) {
        this.columns = columns.toArray(new TypedColumn[0]);
        this.matches = new Match[columns.size()];
        for (int index = 0; index < columns.size(); index++) {
            this.matches[index] = columns.get(index).kind() == TypedColumn.Kind.TEXT ? matches.get(index) : Match.EXACT;
        }
    }

    List<TypedColumn> columns() {
        return List.of(columns);
    }

    /** Takes a row's place in its stretch and its number. Returns whether any of the key's cells has a value. */
    boolean add(int row, long number, Bytes out) {
        boolean hasValue = false;
        for (int index = 0; index < columns.length; index++) {
            TypedColumn column = columns[index];
            if (column.isNull(row)) {
                out.add(0);
            } else if (column.kind() == TypedColumn.Kind.NUMBER) {
                out.setLength(putNumber(column.number(row), out.room(1 + Long.BYTES), out.length()));
                hasValue = true;
            } else {
                column.read(row, cell);
                hasValue |= addText(matches[index], number, out);
            }
        }
        return hasValue;
    }

    /** Returns where the cell ends. */
    static int putNumber(long number, byte[] target, int at) {
        int size = (Long.SIZE + Byte.SIZE - Long.numberOfLeadingZeros(number ^ (number >> 63))) >>> 3;

        target[at] = (byte) size;
        Words.store(target, at + 1, number);
        return at + 1 + size;
    }

    private boolean addText(Match match, long number, Bytes out) {
        if (match.trim()) {
            cell.trim();
        }
        if (cell.from() < cell.to()) {
            KeyEncoder.addText(cell, match, number, out);
        } else if (match.trim()) {
            out.add(0);
            return false;
        } else {
            KeyEncoder.addEmptyText(out);
        }
        return true;
    }
}
