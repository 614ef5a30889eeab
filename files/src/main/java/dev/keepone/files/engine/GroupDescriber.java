package dev.keepone.files.engine;

import dev.keepone.core.Columns;
import dev.keepone.core.Findings;
import dev.keepone.core.Keep;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.order.OrderEncoder;
import dev.keepone.files.order.Ordering;
import dev.keepone.files.scan.Cell;
import dev.keepone.files.scan.Rows;
import dev.keepone.files.scan.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** Goes back to the input for the cells and line numbers of the rows that a listing shows. */
final class GroupDescriber {
    private final BlockReader reader;
    private final Columns columns;
    private final List<Integer> key;
    private final List<Integer> orderColumns;
    private final OrderEncoder order;
    private final Keep keep;

    private final Cell cell;
    private final LineCounter lines;

    GroupDescriber(BlockReader reader, Table table, List<Integer> key, Ordering ordering, Keep keep) {
        this.reader = reader;
        lines = reader.newLineCounter();
        this.columns = table.columns();
        this.cell = table.newCell();
        this.key = key;
        this.keep = keep;
        orderColumns = ordering.columns();
        order = ordering.newEncoder();
    }

    List<Findings.Group> describe(List<LargestGroups.Group> groups) {
        Map<Long, LargestGroups.Group> inInputOrder = new TreeMap<>();
        for (LargestGroups.Group group : groups) {
            if (keep != Keep.NONE) {
                group.rows.add(group.winner);
            }
            group.rows.forEach(row -> inInputOrder.put(row, group));
        }
        Map<Long, Findings.Row> rows = new HashMap<>();
        Map<Long, List<String>> deciders = new HashMap<>();
        inInputOrder.forEach((row, group) -> {
            int place = reader.selectRow(row);
            boolean wins = keep != Keep.NONE && row == group.winner;
            rows.put(row, row(place, wins));
            if (wins) {
                deciders.put(row, decidedBy(place, group.sharedOrder));
            }
        });
        List<Findings.Group> described = new ArrayList<>();
        for (LargestGroups.Group group : groups) {
            List<Findings.Row> members = group.rows.stream()
                    .map(row -> Objects.requireNonNull(rows.get(row)))
                    .toList();
            described.add(new Findings.Group(
                    key.stream().map(members.get(0).cells()::get).toList(),
                    group.size,
                    group.conflicting,
                    deciders.getOrDefault(group.winner, List.of()),
                    members));
        }
        return described;
    }

    /** Shows null markers as they are written. */
    private Findings.Row row(int place, boolean wins) {
        long start = lines.lineAt(reader.file(), reader.rows().positionOf(place));
        Rows rows = reader.rows();
        List<String> cells = new ArrayList<>();
        Set<Integer> nulls = new HashSet<>();
        for (int column = 0; column < columns.size(); column++) {
            rows.read(place, column, cell);
            cells.add(cell.text());
            if (cell.isNull()) {
                nulls.add(column);
            }
        }
        return new Findings.Row(reader.file().source().name(), start, wins, cells, nulls);
    }

    private List<String> decidedBy(int place, int sharedOrder) {
        Bytes encoded = new Bytes();
        List<String> names = new ArrayList<>();
        for (int term = 0; term < orderColumns.size(); term++) {
            order.addTerm(term, reader.rows(), place, encoded);
            names.add(columns.names().get(orderColumns.get(term)));
            if (encoded.length() > sharedOrder) {
                return List.copyOf(names);
            }
        }
        return List.of();
    }
}
