package dev.keepone.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.files.engine.Crew;
import dev.keepone.files.engine.Resources;
import dev.keepone.files.engine.TypedJudge;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.scan.Cell;
import dev.keepone.files.scan.TypedColumn;
import dev.keepone.files.scan.TypedTable;
import dev.keepone.parquet.pages.PageTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Reads a few rows as text straight from their pages, as {@link View#cellsOf} has DuckDB do. One for each thread. */
final class ListedRows implements IntConsumer, TypedTable.Stretches {
    private final TypedTable.Reader reader;
    private final int width;
    private final List<Integer> columns;
    private final List<ValueText> forms;
    private final NavigableSet<Long> wanted;
    private final Map<Long, List<@Nullable String>> found;
    private final Cell cell = new Cell(List.of());
    private final Bytes text = new Bytes();

    private ListedRows(
            PageTable table,
            List<Integer> columns,
            List<ValueText> forms,
            NavigableSet<Long> wanted,
            Map<Long, List<@Nullable String>> found) {
        this.columns = columns;
        this.forms = forms;
        this.wanted = wanted;
        this.found = found;
        width = table.columns().size();
        reader = table.newStoredReader();
        for (int column : columns) {
            reader.column(column);
        }
    }

    /** The rows by their numbers, with null in the other columns. Absent unless these are all of common types. */
    static Optional<Map<Long, List<@Nullable String>>> read(
            PageTable table, List<Integer> columns, NavigableSet<Long> wanted, Resources resources) {
        Optional<List<ValueText>> forms = ValueText.ofAll(table, columns);
        int threads = forms.isPresent() ? TypedJudge.readers(table, columns, resources) : 0;
        // Nanoseconds in an INT96 must not stop a listing. DuckDB rounds them.
        if (threads == 0 || columns.stream().anyMatch(column -> table.element(column).type == Type.INT96)) {
            return Optional.empty();
        }
        Map<Long, List<@Nullable String>> found = new ConcurrentHashMap<>();
        List<ListedRows> workers = new ArrayList<>();
        while (workers.size() < threads) {
            workers.add(new ListedRows(table, columns, forms.orElseThrow(), wanted, found));
        }
        new Crew(table.blocks()).run(workers);
        return Optional.of(found);
    }

    @Override
    public void accept(int block) {
        reader.read(block, this);
    }

    @Override
    public long nextWanted(long from, long to) {
        return Math.min(to, Objects.requireNonNullElse(wanted.ceiling(from), to));
    }

    @Override
    public void accept(long firstRow, int rows) {
        for (long row : wanted.subSet(firstRow, firstRow + rows)) {
            List<@Nullable String> cells = new ArrayList<>(Collections.nCopies(width, null));
            for (int index = 0; index < columns.size(); index++) {
                TypedColumn column = reader.column(columns.get(index));
                if (!column.isNull((int) (row - firstRow))) {
                    cells.set(columns.get(index), textOf(column, (int) (row - firstRow), forms.get(index)));
                }
            }
            found.put(row, cells);
        }
    }

    private String textOf(TypedColumn column, int row, ValueText form) {
        if (form.isText()) {
            column.read(row, cell);
            return cell.text();
        }
        text.clear();
        form.add(column, row, cell, text);
        return new String(text.array(), 0, text.length(), UTF_8);
    }
}
