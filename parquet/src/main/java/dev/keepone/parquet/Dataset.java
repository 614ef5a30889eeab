package dev.keepone.parquet;

import static dev.keepone.core.Wording.quote;
import static java.util.stream.Collectors.joining;

import dev.keepone.core.Columns;
import dev.keepone.core.FolderColumn;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.Relation;
import dev.keepone.core.sql.Schema;
import dev.keepone.parquet.pages.Footer;
import dev.keepone.parquet.pages.Footer.Field;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/**
 * Parquet files as one view in DuckDB, matched by column name. DuckDB folds and changes names, so the view calls the
 * columns c0, c1 and so on, and numbers the rows from 0 in {@link #ROW}.
 */
final class Dataset {
    static final String VIEW = "input_rows";
    static final String ROW = "row_index";

    /** Beyond this, DuckDB reads a decimal as a double. */
    private static final int MOST_DIGITS = 38;

    private static final List<String> INTEGERS = List.of("TINYINT", "SMALLINT", "INTEGER", "BIGINT");

    private final EmbeddedDuckDb duckDb;
    private final List<Footer> files;
    private final List<Long> firstRows = new ArrayList<>();
    private final Map<String, List<String>> partitions = new LinkedHashMap<>();
    private final Map<String, String> types = new LinkedHashMap<>();
    private final List<Span> spans = new ArrayList<>();
    private final Columns columns;
    private long rows;

    /** Files that follow each other and have one schema, and the dataset's name for each of their columns. */
    private record Span(int from, int to, List<String> names) {}

    Dataset(EmbeddedDuckDb duckDb, List<Footer> files, List<Path> folders) {
        this.duckDb = duckDb;
        this.files = files;
        for (int index = 0, from = 0; index < files.size(); index++) {
            firstRows.add(rows);
            rows += files.get(index).rows();
            if (index == files.size() - 1 || !schemaOf(index + 1).equals(schemaOf(index))) {
                spans.add(new Span(from, index + 1, addColumns(files.get(from))));
                from = index + 1;
            }
        }
        List<FolderColumn.Place> places =
                files.stream().map(file -> placeOf(file.path(), folders)).toList();
        for (FolderColumn column : FolderColumn.of(places, types.keySet())) {
            types.put(column.name(), column.isNumber() ? "BIGINT" : "VARCHAR");
            partitions.put(
                    column.name(),
                    column.values().stream()
                            .map(value -> value.map(Dialect.DUCKDB::literal).orElse("NULL"))
                            .toList());
        }
        columns = new Columns(files.get(0).name(), List.copyOf(types.keySet()));
        duckDb.execute("CREATE VIEW " + VIEW + " AS "
                + spans.stream().map(this::select).collect(joining(" UNION ALL ")));
    }

    private static FolderColumn.Place placeOf(Path file, List<Path> named) {
        List<String> folders = IntStream.range(0, file.getNameCount() - 1)
                .mapToObj(depth -> file.getName(depth).toString())
                .toList();
        int spelledOut = named.stream()
                .filter(folder -> folder.toString().isEmpty() || file.startsWith(folder))
                .mapToInt(folder -> folder.toString().isEmpty() ? 0 : folder.getNameCount())
                .min()
                .orElse(folders.size());
        return new FolderColumn.Place(folders, spelledOut);
    }

    private List<SchemaElement> schemaOf(int file) {
        return files.get(file).metadata().schema;
    }

    private List<String> addColumns(Footer file) {
        if (file.fields().isEmpty()) {
            throw new KeeponeException(file.name() + " has no columns. Leave it out.");
        }
        List<List<String>> described = duckDb.query("DESCRIBE FROM " + read(List.of(file), ""));
        Set<String> unmatched = new LinkedHashSet<>(types.keySet());
        file.fields().forEach(field -> unmatched.remove(field.name()));
        Set<String> names = new LinkedHashSet<>();
        for (Field field : file.fields()) {
            String type = described.get(names.size()).get(1);
            String name = types.containsKey(field.name()) ? field.name() : earlierSpelling(field.name(), unmatched);
            unmatched.remove(name);
            if (!names.add(name)) {
                throw new KeeponeException(file.name() + " has two columns named " + quote(field.name()) + ".");
            }
            types.merge(name, type, (earlier, later) -> commonType(file, field, earlier, later));
        }
        return List.copyOf(names);
    }

    /** Taken for a column of its own, {@code ID} would leave its file's rows without the key {@code id}. */
    private static String earlierSpelling(String name, Set<String> earlier) {
        return earlier.stream()
                .filter(other -> other.strip().equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElse(name);
    }

    /** Only a narrower integer, or a column that holds nothing but nulls, gives way to another type. */
    private static String commonType(Footer file, Field field, String earlier, String later) {
        if (INTEGERS.contains(earlier) && INTEGERS.contains(later)) {
            return INTEGERS.get(Math.max(INTEGERS.indexOf(earlier), INTEGERS.indexOf(later)));
        }
        String nulls = "\"NULL\"";
        if (!earlier.equals(later) && !earlier.equals(nulls) && !later.equals(nulls)) {
            throw new KeeponeException("The column " + quote(field.name()) + " is " + later + " in " + file.name()
                    + " and " + earlier + " in an earlier file. One type for both could change values, so convert"
                    + " one of the files first.");
        }
        return earlier.equals(nulls) ? later : earlier;
    }

    private static String read(List<Footer> files, String options) {
        return "read_parquet(["
                + files.stream()
                        .map(file -> EmbeddedDuckDb.fileToRead(file.path()))
                        .collect(joining(", "))
                + "], hive_partitioning = false" + options + ")";
    }

    private static String aliases(Footer file) {
        return IntStream.range(0, file.fields().size())
                .mapToObj(index -> "f" + index)
                .collect(joining(", ", " AS stored(", ")"));
    }

    private String select(Span span) {
        Footer first = files.get(span.from());
        List<String> names = span.names();
        String starts = firstRows.subList(span.from(), span.to()) + "::BIGINT[]";
        String file = "file_index::BIGINT + 1";
        String row = span.to() - span.from() == 1
                ? firstRows.get(span.from()) + " + file_row_number"
                : "(" + starts + ")[" + file + "] + file_row_number";
        String source = read(files.subList(span.from(), span.to()), "") + aliases(first);
        // A stored column of either name hides DuckDB's own. Counting the rows as they pass is slower, but right.
        if (first.fields().stream()
                .map(Field::name)
                .anyMatch(name -> name.equalsIgnoreCase("file_row_number") || name.equalsIgnoreCase("file_index"))) {
            row = "counted";
            file = "len(list_filter(" + starts + ", lambda start: start <= counted))";
            source = "(SELECT *, row_number() OVER () - 1 + " + firstRows.get(span.from()) + " AS counted FROM "
                    + source + ")";
        }
        List<String> values = new ArrayList<>();
        for (String name : columns.names()) {
            List<String> partition = partitions.get(name);
            String value = names.contains(name) ? "f" + names.indexOf(name) : "NULL";
            if (partition != null) {
                value = "([" + String.join(", ", partition.subList(span.from(), span.to())) + "]::" + types.get(name)
                        + "[])[" + file + "]";
            }
            values.add(value + " AS " + column(values.size()));
        }
        return "SELECT " + String.join(", ", values) + ", " + row + " AS " + ROW + " FROM " + source;
    }

    static String column(int index) {
        return "c" + index;
    }

    EmbeddedDuckDb duckDb() {
        return duckDb;
    }

    List<Footer> files() {
        return files;
    }

    long rows() {
        return rows;
    }

    /** The columns under their real names. */
    Columns columns() {
        return columns;
    }

    /** DuckDB's name for a column's type. */
    String type(int column) {
        return types.getOrDefault(columns.names().get(column), "");
    }

    boolean hasPartitionColumns() {
        return !partitions.isEmpty();
    }

    /** The view, or other rows with its columns, for the SQL generator. */
    Relation relation(String sql) {
        List<Column> schema = IntStream.range(0, columns.size())
                .mapToObj(index -> Column.of(column(index), type(index)))
                .toList();
        return Relation.of(Dialect.DUCKDB, columns.source(), sql)
                .withSchema(Schema.of(schema))
                .withRowOrder(List.of(ROW));
    }

    /** The file that holds a row. */
    int fileOf(long row) {
        int file = files.size() - 1;
        while (firstRows.get(file) > row) {
            file--;
        }
        return file;
    }

    long firstRowOf(int file) {
        return firstRows.get(file);
    }

    /** Refuses columns whose values DuckDB would round as it reads them. */
    void requireExact(Collection<Integer> used) {
        Set<String> names =
                new TreeSet<>(used.stream().map(columns.names()::get).toList());
        for (Span span : spans) {
            Footer file = files.get(span.from());
            for (int index = 0; index < file.fields().size(); index++) {
                Field field = file.fields().get(index);
                if (names.contains(span.names().get(index)) && isRounded(span, index)) {
                    throw new KeeponeException("The column " + quote(field.name()) + " of " + file.name()
                            + " has more digits than DuckDB reads (" + MOST_DIGITS + " in a decimal, microseconds in"
                            + " an INT96 timestamp), so it cannot be compared or converted exactly. Leave it out of"
                            + " the key and the order, and either write Parquet or --drop it.");
                }
            }
        }
    }

    private boolean isRounded(Span span, int index) {
        Footer file = files.get(span.from());
        List<SchemaElement> elements = file.fields().get(index).elements();
        if (elements.stream().anyMatch(element -> element.precision > MOST_DIGITS)) {
            return true;
        }
        if (elements.stream().noneMatch(element -> element.type == Type.INT96)) {
            return false;
        }
        String exact = read(files.subList(span.from(), span.to()), ", int96_as = 'struct'") + aliases(file);
        return !duckDb.query("SELECT 1 FROM " + exact + " WHERE regexp_matches(f" + index
                        + "::VARCHAR, '''time'': ''[0-9:]{8}\\.[0-9]{7}') LIMIT 1")
                .isEmpty();
    }
}
