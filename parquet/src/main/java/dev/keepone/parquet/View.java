package dev.keepone.parquet;

import static java.util.stream.Collectors.joining;

import dev.keepone.core.FolderColumn;
import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.Relation;
import dev.keepone.core.sql.Schema;
import dev.keepone.parquet.Dataset.Span;
import dev.keepone.parquet.pages.Footer;
import dev.keepone.parquet.pages.Footer.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * A dataset as one view in DuckDB. DuckDB folds and changes names, so the view calls the columns c0, c1 and so on, and
 * numbers the rows from 0 in {@link #ROW}.
 */
final class View {
    static final String NAME = "input_rows";
    static final String ROW = "row_index";

    private static final List<String> INTEGERS = List.of("TINYINT", "SMALLINT", "INTEGER", "BIGINT");

    private final EmbeddedDuckDb duckDb;
    private final Dataset dataset;
    private final List<Footer> files;
    private final Map<String, List<String>> partitions = new HashMap<>();
    private final Map<String, String> types = new HashMap<>();

    View(EmbeddedDuckDb duckDb, Dataset dataset) {
        this.duckDb = duckDb;
        this.dataset = dataset;
        files = dataset.files();
        dataset.spans().forEach(this::addTypes);
        for (FolderColumn column : dataset.folderColumns()) {
            types.put(column.name(), column.isNumber() ? "BIGINT" : "VARCHAR");
            partitions.put(
                    column.name(),
                    column.values().stream()
                            .map(value -> value.map(Dialect.DUCKDB::literal).orElse("NULL"))
                            .toList());
        }
        duckDb.execute("CREATE OR REPLACE VIEW " + NAME + " AS "
                + dataset.spans().stream().map(this::select).collect(joining(" UNION ALL ")));
    }

    private void addTypes(Span span) {
        Footer file = files.get(span.from());
        List<List<String>> described = duckDb.query("DESCRIBE FROM " + read(List.of(file), ""));
        for (int index = 0; index < span.names().size(); index++) {
            Field field = file.fields().get(index);
            types.merge(
                    span.names().get(index),
                    described.get(index).get(1),
                    (earlier, later) -> commonType(file, field, earlier, later));
        }
    }

    /** Only a narrower integer, or a column that holds nothing but nulls, gives way to another type. */
    private static String commonType(Footer file, Field field, String earlier, String later) {
        if (INTEGERS.contains(earlier) && INTEGERS.contains(later)) {
            return INTEGERS.get(Math.max(INTEGERS.indexOf(earlier), INTEGERS.indexOf(later)));
        }
        String nulls = "\"NULL\"";
        if (!earlier.equals(later) && !earlier.equals(nulls) && !later.equals(nulls)) {
            throw Dataset.twoTypes(file, field, earlier, later);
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
        List<Long> firstRows = dataset.firstRows().subList(span.from(), span.to());
        String starts = firstRows + "::BIGINT[]";
        String file = "file_index::BIGINT + 1";
        String row = firstRows.size() == 1
                ? firstRows.get(0) + " + file_row_number"
                : "(" + starts + ")[" + file + "] + file_row_number";
        String source = read(files.subList(span.from(), span.to()), "") + aliases(first);
        // Counting the rows as they pass is slower, but right.
        if (hidesRowNumbers(first)) {
            row = "counted";
            file = "len(list_filter(" + starts + ", lambda start: start <= counted))";
            source = "(SELECT *, row_number() OVER () - 1 + " + firstRows.get(0) + " AS counted FROM " + source + ")";
        }
        List<String> values = new ArrayList<>();
        for (String name : dataset.columns().names()) {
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

    /** A stored column of either name hides DuckDB's own. */
    private static boolean hidesRowNumbers(Footer file) {
        return file.fields().stream()
                .map(Field::name)
                .anyMatch(name -> name.equalsIgnoreCase("file_row_number") || name.equalsIgnoreCase("file_index"));
    }

    static String column(int index) {
        return "c" + index;
    }

    EmbeddedDuckDb duckDb() {
        return duckDb;
    }

    Dataset dataset() {
        return dataset;
    }

    /** DuckDB's name for a column's type. */
    String type(int column) {
        return types.getOrDefault(dataset.columns().names().get(column), "");
    }

    /** The view, or other rows with its columns, for the SQL generator. */
    Relation relation(String sql) {
        List<Column> schema = IntStream.range(0, dataset.columns().size())
                .mapToObj(index -> Column.of(column(index), type(index)))
                .toList();
        return Relation.of(Dialect.DUCKDB, dataset.columns().source(), sql)
                .withSchema(Schema.of(schema))
                .withRowOrder(List.of(ROW));
    }

    /** The values of some rows as text, by row number. File by file, so that DuckDB can skip the other row groups. */
    Map<Long, List<@Nullable String>> cellsOf(SortedSet<Long> rows) {
        // The sign before each value tells an empty text from a null.
        String signed = dataset.allColumns().stream()
                .map(index -> "'=' || " + column(index) + "::VARCHAR")
                .collect(joining(", "));
        Map<Long, List<@Nullable String>> cells = new HashMap<>();
        for (Span span : dataset.spans()) {
            for (int file = span.from(); file < span.to(); file++) {
                long first = dataset.firstRows().get(file);
                SortedSet<Long> wanted =
                        rows.subSet(first, first + files.get(file).rows());
                if (wanted.isEmpty()) {
                    continue;
                }
                String place = hidesRowNumbers(files.get(file)) ? "counted - " + first : "file_row_number";
                String chosen = select(new Span(file, file + 1, span.names())) + " WHERE " + place
                        + wanted.stream().map(row -> Long.toString(row - first)).collect(joining(", ", " IN (", ")"));
                for (List<String> row : duckDb.query("SELECT " + ROW + ", " + signed + " FROM (" + chosen + ")")) {
                    List<@Nullable String> values = new ArrayList<>();
                    row.subList(1, row.size()).forEach(cell -> values.add(cell.isEmpty() ? null : cell.substring(1)));
                    cells.put(Long.valueOf(row.get(0)), values);
                }
            }
        }
        return cells;
    }

    /** Refuses columns whose values DuckDB would round as it reads them. */
    void requireExact(Collection<Integer> used) {
        Set<String> names =
                new TreeSet<>(used.stream().map(dataset.columns().names()::get).toList());
        for (Span span : dataset.spans()) {
            Footer file = files.get(span.from());
            for (int index = 0; index < file.fields().size(); index++) {
                if (names.contains(span.names().get(index)) && isRounded(span, index)) {
                    throw file.tooPrecise(file.fields().get(index).name());
                }
            }
        }
    }

    private boolean isRounded(Span span, int index) {
        Footer file = files.get(span.from());
        Field field = file.fields().get(index);
        if (field.hasLongDecimal() || field.hasZonedNanoTime()) {
            return true;
        }
        if (field.elements().stream().noneMatch(element -> element.type == Type.INT96)) {
            return false;
        }
        String exact = read(files.subList(span.from(), span.to()), ", int96_as = 'struct'") + aliases(file);
        return !duckDb.query("SELECT 1 FROM " + exact + " WHERE regexp_matches(f" + index
                        + "::VARCHAR, '''time'': ''[0-9:]{8}\\.[0-9]{7}') LIMIT 1")
                .isEmpty();
    }
}
