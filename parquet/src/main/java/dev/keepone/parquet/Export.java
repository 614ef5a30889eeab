package dev.keepone.parquet;

import static dev.keepone.core.Wording.quote;
import static java.util.stream.Collectors.joining;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.sql.ColumnType;
import dev.keepone.core.sql.ColumnType.Kind;
import dev.keepone.core.sql.Dialect;
import dev.keepone.files.io.Compression;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Output;
import dev.keepone.files.scan.Format;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import tools.jackson.core.io.JsonStringEncoder;

/**
 * A file that DuckDB writes from a query, in the form that its name asks for and with no value changed.
 *
 * @param text absent for Parquet
 */
public record Export(Optional<Format> text, Compression compression) {
    private static final List<String> UNWRITABLE = List.of("xlsx", "xls", "ods", "zip", "bz2", "xz", "avro", "orc");

    /** A JSON string, or a number that JSON has no way to write. */
    private static final String STRING_OR_NOT_FINITE = "\"((?:[^\"\\\\]|\\\\.)*)\"|(NaN|-?Infinity)";

    /** A column to write: its name, the SQL for its value, and DuckDB's name for its type. */
    public record Value(String name, String sql, String type) {}

    /** A file of no known extension is Parquet. A stream is CSV, which a person or the next command can read. */
    public static Export to(Destination destination) {
        String name = ParquetFiles.nameOf(destination);
        Optional<Format> text = Format.ofName(name);
        if (destination instanceof Destination.Stream && !ParquetFiles.asksForParquet(destination)) {
            return new Export(text.or(() -> Optional.of(Format.CSV)), Compression.NONE);
        }
        Compression compression = Compression.ofName(name);
        if (UNWRITABLE.contains(Compression.extension(name)) || (text.isEmpty() && compression != Compression.NONE)) {
            throw new KeeponeException("Cannot write " + name + " in the format that its name promises. End the name in"
                    + " .parquet, or in .csv, .tsv or .jsonl and then .gz or .zst to compress it.");
        }
        return new Export(text, compression);
    }

    public boolean isParquet() {
        return text.isEmpty();
    }

    /**
     * Writes the values of each row, and returns how many rows there were.
     *
     * @param rest the query from FROM on
     */
    public long write(EmbeddedDuckDb duckDb, List<Value> values, String rest, TempFolder folder, Output output) {
        Path file = folder.resolve("export");
        String packing = ", COMPRESSION " + compression.name().toLowerCase(Locale.ROOT);
        long rows;
        if (text.isEmpty()) {
            rows = duckDb.copy(select(values, values.stream().map(Value::sql).toList()) + rest, file, "FORMAT parquet");
        } else if (text.get() == Format.JSONL) {
            String line = values.stream().map(Export::member).collect(joining(" || ',' || ", "'{' || ", " || '}'"));
            rows = duckDb.copy(
                    "SELECT " + line + " " + rest,
                    file,
                    "FORMAT csv, HEADER false, QUOTE '', ESCAPE '', DELIMITER e'\\t'" + packing);
        } else {
            List<String> cells =
                    values.stream().map(value -> cell(value, values.size())).toList();
            String separator = text.get() == Format.TSV ? "e'\\t'" : "','";
            rows = duckDb.copy(
                    select(values, cells) + rest, file, "FORMAT csv, HEADER true, DELIMITER " + separator + packing);
        }
        TempFolder.move(file, output);
        return rows;
    }

    private static String select(List<Value> values, List<String> expressions) {
        requireDistinct(values.stream().map(Value::name).toList());
        List<String> items = new ArrayList<>();
        for (Value value : values) {
            items.add(expressions.get(items.size()) + " AS " + Dialect.DUCKDB.quoted(value.name()));
        }
        return "SELECT " + String.join(", ", items) + " ";
    }

    static void requireDistinct(List<String> names) {
        Map<String, String> seen = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String name : names) {
            if (name.isEmpty()) {
                throw new KeeponeException("Column " + (seen.size() + 1) + " of the output has no name, and needs one."
                        + " Give it one with --rename 'NAME=\"\"', or leave it out with --drop '\"\"'.");
            }
            String earlier = seen.put(name, name);
            if (name.equals(earlier)) {
                throw new KeeponeException("Two columns are named " + quote(name)
                        + ", and Parquet needs a name for each." + " Change one in the input's header, or write CSV.");
            }
            if (earlier != null) {
                throw new KeeponeException(
                        "The columns " + quote(earlier) + " and " + quote(name) + " differ only in case,"
                                + " so many programs would take them for one. Give one a new name with --rename.");
            }
        }
    }

    /** A lone null is written as an empty string in quotes, since a blank line is no row. */
    private static String cell(Value value, int columns) {
        boolean nested = ColumnType.parse(value.type()).kind() == Kind.NESTED
                && !value.type().equals("JSON");
        String cell = nested ? json(value) : value.sql();
        return columns == 1 ? "COALESCE(" + cell + "::VARCHAR, '')" : cell;
    }

    private static String member(Value value) {
        String name = new String(JsonStringEncoder.getInstance().quoteAsCharArray(value.name()));
        return Dialect.DUCKDB.literal('"' + name + "\":") + " || COALESCE(" + json(value) + ", 'null')";
    }

    /** DuckDB's own JSON drops a decimal's zeros, widens a FLOAT, and has bare words for NaN and infinity. */
    private static String json(Value value) {
        String text = value.sql() + "::VARCHAR";
        String json = "to_json(" + value.sql() + ")::VARCHAR";
        if (value.type().equals("JSON")) {
            // In JSON these can only be white space.
            return "translate(" + text + ", e'\\r\\n\\t', '   ')";
        }
        Kind kind = ColumnType.parse(value.type()).kind();
        String quotingNotFinite = "regexp_replace(" + json + ", '" + STRING_OR_NOT_FINITE + "', '\"\\1\\2\"', 'g')";
        if (kind == Kind.FLOAT) {
            return "CASE WHEN isfinite(" + value.sql() + ") THEN " + text + " ELSE " + quotingNotFinite + " END";
        }
        if (kind == Kind.DECIMAL) {
            return "regexp_replace(" + text + ", '^(-?)\\.', '\\10.')";
        }
        return kind == Kind.NESTED || value.type().endsWith("]") ? quotingNotFinite : json;
    }
}
