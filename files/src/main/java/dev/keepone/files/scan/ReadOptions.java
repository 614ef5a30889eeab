package dev.keepone.files.scan;

import dev.keepone.core.KeeponeException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * How to read text. What is absent is worked out from the file.
 *
 * @param headerLine the line that holds the column names, from 1, or {@link #NO_HEADER}
 * @param quoted whether double quotes can enclose a cell
 * @param nullValues texts that stand for null, besides the empty one
 * @param sheet the name or number of the sheet to read in a workbook
 * @param skipsEmptyRows whether a line of only separators is blank, rather than a row of nulls
 */
public record ReadOptions(
        Optional<Format> format,
        Optional<Character> separator,
        OptionalInt headerLine,
        boolean quoted,
        Charset encoding,
        List<String> nullValues,
        Optional<String> sheet,
        Optional<Escapes> escapes,
        boolean skipsEmptyRows) {
    public static final int NO_HEADER = 0;

    public static final ReadOptions DEFAULT = new ReadOptions(
            Optional.empty(), Optional.empty(), OptionalInt.empty(), true, StandardCharsets.UTF_8, List.of());

    public ReadOptions {
        nullValues = List.copyOf(nullValues);
        char character = separator.orElse(',');
        if (character == 0 || character > 127 || "\"\r\n".indexOf(character) >= 0) {
            throw new KeeponeException("The separator must be one ASCII character, and not a quote or a line end.");
        }
    }

    /** With no choice of sheet, of escapes or about empty rows. */
    public ReadOptions(
            Optional<Format> format,
            Optional<Character> separator,
            OptionalInt headerLine,
            boolean quoted,
            Charset encoding,
            List<String> nullValues) {
        this(format, separator, headerLine, quoted, encoding, nullValues, Optional.empty(), Optional.empty(), false);
    }

    public ReadOptions withSheet(Optional<String> choice) {
        return new ReadOptions(
                format, separator, headerLine, quoted, encoding, nullValues, choice, escapes, skipsEmptyRows);
    }

    public ReadOptions withNullValues(List<String> texts) {
        return new ReadOptions(format, separator, headerLine, quoted, encoding, texts, sheet, escapes, skipsEmptyRows);
    }

    public ReadOptions withEscapes(Optional<Escapes> choice) {
        return new ReadOptions(
                format, separator, headerLine, quoted, encoding, nullValues, sheet, choice, skipsEmptyRows);
    }

    public ReadOptions withEmptyRowsSkipped(boolean choice) {
        return new ReadOptions(format, separator, headerLine, quoted, encoding, nullValues, sheet, escapes, choice);
    }

    /** Spelled out, since a record's own equals takes Java 10 ms to link. */
    public boolean isDefault() {
        return format.isEmpty()
                && separator.isEmpty()
                && headerLine.isEmpty()
                && quoted
                && encoding.equals(DEFAULT.encoding)
                && nullValues.isEmpty()
                && sheet.isEmpty();
    }

    public boolean hasHeader() {
        return headerLine.isEmpty() || headerLine.getAsInt() != NO_HEADER;
    }
}
