package dev.keepone.flows;

import static dev.keepone.core.Wording.quote;
import static java.util.stream.Collectors.joining;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.flow.CellText;
import dev.keepone.core.flow.Field;
import dev.keepone.core.flow.FileFormat;
import dev.keepone.files.io.Compression;
import dev.keepone.files.io.Encoding;
import dev.keepone.files.io.Failures;
import dev.keepone.files.io.Output;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * How delimited text is written.
 *
 * @param job the job's own format, which says for each column whether to quote it. Without one, cells are quoted where
 *     they need to be.
 */
record Delimited(char separator, String lineEnd, boolean header, Encoding encoding, Optional<FileFormat> job) {
    static final Delimited PLAIN = new Delimited(',', "\n", true, Encoding.PLAIN, Optional.empty());

    /** Starts a cell that its format cannot hold, in DuckDB's error. */
    private static final String UNWRITABLE = "unwritable in ";

    Delimited in(FileFormat format) {
        return new Delimited(format.delimiter(), format.lineEnd(), format.header(), encoding, Optional.of(format));
    }

    Delimited separatedBy(char other) {
        return new Delimited(other, lineEnd, header, encoding, job);
    }

    /** Takes the query from FROM on, and returns the number of rows. */
    long write(List<Field> fields, String rows, Compression compression, Output output, Workshop workshop) {
        Path head = workshop.folder.resolve(workshop.newName());
        Path body = workshop.folder.resolve(workshop.newName());
        String options = "FORMAT csv, HEADER false, QUOTE '', ESCAPE '', NEW_LINE "
                + Workshop.literal(lineEnd.replace("\r", "\\r").replace("\n", "\\n"));
        long count;
        try {
            workshop.duckDb.copy(
                    "SELECT " + line(fields, field -> cell(field, Workshop.literal(field.name()), fields.size()))
                            + " WHERE " + header,
                    head,
                    options);
            count = workshop.duckDb.copy(
                    "SELECT " + line(fields, field -> value(field, fields.size())) + " " + rows, body, options);
        } catch (KeeponeException e) {
            String message = String.valueOf(e.getMessage());
            if (!message.contains(UNWRITABLE)) {
                throw e;
            }
            throw new KeeponeException(
                    "The job's file format has no quotes for a value that holds its delimiter or a line break, in "
                            + message.substring(message.indexOf(UNWRITABLE) + UNWRITABLE.length())
                            + " Write JSON Lines or Parquet instead.",
                    e);
        }
        try (OutputStream out = compression.compress(streamTo(output))) {
            if (encoding.byteOrderMark()) {
                out.write("\ufeff".getBytes(encoding.charset()));
            }
            send(head, out);
            send(body, out);
        } catch (CharacterCodingException e) {
            throw new KeeponeException("A value cannot be written in " + encoding.charset() + ".", e);
        } catch (IOException e) {
            throw Failures.cannot("read " + body, e);
        }
        return count;
    }

    private void send(Path file, OutputStream out) throws IOException {
        if (encoding.passesThrough()) {
            Files.copy(file, out);
        } else {
            try (Reader text = Files.newBufferedReader(file)) {
                Writer encoded = new OutputStreamWriter(out, encoding.charset().newEncoder());
                text.transferTo(encoded);
                encoded.flush();
            }
        }
        Files.delete(file);
    }

    private static OutputStream streamTo(Output output) {
        OutputStream direct = new OutputStream() {
            @Override
            public void write(int value) {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                output.write(bytes, offset, offset + length);
            }
        };
        return new BufferedOutputStream(direct, 1 << 20);
    }

    private String line(List<Field> fields, Function<Field, String> cell) {
        String between = Workshop.literal(String.valueOf(separator));
        boolean trails = job.filter(FileFormat::endsWithDelimiter).isPresent();
        return fields.stream()
                .map(cell)
                .collect(joining(", " + between + ", ", "CONCAT(", trails ? ", " + between + ")" : ")"));
    }

    private String value(Field field, int width) {
        Optional<FileFormat.Cell> format = job.flatMap(own -> own.cell(field.name()));
        String text =
                CellText.write(Workshop.name(field.name()), field.type(), format.flatMap(FileFormat.Cell::pattern));
        // A blank line would be no row.
        String nullText = format.flatMap(FileFormat.Cell::nullText).orElse("");
        return "COALESCE(" + cell(field, text, width) + ", "
                + Workshop.literal(width == 1 && nullText.isEmpty() && job.isEmpty() ? "\"\"" : nullText) + ")";
    }

    private String cell(Field field, String text, int width) {
        Optional<FileFormat.Cell> format = job.flatMap(own -> own.cell(field.name()));
        String quote = String.valueOf(format.flatMap(FileFormat.Cell::quote).orElse('"'));
        String quoted = Workshop.literal(quote) + " || REPLACE(" + text + ", " + Workshop.literal(quote) + ", "
                + Workshop.literal(quote + quote) + ") || " + Workshop.literal(quote);
        if (format.flatMap(FileFormat.Cell::quote).isPresent()) {
            return quoted;
        }
        String breaksRow = Stream.of(String.valueOf(separator), "\n", "\r")
                .map(sign -> "CONTAINS(" + text + ", " + Workshop.literal(sign) + ")")
                .collect(joining(" OR "));
        String special = format.isPresent()
                ? breaksRow + " THEN ERROR(" + Workshop.literal(UNWRITABLE + quote(field.name()) + ": ") + " || " + text
                        + ")"
                : breaksRow + " OR CONTAINS(" + text + ", '\"')" + (width == 1 ? " OR " + text + " = ''" : "")
                        + " THEN " + quoted;
        return "CASE WHEN " + special + " ELSE " + text + " END";
    }
}
