package dev.keepone.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Words;
import dev.keepone.files.scan.Cell;
import dev.keepone.files.scan.Fault;
import dev.keepone.files.scan.Format;
import dev.keepone.files.scan.TypedColumn;
import java.util.List;
import tools.jackson.core.io.JsonStringEncoder;

/** Writes rows of stored values as lines of CSV, TSV or JSON, just as {@link Export} has DuckDB do. One for each thread. */
final class LineWriter {
    private static final byte[] JSON_NULL = "null".getBytes(UTF_8);
    private static final byte[] EMPTY_STRING = "\"\"".getBytes(UTF_8);

    private final boolean json;
    private final int separator;
    private final List<String> names;
    private final TypedColumn[] columns;
    private final ValueText[] forms;

    /** In JSON, what comes before each value. */
    private final byte[][] openings;

    private final byte[] nullText;

    /** A word of each of the two characters, besides quotes and control characters, that text may not hold as they are. */
    private final long special;

    private final long otherSpecial;
    private final Cell cell = new Cell(List.of());
    private final Utf8Check utf8 = new Utf8Check();

    /** Takes a name for each column, and one more if there is a rank, which is always 1. */
    LineWriter(Format format, List<String> names, List<TypedColumn> columns, List<ValueText> forms) {
        this.names = names;
        this.columns = columns.toArray(new TypedColumn[0]);
        this.forms = forms.toArray(new ValueText[0]);
        json = format == Format.JSONL;
        separator = format == Format.TSV ? '\t' : ',';
        special = Words.repeat(json ? '\\' : separator);
        otherSpecial = Words.repeat(json ? '\\' : '#');
        // A lone null is written as an empty string, since a blank line is no row.
        byte[] nullCell = names.size() == 1 ? EMPTY_STRING : new byte[0];
        nullText = json ? JSON_NULL : nullCell;
        openings = new byte[names.size()][];
        for (int index = 0; json && index < openings.length; index++) {
            String name = new String(JsonStringEncoder.getInstance().quoteAsCharArray(names.get(index)));
            openings[index] = ((index == 0 ? "{\"" : ",\"") + name + "\":").getBytes(UTF_8);
        }
    }

    void addHeader(Bytes out) {
        for (int index = 0; !json && index < names.size(); index++) {
            byte[] name = names.get(index).getBytes(UTF_8);
            addCell(name, 0, name.length, out);
            out.add(index + 1 < names.size() ? separator : '\n');
        }
    }

    /** Takes a row's place in its stretch, and its number. */
    void add(int row, long number, Bytes out) {
        for (int index = 0; index < columns.length; index++) {
            open(index, out);
            TypedColumn column = columns[index];
            if (column.isNull(row)) {
                out.add(nullText);
            } else if (forms[index].isText()) {
                column.read(row, cell);
                addText(number, out);
            } else if (json) {
                forms[index].addAsJson(column, row, cell, out);
            } else {
                forms[index].add(column, row, cell, out);
            }
        }
        if (openings.length > columns.length) {
            open(columns.length, out);
            out.add('1');
        }
        if (json) {
            out.add('}');
        }
        out.add('\n');
    }

    private void open(int index, Bytes out) {
        if (json) {
            out.add(openings[index]);
        } else if (index > 0) {
            out.add(separator);
        }
    }

    private void addText(long number, Bytes out) {
        byte[] bytes = cell.bytes();
        int from = cell.from();
        int to = cell.to();
        long marks = 0;
        long all = 0;
        for (int at = from; at < to; at += Long.BYTES) {
            long word = Words.load(bytes, at);
            long inside = Words.firstBytes(Math.min(to - at, Long.BYTES));
            marks |= specials(word) & inside;
            all |= word & inside;
        }
        if ((all & Words.HIGH_BITS) != 0 && !utf8.accepts(bytes, from, to)) {
            throw new Fault(number, "some text is not UTF-8");
        }
        if (json) {
            addString(marks != 0, out);
        } else if (marks == 0 && from < to) {
            out.addPadded(bytes, from, to);
        } else {
            addCell(bytes, from, to, out);
        }
    }

    private long specials(long word) {
        return ((word - Words.repeat(' ')) & ~word & Words.HIGH_BITS)
                | Words.firstZero(word ^ Words.repeat('"'))
                | Words.firstZero(word ^ special)
                | Words.firstZero(word ^ otherSpecial);
    }

    private void addString(boolean escaped, Bytes out) {
        out.add('"');
        if (escaped) {
            out.add(JsonStringEncoder.getInstance().quoteAsUTF8(cell.text()));
        } else {
            out.addPadded(cell.bytes(), cell.from(), cell.to());
        }
        out.add('"');
    }

    /** Quotes tell the empty string from a null, and keep # from starting a comment. */
    private void addCell(byte[] bytes, int from, int to, Bytes out) {
        boolean quoted = from == to;
        for (int at = from; at < to && !quoted; at++) {
            quoted = bytes[at] == separator || "\"\r\n#".indexOf(bytes[at]) >= 0;
        }
        if (!quoted) {
            out.add(bytes, from, to);
            return;
        }
        out.add('"');
        for (int at = from; at < to; at++) {
            out.addWord(bytes[at] == '"' ? Words.repeat('"') : bytes[at], bytes[at] == '"' ? 2 : 1);
        }
        out.add('"');
    }
}
