package dev.keepone.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.ColumnType;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Compression;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Input;
import dev.keepone.files.io.Output;
import dev.keepone.files.io.Words;
import dev.keepone.files.scan.Format;
import dev.keepone.jdbc.Cells;
import dev.keepone.jdbc.RowSink;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.JsonStringEncoder;

/** Writes a table's rows to a file as they arrive. In CSV a null is an empty cell, and the empty string is {@code ""}. */
final class TableExport implements RowSink, AutoCloseable {
    private static final Pattern JSON_NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d+)?");
    private static final byte[] JSON_NULL = "null".getBytes(UTF_8);
    private static final int BUFFER_SIZE = 1 << 18;

    private final Format format;
    private final int separator;
    private final Output output;
    private final OutputStream compressed;
    private final Bytes lines = new Bytes();
    private List<Column> columns = List.of();

    /** In JSON, what comes before each value. */
    private byte[][] openings = {};

    /** Takes the database's file, if it is one, since a new output must be as private. */
    TableExport(Destination destination, Optional<Path> database) {
        String name = destination instanceof Destination.File file
                ? file.path().toString()
                : ((Destination.Stream) destination).name();
        if (Compression.extension(name).matches("parquet|pq|xlsx?|avro|orc|arrow|feather|zip|bz2|xz")) {
            throw new KeeponeException("A table cannot be written as " + name + ". Name a .csv, .tsv or .jsonl file,"
                    + " and add .gz or .zst to compress it.");
        }
        format = Format.ofName(name).orElse(Format.CSV);
        separator = format == Format.TSV ? '\t' : ',';
        output =
                Output.open(destination, database.<Input>map(Input::of).stream().toList());
        OutputStream bytes = new OutputStream() {
            @Override
            public void write(int one) {
                write(new byte[] {(byte) one}, 0, 1);
            }

            @Override
            public void write(byte[] many, int offset, int length) {
                output.write(many, offset, offset + length);
            }
        };
        try {
            compressed = Compression.ofName(name).compress(new BufferedOutputStream(bytes, BUFFER_SIZE));
        } catch (IOException e) {
            output.close();
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void start(List<Column> resultColumns) {
        columns = resultColumns;
        if (format == Format.JSONL) {
            openings = new byte[columns.size()][];
            for (int index = 0; index < openings.length; index++) {
                String name = new String(JsonStringEncoder.getInstance()
                        .quoteAsCharArray(columns.get(index).name()));
                openings[index] = ((index == 0 ? "{\"" : ",\"") + name + "\":").getBytes(UTF_8);
            }
        } else {
            row(columns.stream().map(Column::name).toArray(String[]::new));
        }
    }

    @Override
    public void row(@Nullable String[] cells) {
        encodedRow(Cells.of(cells));
    }

    @Override
    public void encodedRow(Cells cells) {
        if (format == Format.JSONL) {
            addObject(cells);
        } else {
            addDelimited(cells);
        }
        if (lines.length() >= BUFFER_SIZE) {
            flush();
        }
    }

    private void addDelimited(Cells cells) {
        for (int index = 0; index < cells.size(); index++) {
            if (!cells.isNull(index)) {
                addCell(cells, index);
            } else if (cells.size() == 1) {
                // A blank line is no row, so a lone null is quoted too.
                lines.add('"');
                lines.add('"');
            }
            lines.add(index < cells.size() - 1 ? separator : '\n');
        }
    }

    /** Most values stay as they are, so each is copied first and looked at there, where whole words can be read. */
    private void addCell(Cells cells, int index) {
        int start = lines.length();
        lines.add(cells.array(index), cells.from(index), cells.to(index));
        if ((marksFrom(start, separator, 0) != 0 && holdsDelimiter(start)) || isBlank(cells, index)) {
            lines.setLength(start);
            lines.add('"');
            byte[] bytes = cells.array(index);
            for (int at = cells.from(index); at < cells.to(index); at++) {
                if (bytes[at] == '"') {
                    lines.add('"');
                }
                lines.add(bytes[at]);
            }
            lines.add('"');
        }
    }

    /** Is zero unless the last bytes hold a quote, a control character, the given character or one of the given bits. */
    private long marksFrom(int start, int character, long bits) {
        long marks = 0;
        for (int at = start; at < lines.length(); at += Long.BYTES) {
            long word = Words.load(lines.array(), at);
            long found = ((word - Words.repeat(' ')) & ~word & Words.HIGH_BITS)
                    | Words.firstZero(word ^ Words.repeat('"'))
                    | Words.firstZero(word ^ Words.repeat(character))
                    | (word & bits);
            marks |= found & Words.firstBytes(Math.min(lines.length() - at, Long.BYTES));
        }
        return marks;
    }

    private boolean holdsDelimiter(int start) {
        int end = lines.length();
        return Words.indexOf(lines.array(), start, end, separator, '"') < end
                || Words.indexOf(lines.array(), start, end, '\n', '\r') < end;
    }

    private static boolean isBlank(Cells cells, int index) {
        if (cells.from(index) == cells.to(index)) {
            return true;
        }
        // Beyond ASCII, white space lies between U+1000 and U+3FFF.
        int first = cells.array(index)[cells.from(index)] & 0xFF;
        return (first <= ' ' || (first >= 0xE1 && first <= 0xE3))
                && new String(cells.array(index), cells.from(index), cells.to(index) - cells.from(index), UTF_8)
                        .isBlank();
    }

    private void addObject(Cells cells) {
        for (int index = 0; index < cells.size(); index++) {
            lines.add(openings[index]);
            if (cells.isNull(index)) {
                lines.add(JSON_NULL);
            } else if (isLiteral(columns.get(index).type(), cells, index)) {
                lines.add(cells.array(index), cells.from(index), cells.to(index));
            } else {
                addString(cells, index);
            }
        }
        lines.add('}');
        lines.add('\n');
    }

    private void addString(Cells cells, int index) {
        lines.add('"');
        int start = lines.length();
        lines.add(cells.array(index), cells.from(index), cells.to(index));
        if (marksFrom(start, '\\', Words.HIGH_BITS) != 0) {
            lines.setLength(start);
            lines.add(JsonStringEncoder.getInstance().quoteAsUTF8(cells.text(index)));
        }
        lines.add('"');
    }

    private static boolean isLiteral(ColumnType type, Cells cells, int index) {
        return switch (type.kind()) {
            case INTEGER, DECIMAL, FLOAT ->
                JSON_NUMBER.matcher(cells.text(index)).matches();
            case BOOLEAN ->
                cells.text(index).equals("true") || cells.text(index).equals("false");
            case TEXT, DATE, TIME, TIMESTAMP, BINARY, SCALAR, NESTED, OPAQUE, UNKNOWN -> false;
        };
    }

    private void flush() {
        try {
            compressed.write(lines.array(), 0, lines.length());
            lines.clear();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void commit() {
        flush();
        try {
            compressed.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        output.finish();
        output.commit();
    }

    @Override
    public void close() {
        output.close();
    }
}
