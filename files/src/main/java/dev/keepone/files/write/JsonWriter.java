package dev.keepone.files.write;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Projection;
import dev.keepone.core.Wording;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Words;
import dev.keepone.files.scan.Cell;
import dev.keepone.files.scan.JsonRows;
import dev.keepone.files.scan.Rows;
import dev.keepone.files.scan.TextFile;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import tools.jackson.core.io.JsonStringEncoder;

/** Writes JSON objects. A JSON value keeps its bytes; a delimited cell becomes a string or null, never a number. */
final class JsonWriter implements RowWriter {
    private static final byte[] NULL = "null".getBytes(US_ASCII);
    private static final byte[] LEFT_OUT = {};

    private final int[] sources;
    private final boolean selected;
    private final Cell cell;

    /** For each input column, its quoted name and a colon. */
    private final byte[][] names;

    private final byte[] rankName;

    JsonWriter(Shape shape, Cell cell) {
        this.cell = cell;
        selected = shape.selected();
        sources = shape.outputs().stream().mapToInt(Projection.Output::source).toArray();
        names = new byte[shape.input().size()][];
        Arrays.fill(names, LEFT_OUT);
        Set<String> taken = new HashSet<>();
        for (Projection.Output output : shape.outputs()) {
            if (!taken.add(output.name())) {
                throw new KeeponeException(
                        shape.input().source() + " has several columns "
                                + (output.name().isEmpty() ? "without a name" : "named " + Wording.quote(output.name()))
                                + ", and JSON members need different names. Correct the header, or choose columns with --select.");
            }
            if (output.name().contains("\ufffd")) {
                throw new KeeponeException("The column name " + Wording.quote(output.name()) + " of "
                        + shape.input().source() + " is not UTF-8, so it cannot name a JSON member."
                        + " Give --encoding.");
            }
            names[output.source()] = memberName(output.name());
        }
        rankName = shape.rankColumn().map(JsonWriter::memberName).orElse(LEFT_OUT);
    }

    private static byte[] memberName(String name) {
        Bytes text = new Bytes();
        text.add('"');
        text.add(JsonStringEncoder.getInstance().quoteAsUTF8(name));
        text.add('"');
        text.add(':');
        return text.toArray();
    }

    @Override
    public void add(TextFile file, Rows rows, int row, long rank, Bytes out) {
        out.add('{');
        int start = out.length();
        if (rows instanceof JsonRows json) {
            addMembers(json, row, out);
        } else {
            addCells(rows, row, out);
        }
        if (rankName.length > 0) {
            out.add(rankName);
            out.add(Long.toString(rank).getBytes(US_ASCII));
        } else {
            out.setLength(Math.max(start, out.length() - 1));
        }
        out.add('}');
    }

    private void addMembers(JsonRows rows, int row, Bytes out) {
        for (int step = 0; step < (selected ? sources.length : rows.cellCount(row)); step++) {
            int index = selected ? rows.indexOf(row, sources[step]) : step;
            byte[] name = index < 0 ? LEFT_OUT : names[rows.columnAt(row, index)];
            if (name.length > 0) {
                out.add(name);
                out.add(rows.bytes(), rows.valueStart(row, index), rows.valueEnd(row, index));
                out.add(',');
            }
        }
    }

    private void addCells(Rows rows, int row, Bytes out) {
        for (int column : sources) {
            out.add(names[column]);
            rows.read(row, column, cell);
            if (cell.isNull()) {
                out.add(NULL);
            } else {
                addString(rows.positionOf(row), out);
            }
            out.add(',');
        }
    }

    /** Whether the text is ASCII that needs no escape. */
    private static boolean isPlain(byte[] bytes, int from, int to) {
        long found = 0;
        for (int at = from; at < to; at += Long.BYTES) {
            long word = Words.load(bytes, at);
            long flags = word
                    | (word - Words.repeat(' '))
                    | Words.firstZero(word ^ Words.repeat('"'))
                    | Words.firstZero(word ^ Words.repeat('\\'));
            found |= flags & Words.firstBytes(Math.min(to - at, Long.BYTES));
        }
        return (found & Words.HIGH_BITS) == 0;
    }

    private void addString(long position, Bytes out) {
        byte[] bytes = cell.bytes();
        out.add('"');
        if (isPlain(bytes, cell.from(), cell.to())) {
            out.add(bytes, cell.from(), cell.to());
        } else {
            out.add(JsonStringEncoder.getInstance().quoteAsUTF8(cell.exactText(position, "writing JSON")));
        }
        out.add('"');
    }
}
