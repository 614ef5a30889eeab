package dev.keepone.files.engine;

import dev.keepone.core.Columns;
import dev.keepone.core.Key;
import dev.keepone.core.Match;
import dev.keepone.core.Rule;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Words;
import dev.keepone.files.scan.Cell;
import dev.keepone.files.scan.CsvRows;
import dev.keepone.files.scan.JsonRows;
import dev.keepone.files.scan.KeyWatch;
import dev.keepone.files.scan.Rows;
import dev.keepone.files.scan.Table;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Turns a row's key cells into bytes that are equal exactly when the keys are. One for each thread. */
final class KeyEncoder {
    /** A cell that is not {@link Digits} starts with its length, or with one of these and then four bytes of length. */
    private static final int LONG_TEXT = Digits.MARK - 2;

    private static final int NESTED = Digits.MARK - 1;

    private final int[] columns;

    /** By column. JSON members that have not been met yet take {@link #ofOthers}. */
    private final Match[] matches;

    private final Match ofOthers;
    private final Cell cell;

    /** Whether the key takes in JSON members that have not been met yet. */
    private final boolean openEnded;

    /** Whether the key is every cell of a delimited row, just as it is. */
    private final boolean verbatimRow;

    /** Named keys are often numbers, which then take half the room. */
    private final boolean packsDigits;

    private final BitSet excluded = new BitSet();
    private long[] sorted = new long[0];
    private @Nullable KeyWatch watch;
    private @Nullable SharedStart sharedStart;

    KeyEncoder(Table table, Columns all, Key key, Match match) {
        openEnded = table.isJson() && key.kind() != Key.Kind.COLUMNS;
        List<Integer> indexes = openEnded ? List.of() : key.indexesIn(all);
        columns = new int[indexes.size()];
        for (int index = 0; index < columns.length; index++) {
            columns[index] = indexes.get(index);
        }
        for (String name : key.names()) {
            excluded.set(all.indexOf(name));
        }
        ofOthers = new Match(match.ignoreCase(), match.trim());
        matches = new Match[all.size()];
        Arrays.fill(matches, ofOthers);
        for (String name : match.names()) {
            matches[all.indexOf(name)] = match.of(all, all.indexOf(name));
        }
        cell = table.newCell();
        packsDigits = key.kind() == Key.Kind.COLUMNS;
        verbatimRow = !table.isJson() && key.kind() == Key.Kind.WHOLE_ROW && match.isExact() && !cell.hasNullValues();
    }

    /** The encoder of a rule's key, which stops at one that may be null if that would spare its row. */
    static KeyEncoder of(Table table, Columns all, Rule rule) {
        KeyEncoder encoder = new KeyEncoder(table, all, rule.key(), rule.match());
        encoder.watch = rule.sparesKeylessRows() && !table.isJson() ? new KeyWatch(table, encoder.columns) : null;
        return encoder;
    }

    /** Leaves out how these rows' keys start. Every encoder whose keys are to be compared needs the same rows. */
    void shortenLike(Rows sample) {
        if (packsDigits && columns.length == 1 && !matches[columns[0]].ignoreCase()) {
            sharedStart = SharedStart.of(sample, columns[0], cell);
        }
    }

    /** The key's only column, if its cells of digits are {@link Digits} as they stand. */
    OptionalInt digitColumn() {
        return packsDigits && columns.length == 1 && !cell.hasNullValues()
                ? OptionalInt.of(columns[0])
                : OptionalInt.empty();
    }

    /** Returns whether any of the key's cells has a value, which is not looked into for a whole row. */
    boolean add(Rows rows, int row, Bytes out) {
        if (openEnded) {
            return addMembers((JsonRows) rows, row, out);
        }
        if (verbatimRow && ((CsvRows) rows).copyWithLengths(row, LONG_TEXT, out)) {
            return true;
        }
        boolean hasValue = false;
        for (int column : columns) {
            rows.read(row, column, cell);
            if (addCell(rows, row, matches[column], out)) {
                hasValue = true;
                if (watch != null) {
                    watch.check(cell, rows, row);
                }
            }
        }
        return hasValue;
    }

    /** Members go in the order of their columns, and a null one is left out like a missing one. */
    private boolean addMembers(JsonRows rows, int row, Bytes out) {
        int count = rows.cellCount(row);
        if (sorted.length < count) {
            sorted = new long[count];
        }
        for (int index = 0; index < count; index++) {
            sorted[index] = ((long) rows.columnAt(row, index) << Integer.SIZE) | index;
        }
        if (!rows.inColumnOrder()) {
            Arrays.sort(sorted, 0, count);
        }
        int start = out.length();
        int previous = -1;
        for (int index = 0; index < count; index++) {
            int column = (int) (sorted[index] >>> Integer.SIZE);
            if (excluded.get(column)) {
                continue;
            }
            if (column == previous) {
                throw rows.repeated(row, (int) sorted[index]);
            }
            previous = column;
            int before = out.length();
            out.addInt(column);
            rows.readAt(row, (int) sorted[index], cell);
            if (!addCell(rows, row, column < matches.length ? matches[column] : ofOthers, out)) {
                out.setLength(before);
            }
        }
        return out.length() > start;
    }

    private boolean addCell(Rows rows, int row, Match match, Bytes out) {
        if (match.trim() && !cell.isNull()) {
            cell.trim();
        }
        if (cell.isNull()) {
            out.add(0);
            return false;
        }
        long digits = packsDigits ? Digits.pack(cell.bytes(), cell.from(), cell.to() - cell.from()) : Digits.NONE;
        if (digits != Digits.NONE) {
            out.addWord(digits, Digits.length(digits));
        } else if (sharedStart == null || !sharedStart.addRest(cell, out)) {
            addText(cell, match, rows.positionOf(row), out);
        }
        return true;
    }

    /** Takes a cell that is not empty, and where it is. */
    static void addText(Cell cell, Match match, long position, Bytes out) {
        if (match.ignoreCase() && cell.kind() != Cell.Kind.NESTED) {
            addLowerCase(cell, position, out);
        } else {
            addLength(cell, cell.to() - cell.from(), out);
            out.addPadded(cell.bytes(), cell.from(), cell.to());
        }
    }

    /** For a table in which that is not null. */
    static void addEmptyText(Bytes out) {
        out.add(LONG_TEXT);
        out.addInt(0);
    }

    private static void addLength(Cell cell, int length, Bytes out) {
        boolean nested = cell.kind() == Cell.Kind.NESTED;
        if (length < LONG_TEXT && !nested) {
            out.add(length);
        } else {
            out.add(nested ? NESTED : LONG_TEXT);
            out.addInt(length);
        }
    }

    /** Where the cell of a whole row that starts at a position ends. */
    static int cellEnd(byte[] bytes, int cell) {
        int length = bytes[cell] & 0xff;
        return cell + 1 + (length < LONG_TEXT ? length : Integer.BYTES + Words.loadInt(bytes, cell + 1));
    }

    private static void addLowerCase(Cell cell, long position, Bytes out) {
        if (!cell.isAscii()) {
            String text = cell.exactText(position, "--ignore-case");
            Bytes lower = new Bytes();
            for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
                lower.addCodePoint(Character.toLowerCase(text.codePointAt(at)));
            }
            addLength(cell, lower.length(), out);
            out.add(lower.array(), 0, lower.length());
            return;
        }
        int length = cell.to() - cell.from();
        addLength(cell, length, out);
        byte[] target = out.room(length);
        for (int done = 0; done < length; done += Long.BYTES) {
            long word = Words.load(cell.bytes(), cell.from() + done);
            long capitals = (word + Words.repeat(128 - 'A')) & ~(word + Words.repeat(127 - 'Z')) & Words.HIGH_BITS;
            Words.store(target, out.length() + done, word | (capitals >>> 2));
        }
        out.setLength(out.length() + length);
    }
}
