package dev.keepone.files.engine;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.order.OrderEncoder;
import dev.keepone.files.scan.Rows;
import org.jspecify.annotations.Nullable;

/** Makes the {@link Entry} of a row. One for each thread. */
final class EntryEncoder {
    private final KeyEncoder keys;
    private final OrderEncoder order;
    private final @Nullable KeyEncoder contents;
    private final boolean sparesKeyless;
    private long keylessRows;

    EntryEncoder(KeyEncoder keys, OrderEncoder order, @Nullable KeyEncoder contents, boolean sparesKeyless) {
        this.keys = keys;
        this.order = order;
        this.contents = contents;
        this.sparesKeyless = sparesKeyless;
    }

    /** Adds nothing for a row that is nobody's duplicate. */
    void add(Rows rows, int row, long number, Bytes out) {
        int entry = out.length();
        out.setLength(entry + Entry.HEADER);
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
            out.addInt(out.length() - start);
        }
        Entry.setHeader(out.room(0), entry, number, out.length() - entry, keyLength);
    }

    OrderEncoder order() {
        return order;
    }

    long keylessRows() {
        return keylessRows;
    }
}
