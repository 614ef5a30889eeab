package dev.keepone.files.write;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.core.Projection;
import dev.keepone.core.Wording;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Words;
import dev.keepone.files.scan.Cell;
import dev.keepone.files.scan.CsvRows;
import dev.keepone.files.scan.Dialect;
import dev.keepone.files.scan.Escapes;
import dev.keepone.files.scan.Fault;
import dev.keepone.files.scan.JsonRows;
import dev.keepone.files.scan.LineEnds;
import dev.keepone.files.scan.Rows;
import dev.keepone.files.scan.TextFile;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes delimited rows. A cell from a file with the same separator keeps its bytes, quotes included. */
final class CsvWriter implements RowWriter {
    private final Shape shape;
    private final Dialect dialect;
    private final int[] sources;
    private final Cell cell = new Cell(List.of());

    CsvWriter(Shape shape, Dialect dialect) {
        this.shape = shape;
        this.dialect = dialect;
        sources = shape.outputs().stream().mapToInt(Projection.Output::source).toArray();
    }

    /** Takes the input's header as the first of some rows, or null for JSON Lines. */
    void addHeader(TextFile file, @Nullable Rows header, Bytes out) {
        int start = out.length();
        for (int index = 0; index < sources.length; index++) {
            Projection.Output output = shape.outputs().get(index);
            if (header == null || shape.isRenamed(output)) {
                addName(output.name(), file, out);
            } else {
                addCell(file, header, 0, output.source(), out);
            }
            addSeparator(out);
        }
        if (shape.rankColumn().isPresent()) {
            addName(shape.rankColumn().get(), file, out);
        } else {
            endRow(start, out);
        }
    }

    private void addName(String name, TextFile file, Bytes out) {
        Bytes text = new Bytes();
        text.add(name.getBytes(UTF_8));
        addValue(text.array(), 0, text.length(), file.origin(), out);
    }

    @Override
    public void add(TextFile file, Rows rows, int row, long rank, Bytes out) {
        int start = out.length();
        for (int column : sources) {
            addCell(file, rows, row, column, out);
            addSeparator(out);
        }
        if (shape.rankColumn().isPresent()) {
            out.add(Long.toString(rank).getBytes(US_ASCII));
        } else {
            endRow(start, out);
        }
    }

    private void addSeparator(Bytes out) {
        out.add(dialect.separator());
        if (dialect.spaced()) {
            out.add(' ');
        }
    }

    /** Drops the last separator. A lone blank cell is quoted or escaped, since a blank line is no row. */
    private void endRow(int start, Bytes out) {
        out.setLength(Math.max(start, out.length() - (dialect.spaced() ? 2 : 1)));
        boolean blank = sources.length <= 1;
        for (int at = start; blank && at < out.length(); at++) {
            blank = out.array()[at] == ' ' || out.array()[at] == '\t';
        }
        if (blank) {
            byte[] spaces = Arrays.copyOfRange(out.array(), start, out.length());
            out.setLength(start);
            out.add(dialect.escaped() ? '\\' : '"');
            out.add(spaces);
            if (!dialect.escaped()) {
                out.add('"');
            } else if (spaces.length == 0) {
                out.add('N');
            }
        }
    }

    private void addCell(TextFile file, Rows rows, int row, int column, Bytes out) {
        if (rows instanceof JsonRows json) {
            addMember(json, row, column, out);
        } else if (file.layout().dialect().sameAs(dialect)) {
            ((CsvRows) rows).copy(row, column, out);
        } else {
            rows.read(row, column, cell);
            addValue(cell.bytes(), cell.from(), cell.to(), rows.positionOf(row), out);
        }
    }

    private void addMember(JsonRows rows, int row, int column, Bytes out) {
        int index = rows.indexOf(row, column);
        if (index < 0) {
            return;
        }
        byte first = rows.bytes()[rows.valueStart(row, index)];
        if (first == '{' || first == '[') {
            addValue(rows.bytes(), rows.valueStart(row, index), rows.valueEnd(row, index), rows.positionOf(row), out);
            return;
        }
        rows.readAt(row, index, cell);
        if (first == '"' && cell.isNull()) {
            out.add('"');
            out.add('"');
        } else {
            addValue(cell.bytes(), cell.from(), cell.to(), rows.positionOf(row), out);
        }
    }

    private void addValue(byte[] bytes, int from, int to, long position, Bytes out) {
        if (dialect.escaped()) {
            Escapes.encode(bytes, from, to, out);
            return;
        }
        int quote = dialect.quoted() ? '"' : dialect.separator();
        if (Words.indexOf(bytes, from, to, dialect.separator(), quote) == to
                && LineEnds.find(bytes, from, to) == to
                && !(dialect.spaced() && dialect.quoted() && from < to && bytes[from] == ' ')) {
            out.add(bytes, from, to);
            return;
        }
        if (!dialect.quoted()) {
            throw new Fault(
                    position,
                    Wording.quote(new String(bytes, from, to - from, UTF_8))
                            + " holds the output's separator, and --no-quotes leaves no way to write it.");
        }
        out.add('"');
        for (int at = from; at < to; ) {
            int next = Words.indexOf(bytes, at, to, '"', '"');
            out.add(bytes, at, Math.min(to, next + 1));
            if (next < to) {
                out.add('"');
            }
            at = next + 1;
        }
        out.add('"');
    }
}
