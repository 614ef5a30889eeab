package dev.keepone.parquet;

import static dev.keepone.core.Wording.printable;
import static dev.keepone.core.Wording.quote;

import dev.keepone.core.Columns;
import dev.keepone.core.FolderColumn;
import dev.keepone.core.KeeponeException;
import dev.keepone.parquet.pages.ArrowSchema;
import dev.keepone.parquet.pages.Footer;
import dev.keepone.parquet.pages.Footer.Field;
import dev.keepone.parquet.pages.PageTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** Parquet files as one table, matched by column name, whose rows are numbered from 0. It takes only their footers. */
final class Dataset {
    private final List<Footer> files;
    private final List<Long> firstRows = new ArrayList<>();
    private final Set<String> known = new LinkedHashSet<>();
    private final List<Span> spans = new ArrayList<>();
    private final List<FolderColumn> folderColumns;
    private final Columns columns;
    private long rows;

    /** Files that follow each other and have one schema, and the dataset's name for each of their columns. */
    record Span(int from, int to, List<String> names) {}

    Dataset(List<Footer> files, List<Path> folders) {
        this.files = files;
        List<FolderColumn.Place> places = new ArrayList<>();
        for (int index = 0, from = 0; index < files.size(); index++) {
            firstRows.add(rows);
            rows += files.get(index).rows();
            places.add(placeOf(files.get(index).path(), folders));
            if (index == files.size() - 1 || !schemaOf(index + 1).equals(schemaOf(index))) {
                spans.add(new Span(from, index + 1, addColumns(files.get(from))));
                from = index + 1;
            }
        }
        folderColumns = FolderColumn.of(places, known);
        for (FolderColumn column : folderColumns) {
            known.add(column.name());
        }
        columns = new Columns(files.getFirst().name(), List.copyOf(known));
        if (!ArrowSchema.isShared(files)) {
            requireSameMeanings();
        }
    }

    /** Durations in two units have one Parquet type, so nothing else would tell 1,000 ms from 1,000 µs. */
    private void requireSameMeanings() {
        Map<String, String> meanings = new HashMap<>();
        for (Span span : spans) {
            for (Footer file : files.subList(span.from(), span.to())) {
                List<ArrowSchema.Column> described = ArrowSchema.columnsOf(file);
                for (int index = 0; index < described.size(); index++) {
                    Field field = file.fields().get(index);
                    if (holdsOnlyNulls(field)) {
                        continue;
                    }
                    List<String> parts = described.get(index).meanings();
                    String meaning = parts.isEmpty() ? "of a plain type" : printable(String.join(" with ", parts));
                    String earlier = meanings.putIfAbsent(span.names().get(index), meaning);
                    if (earlier != null && !earlier.equals(meaning)) {
                        throw twoTypes(file, field, earlier, meaning);
                    }
                }
            }
        }
    }

    private static boolean holdsOnlyNulls(Field field) {
        SchemaElement element = field.elements().getFirst();
        return element.isSetLogicalType() && element.logicalType.isSetUNKNOWN();
    }

    static KeeponeException twoTypes(Footer file, Field field, String earlier, String later) {
        return new KeeponeException("The column " + quote(field.name()) + " is " + later + " in " + file.name()
                + " and " + earlier + " in an earlier file. One type for both could change values, so convert"
                + " one of the files first.");
    }

    /** Polars stores a 128-bit integer as bytes with the lowest first, by which -1 would beat 256. */
    void requireSortable(int column) {
        for (Span span : spans) {
            Footer file = files.get(span.from());
            int index = span.names().indexOf(columns.names().get(column));
            if (index >= 0
                    && hasFixedBytes(file.fields().get(index))
                    && ArrowSchema.columnsOf(file).get(index).hasWideInteger()) {
                throw new KeeponeException("The column " + quote(span.names().get(index)) + " of " + file.name()
                        + " has 128-bit integers, stored as bytes that do not sort as the numbers do. To order by"
                        + " it, cast it to a decimal first.");
            }
        }
    }

    private static boolean hasFixedBytes(Field field) {
        for (SchemaElement element : field.elements()) {
            if (element.type == Type.FIXED_LEN_BYTE_ARRAY && !element.isSetLogicalType()) {
                return true;
            }
        }
        return false;
    }

    private static FolderColumn.Place placeOf(Path file, List<Path> named) {
        List<String> folders = new ArrayList<>();
        for (int depth = 0; depth < file.getNameCount() - 1; depth++) {
            folders.add(file.getName(depth).toString());
        }
        int spelledOut = folders.size();
        for (Path folder : named) {
            if (folder.toString().isEmpty()) {
                spelledOut = 0;
            } else if (file.startsWith(folder)) {
                spelledOut = Math.min(spelledOut, folder.getNameCount());
            }
        }
        return new FolderColumn.Place(folders, spelledOut);
    }

    private List<SchemaElement> schemaOf(int file) {
        return files.get(file).metadata().schema;
    }

    private List<String> addColumns(Footer file) {
        if (file.fields().isEmpty()) {
            throw new KeeponeException(file.name() + " has no columns. Leave it out.");
        }
        Set<String> unmatched = new LinkedHashSet<>(known);
        file.fields().forEach(field -> unmatched.remove(field.name()));
        Set<String> names = new LinkedHashSet<>();
        for (Field field : file.fields()) {
            String name = known.contains(field.name()) ? field.name() : earlierSpelling(field.name(), unmatched);
            unmatched.remove(name);
            if (!names.add(name)) {
                throw new KeeponeException(file.name() + " has two columns named " + quote(field.name()) + ".");
            }
            known.add(name);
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

    List<Footer> files() {
        return files;
    }

    List<Span> spans() {
        return spans;
    }

    List<FolderColumn> folderColumns() {
        return folderColumns;
    }

    long rows() {
        return rows;
    }

    /** For each file. */
    List<Long> firstRows() {
        return firstRows;
    }

    Columns columns() {
        return columns;
    }

    /** Absent unless the files have one schema. */
    Optional<PageTable> pages() {
        return spans.size() == 1 ? Optional.of(new PageTable(files, columns)) : Optional.empty();
    }

    List<Integer> allColumns() {
        return IntStream.range(0, columns.size()).boxed().toList();
    }

    /** The file that holds a row. */
    int fileOf(long row) {
        int file = files.size() - 1;
        while (firstRows.get(file) > row) {
            file--;
        }
        return file;
    }
}
