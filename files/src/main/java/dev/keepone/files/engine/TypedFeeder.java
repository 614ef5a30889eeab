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
    private static final int NUMBERS_AT_ONCE = Partitioner.BATCH / NumberEntries.LONGEST;

    private final TypedTable.Reader reader;
    private final Partitioner partitioner;
    private final @Nullable RowSet wanted;
    private final TypedKeyEncoder keys;
    private final TypedOrderEncoder order;
    private final @Nullable TypedKeyEncoder contents;
    private final boolean sparesKeyless;
    private final @Nullable NumberEntries numbers;
    private @Nullable NumberCombiner combiner;
    private long keylessRows;

    /** Takes the rows to file, or null for all. */
    TypedFeeder(
            TypedTable table,
            Rule rule,
            Holding holding,
            Partitions partitions,
            Partitioner partitioner,
            @Nullable RowSet wanted) {
        this.partitioner = partitioner;
        this.wanted = wanted;
        reader = table.newReader();
        Columns all = table.columns();
        List<Preference> preferences = holding == Holding.FINGERPRINTS ? List.of() : rule.preferences();
        List<TypedColumn> ordered = new ArrayList<>();
        for (Preference preference : preferences) {
            ordered.add(reader.column(all.indexOf(preference.column())));
        }
        keys = keyEncoder(all, rule.key(), rule.match());
        order = new TypedOrderEncoder(preferences, ordered);
        contents = holding == Holding.KEYS_AND_CONTENT ? keyEncoder(all, Key.WHOLE_ROW, Match.EXACT) : null;
        numbers = contents == null && wanted == null ? NumberEntries.of(keys.columns(), ordered, preferences) : null;
        combiner = partitions.newCombiner(numbers, partitioner);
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

    void feed(int block) {
        reader.read(block, this);
    }

    @Override
    public void accept(long firstRow, int rows) {
        for (int row = 0; row < rows; partitioner.fileIfFull()) {
            if (numbers != null) {
                row = addNumbers(numbers, firstRow, row, Math.min(rows, row + NUMBERS_AT_ONCE));
            } else {
                row = wanted == null ? addAll(firstRow, row, rows) : addWanted(wanted, firstRow, row, rows);
            }
        }
    }

    @Override
    public long nextWanted(long from, long to) {
        return wanted == null ? from : wanted.nextIn(from, to);
    }

    private int addNumbers(NumberEntries entries, long firstRow, int from, int to) {
        int end = entries.nextOther(from, to);
        if (end == from) {
            add(from, firstRow + from, partitioner.entries());
            return from + 1;
        }
        if (combiner != null && combiner.carryOn()) {
            return combiner.absorb(from, end, firstRow);
        }
        combiner = null;
        entries.addAll(from, end, firstRow, partitioner.entries());
        return end;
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
