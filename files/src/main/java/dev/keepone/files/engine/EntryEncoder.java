package dev.keepone.files.engine;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.order.OrderEncoder;
import dev.keepone.files.scan.Rows;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Makes the {@link Entry} of a row. One for each thread. */
final class EntryEncoder {
    private final KeyEncoder keys;
    private final OrderEncoder order;
    private final @Nullable KeyEncoder contents;
    private final boolean sparesKeyless;
    private final @Nullable ShortEntries shortEntries;
    private long keylessRows;

    EntryEncoder(KeyEncoder keys, OrderEncoder order, @Nullable KeyEncoder contents, boolean sparesKeyless) {
        this.keys = keys;
        this.order = order;
        this.contents = contents;
        this.sparesKeyless = sparesKeyless;
        OptionalInt column = keys.digitColumn();
        shortEntries = column.isPresent() && contents == null && order.hasWords()
                ? new ShortEntries(column.getAsInt(), order)
                : null;
    }

    /** Null unless the rule allows rows to be short. */
    @Nullable
    ShortEntries shortEntries() {
        return shortEntries;
    }

    /** Adds the entries of some rows from one on, of about a given size in all, and returns the next row. */
    int addSome(Rows rows, int from, int to, long firstRow, int size, Bytes out) {
        int row = from;
        for (int limit = out.length() + size; row < to && out.length() < limit; row++) {
            add(rows, row, firstRow + row, out);
        }
        return row;
    }

    /** Adds nothing for a row that is nobody's duplicate. */
    void add(Rows rows, int row, long number, Bytes out) {
        int entry = Entry.begin(out);
        boolean keyed = keys.add(rows, row, out);
        int keyLength = out.length() - entry - Entry.HEADER;
        // A keyless row's values count towards the order columns' types like any other's.
        order.add(rows, row, out);
        if (!keyed && sparesKeyless) {
            keylessRows++;
            out.setLength(entry);
            return;
        }
        if (contents != null) {
            int start = out.length();
            contents.add(rows, row, out);
            Entry.endContent(out, start);
        }
        Entry.finish(out, entry, number, keyLength);
    }

    OrderEncoder order() {
        return order;
    }

    long keylessRows() {
        return keylessRows;
    }
}
