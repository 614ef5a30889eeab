package dev.keepone.files;

import dev.keepone.core.Columns;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Wording;
import dev.keepone.files.io.Input;
import dev.keepone.files.io.Progress;
import dev.keepone.files.io.Scratch;
import dev.keepone.files.scan.Cell;
import dev.keepone.files.scan.Fault;
import dev.keepone.files.scan.NullMarkers;
import dev.keepone.files.scan.ReadOptions;
import dev.keepone.files.scan.Rows;
import dev.keepone.files.scan.Table;
import dev.keepone.files.scan.TextFile;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Every row of some text inputs as strings, for a destination that is not a file. Not thread-safe. */
public final class TextRows implements AutoCloseable {
    private static final int BLOCK_SIZE = 1 << 18;

    private final Scratch scratch;
    private final Table table;
    private final Columns columns;

    /** Takes the columns that are expected, which help to find the header. */
    public TextRows(List<Input> inputs, ReadOptions options, Path tempDirectory, List<String> expected) {
        scratch = new Scratch(tempDirectory);
        try {
            table = Table.open(inputs, options, expected, scratch, Progress.NONE);
            if (table.isJson()) {
                // Any line may bring a new member.
                scan(rows -> {});
            }
            columns = table.columns();
        } catch (RuntimeException e) {
            scratch.close();
            throw e;
        }
    }

    public Columns columns() {
        return columns;
    }

    /** Hands over each row, in an array that is reused. The consumer's refusal gets the file and line put before it. */
    public void forEach(Consumer<@Nullable String[]> consumer) {
        Cell cell = table.newCell();
        @Nullable String[] cells = new String[columns.size()];
        NullMarkers.Finder[] markers = new NullMarkers.Finder[cells.length];
        Arrays.setAll(markers, table::storedMarkersIn);
        scan(rows -> {
            rows.refuseEscapes(cell);
            for (int row = 0; row < rows.count(); row++) {
                for (int column = 0; column < cells.length; column++) {
                    rows.read(row, column, cell);
                    if (markers[column].finds(cell)) {
                        throw new Fault(
                                rows.positionOf(row),
                                Wording.quote(columns.names().get(column)) + " has " + NullMarkers.doubt(cell.text()));
                    }
                    cells[column] = cell.isNull() ? null : cell.exactText(rows.positionOf(row), "storing it");
                }
                try {
                    consumer.accept(cells);
                } catch (KeeponeException e) {
                    throw new KeeponeException(table.locate(rows.positionOf(row)) + ": " + e.getMessage(), e);
                }
            }
        });
        table.verifyUnchanged();
    }

    private void scan(Consumer<Rows> blocks) {
        Rows rows = table.newRows();
        try {
            for (TextFile file : table.files()) {
                long size = file.source().size();
                for (long from = file.layout().rowsStart(); from < size; from += rows.end()) {
                    file.index(rows, from, Math.min(size - 1, from + BLOCK_SIZE));
                    Fault fault = rows.fault();
                    if (fault != null) {
                        throw fault;
                    }
                    blocks.accept(rows);
                }
            }
        } catch (Fault fault) {
            throw table.explain(fault);
        }
    }

    @Override
    public void close() {
        scratch.close();
    }
}
