package dev.keepone.files.engine;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.scan.Cell;
import dev.keepone.files.scan.Rows;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * How the first keys all start, as addresses and paths often do. A key that starts so is held without that part, and any
 * other whole, so a poor guess costs only time. Immutable.
 */
final class SharedStart {
    private static final int SHORTEST = 16;

    private final byte[] start;

    private SharedStart(byte[] start) {
        this.start = start;
    }

    /** Null unless the column's values in these rows share enough to be worth it. */
    static @Nullable SharedStart of(Rows sample, int column, Cell cell) {
        byte[] shared = null;
        for (int row = 0; row < sample.count(); row++) {
            sample.read(row, column, cell);
            if (shared == null) {
                shared = cell.isNull() ? null : Arrays.copyOfRange(cell.bytes(), cell.from(), cell.to());
            } else if (!cell.isNull()) {
                int differs = Arrays.mismatch(shared, 0, shared.length, cell.bytes(), cell.from(), cell.to());
                shared = differs < 0 ? shared : Arrays.copyOf(shared, differs);
            }
        }
        return shared == null || shared.length < SHORTEST ? null : new SharedStart(shared);
    }

    /**
     * Adds a key of one cell, or returns false if it starts otherwise. The first byte is that of a null, which no other
     * key goes on from.
     */
    boolean addRest(Cell cell, Bytes out) {
        int rest = cell.from() + start.length;
        if (rest >= cell.to()
                || cell.kind() == Cell.Kind.NESTED
                || !Arrays.equals(start, 0, start.length, cell.bytes(), cell.from(), rest)) {
            return false;
        }
        out.add(0);
        out.addPadded(cell.bytes(), rest, cell.to());
        return true;
    }
}
