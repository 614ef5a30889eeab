package dev.keepone.files.engine;

import dev.keepone.core.Columns;
import dev.keepone.core.Key;
import dev.keepone.core.Match;
import dev.keepone.core.Preference;
import dev.keepone.core.Rule;
import dev.keepone.files.engine.Partitions.Holding;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.order.TypedOrderEncoder;
import dev.keepone.files.scan.TypedColumn;
import dev.keepone.files.scan.TypedTable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a partitioner the {@link Entry} of each row of a typed table, block after block. One for each thread. */
final class TypedFeeder implements TypedTable.Stretches {
    private final TypedTable.Reader reader;
    private final Partitioner partitioner;
    private final @Nullable RowSet wanted;
    private final TypedKeyEncoder keys;
    private final TypedOrderEncoder order;
    private final @Nullable TypedKeyEncoder contents;
    private final boolean sparesKeyless;
    private long keylessRows;

    /** Takes the rows to file, or null for all. */
    TypedFeeder(TypedTable table, Rule rule, Holding holding, Partitioner partitioner, @Nullable RowSet wanted) {
        this.partitioner = partitioner;
        this.wanted = wanted;
        reader = table.newReader();
        keys = keyEncoder(table.columns(), rule.key(), rule.match());
        order = orderEncoder(table.columns(), holding == Holding.FINGERPRINTS ? List.of() : rule.preferences());
        contents = holding == Holding.KEYS_AND_CONTENT ? keyEncoder(table.columns(), Key.WHOLE_ROW, Match.EXACT) : null;
        sparesKeyless = rule.sparesKeylessRows();
    }

    private TypedKeyEncoder keyEncoder(Columns all, Key key, Match match) {
        List<TypedColumn> columns = new ArrayList<>();
        List<Match> matches = new ArrayList<>();
        for (int column : key.indexesIn(all)) {
            columns.add(reader.column(column));
            matches.add(match.of(all, column));
        }
        return new TypedKeyEncoder(columns, matches);
    }

    private TypedOrderEncoder orderEncoder(Columns all, List<Preference> preferences) {
        List<TypedColumn> columns = new ArrayList<>();
        for (Preference preference : preferences) {
            columns.add(reader.column(all.indexOf(preference.column())));
        }
        return new TypedOrderEncoder(preferences, columns);
    }

    void feed(int block) {
        reader.read(block, this);
    }

    @Override
    public void accept(long firstRow, int rows) {
        for (int row = 0; row < rows; partitioner.fileIfFull()) {
            row = wanted == null ? addAll(firstRow, row, rows) : addWanted(wanted, firstRow, row, rows);
        }
    }

    private int addAll(long firstRow, int from, int to) {
        Bytes out = partitioner.entries();
        int row = from;
        for (; row < to && out.length() < Partitioner.BATCH; row++) {
            add(row, firstRow + row, out);
        }
        return row;
    }

    private int addWanted(RowSet rows, long firstRow, int from, int to) {
        Bytes out = partitioner.entries();
        long end = firstRow + to;
        long row = rows.nextIn(firstRow + from, end);
        for (; row < end && out.length() < Partitioner.BATCH; row = rows.nextIn(row + 1, end)) {
            add((int) (row - firstRow), row, out);
        }
        return (int) (row - firstRow);
    }

    private void add(int row, long number, Bytes out) {
        int entry = Entry.begin(out);
        if (!keys.add(row, number, out) && sparesKeyless) {
            keylessRows++;
            out.setLength(entry);
            return;
        }
        int keyLength = out.length() - entry - Entry.HEADER;
        order.add(row, out);
        if (contents != null) {
            int start = out.length();
            contents.add(row, number, out);
            Entry.endContent(out, start);
        }
        Entry.finish(out, entry, number, keyLength);
    }

    long keylessRows() {
        return keylessRows;
    }
}
