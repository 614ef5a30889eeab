package dev.keepone.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.ColumnType;
import dev.keepone.files.io.Compression;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Input;
import dev.keepone.files.io.Output;
import dev.keepone.files.scan.Format;
import dev.keepone.jdbc.RowSink;
import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes a table's rows to a file as they arrive. In CSV a null is an empty cell, and the empty string is {@code ""}. */
final class TableExport implements RowSink, AutoCloseable {
    private static final Pattern JSON_NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d+)?");
    private static final int BUFFER_SIZE = 1 << 16;

    private final Format format;
    private final Output output;
    private final Writer text;
    private final JsonGenerator json;
    private List<Column> columns = List.of();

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
            OutputStream packed = Compression.ofName(name).compress(new BufferedOutputStream(bytes, BUFFER_SIZE));
            text = new BufferedWriter(new OutputStreamWriter(packed, UTF_8), BUFFER_SIZE);
            json = new JsonFactory()
                    .setRootValueSeparator("")
                    .createGenerator(text)
                    .disable(JsonGenerator.Feature.FLUSH_PASSED_TO_STREAM);
        } catch (IOException e) {
            output.close();
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void start(List<Column> resultColumns) {
        columns = resultColumns;
        if (format != Format.JSONL) {
            row(columns.stream().map(Column::name).toArray(String[]::new));
        }
    }

    @Override
    public void row(@Nullable String[] cells) {
        try {
            if (format == Format.JSONL) {
                writeObject(cells);
            } else {
                writeDelimited(cells, format == Format.TSV ? '\t' : ',');
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void writeDelimited(@Nullable String[] cells, char separator) throws IOException {
        for (int index = 0; index < cells.length; index++) {
            // A blank line is no row, so a lone null is quoted too.
            String cell = cells.length == 1 ? Objects.requireNonNullElse(cells[0], "") : cells[index];
            if (cell != null) {
                text.write(needsQuotes(cell, separator) ? '"' + cell.replace("\"", "\"\"") + '"' : cell);
            }
            text.write(index < cells.length - 1 ? separator : '\n');
        }
    }

    private static boolean needsQuotes(String cell, char separator) {
        return cell.isBlank()
                || cell.indexOf(separator) >= 0
                || cell.indexOf('"') >= 0
                || cell.indexOf('\n') >= 0
                || cell.indexOf('\r') >= 0;
    }

    private void writeObject(@Nullable String[] cells) throws IOException {
        json.writeStartObject();
        for (int index = 0; index < cells.length; index++) {
            String cell = cells[index];
            json.writeFieldName(columns.get(index).name());
            if (cell != null && isLiteral(columns.get(index).type(), cell)) {
                json.writeRawValue(cell);
            } else {
                json.writeString(cell);
            }
        }
        json.writeEndObject();
        json.writeRaw('\n');
    }

    private static boolean isLiteral(ColumnType type, String cell) {
        return switch (type.kind()) {
            case INTEGER, DECIMAL, FLOAT -> JSON_NUMBER.matcher(cell).matches();
            case BOOLEAN -> cell.equals("true") || cell.equals("false");
            case TEXT, DATE, TIME, TIMESTAMP, BINARY, SCALAR, NESTED, OPAQUE, UNKNOWN -> false;
        };
    }

    void commit() {
        try {
            json.flush();
            text.close();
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
