package dev.keepone.flows;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.core.Preference;
import dev.keepone.core.Wording;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Failures;
import dev.keepone.files.io.Progress;
import dev.keepone.files.order.OrderEncoder;
import dev.keepone.files.order.OrderType;
import dev.keepone.files.order.Ordering;
import dev.keepone.files.scan.Cell;
import dev.keepone.files.scan.Fault;
import dev.keepone.files.scan.Rows;
import dev.keepone.files.scan.Table;
import dev.keepone.files.scan.TextFile;
import dev.keepone.parquet.EmbeddedDuckDb;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Copies a table's cells, as the text engine reads them, to a file that has only one reading for DuckDB. A row there
 * has its position in the input, its cells {@code c0} and on, and then the ranks {@code r0} and on.
 */
final class Staging {
    static final String POSITION = "position";

    private static final int BLOCK_SIZE = 1 << 18;
    private static final int NULL_RANK = 0xff;
    private static final byte[] HEX = "0123456789abcdef".getBytes(UTF_8);

    private final Table table;
    private final int[] columns;
    private final List<String> ranked;
    private final Workshop workshop;
    private final Path file;
    private final Bytes line = new Bytes();
    private final Bytes rank = new Bytes();
    private final Cell cell;
    private int longestRow;
    private long shortRows;
    private int fewestCells;

    /** Takes the positions of the columns to copy, and the names of those to rank by value. */
    Staging(Table table, List<Integer> columns, List<String> ranked, Workshop workshop) {
        this.table = table;
        this.columns = columns.stream().mapToInt(Integer::intValue).toArray();
        this.ranked = ranked;
        this.workshop = workshop;
        this.file = workshop.folder.resolve(workshop.newName());
        this.cell = table.newCell();
    }

    /** Makes a row that lacks one of the copied columns a fault, as it is in a job's own format. */
    void refuseShortRows() {
        fewestCells = IntStream.of(columns).max().orElse(-1) + 1;
    }

    /** Hands over each block of rows, in order. */
    static void scan(Table table, Progress progress, Consumer<Rows> handler) {
        Rows rows = table.newRows();
        Bytes window = new Bytes();
        try {
            for (TextFile text : table.files()) {
                long size = text.source().size();
                for (long from = text.layout().rowsStart(); from < size; from += Math.max(1, rows.end())) {
                    window.clear();
                    int stop = (int) Math.min(BLOCK_SIZE, size - from);
                    text.source().read(from, Math.min(size, from + stop + (BLOCK_SIZE >> 4)), window);
                    text.index(rows, window, from, 0, stop);
                    Fault fault = rows.fault();
                    if (fault != null) {
                        throw fault;
                    }
                    handler.accept(rows);
                    progress.report("Reading", from, size);
                }
            }
        } catch (Fault fault) {
            throw table.explain(fault);
        }
        table.verifyUnchanged();
    }

    /** Returns what follows FROM. It reads again whenever a ranked column turns out to need another reading. */
    String write() {
        List<Preference> preferences = ranked.stream()
                .map(name -> new Preference(name, Preference.Winner.LOWEST, false))
                .toList();
        Map<String, OrderType> types = new HashMap<>(workshop.engine.types());
        types.keySet().removeIf(name -> table.columns().matches(name).isEmpty());
        Ordering ordering = new Ordering(table, table.columns(), preferences, types);
        try {
            OrderEncoder encoder;
            do {
                encoder = ordering.newEncoder();
                copy(encoder);
            } while (!ordering.confirm(List.of(encoder)));
        } catch (Fault fault) {
            throw table.explain(fault);
        }
        if (shortRows > 0) {
            workshop.notes.add(
                    Wording.count(shortRows, "row") + " had too few cells; the missing ones counted as empty.");
        }
        List<String> names = new ArrayList<>(List.of("'" + POSITION + "': 'BIGINT'"));
        IntStream.range(0, columns.length).forEach(index -> names.add("'c" + index + "': 'VARCHAR'"));
        IntStream.range(0, ranked.size()).forEach(index -> names.add("'r" + index + "': 'VARCHAR'"));
        return "read_csv(" + EmbeddedDuckDb.fileToRead(file)
                + ", auto_detect = false, header = false, delim = ',', quote = '\"', escape = '\"', new_line = '\\n', hive_partitioning = false, max_line_size = "
                + Math.max(1 << 20, 2L * longestRow) + ", columns = {" + String.join(", ", names) + "})";
    }

    private void copy(OrderEncoder encoder) {
        shortRows = 0;
        try (OutputStream out = Files.newOutputStream(file)) {
            scan(table, workshop.engine.progress(), rows -> {
                line.clear();
                shortRows += rows.shortRows();
                for (int row = 0; row < rows.count(); row++) {
                    addRow(rows, row, encoder);
                }
                try {
                    out.write(line.array(), 0, line.length());
                } catch (IOException e) {
                    throw Failures.cannot("write " + file, e);
                }
            });
        } catch (IOException e) {
            throw Failures.cannot("write " + file, e);
        }
    }

    private void addRow(Rows rows, int row, OrderEncoder encoder) {
        if (rows.cellCount(row) < fewestCells) {
            throw new Fault(
                    rows.positionOf(row),
                    "the row has " + Wording.count(rows.cellCount(row), "cell") + ", and the job reads " + fewestCells
                            + ". DataStage would reject the row. Correct or remove it.");
        }
        int start = line.length();
        line.add(Long.toString(rows.positionOf(row)).getBytes(StandardCharsets.ISO_8859_1));
        for (int column : columns) {
            line.add(',');
            rows.read(row, column, cell);
            if (!cell.isNull()) {
                addCell(rows.positionOf(row));
            }
        }
        for (int term = 0; term < ranked.size(); term++) {
            line.add(',');
            rank.clear();
            encoder.addTerm(term, rows, row, rank);
            boolean isNull = rank.length() == 1 && (rank.array()[0] & 0xff) == NULL_RANK;
            for (int at = 0; !isNull && at < rank.length(); at++) {
                line.add(HEX[(rank.array()[at] >> 4) & 0xf]);
                line.add(HEX[rank.array()[at] & 0xf]);
            }
        }
        line.add('\n');
        longestRow = Math.max(longestRow, line.length() - start);
    }

    private void addCell(long position) {
        byte[] from = cell.bytes();
        byte[] to = line.room(2 * (cell.to() - cell.from()) + 2);
        int at = line.length();
        int allBits = 0;
        to[at++] = '"';
        for (int index = cell.from(); index < cell.to(); index++) {
            byte next = from[index];
            allBits |= next;
            to[at++] = next;
            if (next == '"') {
                to[at++] = next;
            }
        }
        to[at++] = '"';
        line.setLength(at);
        if (allBits < 0) {
            cell.exactText(position, "running a job's stages");
        }
    }
}
