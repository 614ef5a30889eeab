package dev.keepone.parquet.pages;

import dev.keepone.core.Columns;
import dev.keepone.files.scan.TypedColumn;
import dev.keepone.files.scan.TypedTable;
import dev.keepone.parquet.pages.Footer.Field;
import dev.keepone.parquet.pages.Footer.Leaf;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** Parquet files of one schema as a table whose blocks are their row groups, read straight from the pages. */
public final class PageTable implements TypedTable {
    /** What a value is taken to need if it is a string, whose size a dictionary hides. */
    private static final int LEAST_STRING = 12;

    /** A decoded value, whether it is null, its level, and its index or offset. */
    private static final int BYTES_PER_DECODED = 24;

    private final Columns columns;
    private final List<Field> fields;
    private final List<Group> groups;

    /** The columns start with those of the files. Any others cannot be read. */
    public PageTable(List<Footer> files, Columns columns) {
        this.columns = columns;
        fields = files.get(0).fields();
        groups = Group.allIn(files);
    }

    /** Whether each of these columns holds plain values that compare in a known way, in pages that can be opened. */
    public boolean reads(List<Integer> wanted) {
        for (int column : wanted) {
            if (column >= fields.size() || !isPlain(fields.get(column))) {
                return false;
            }
            for (Group group : groups) {
                if (!Chunk.isUnderstood(
                        group.metadata().columns.get(leaf(column).index()))) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Whether a column that can be read holds numbers, dates or times. */
    public boolean holdsMeasures(int column) {
        SchemaElement element = element(column);
        return element.type != Type.BOOLEAN && ValueOrder.of(element) != ValueOrder.BYTES;
    }

    private static boolean isPlain(Field field) {
        return field.elements().size() == 1
                && field.leaves().size() == 1
                && field.leaves().get(0).repetition() == 0
                && Footer.isKnown(field.elements().get(0))
                && !field.hasLongDecimal()
                && ColumnReader.kindOf(field.elements().get(0)).isPresent();
    }

    private Leaf leaf(int column) {
        return fields.get(column).leaves().get(0);
    }

    @Override
    public Columns columns() {
        return columns;
    }

    @Override
    public long rows() {
        return groups.isEmpty() ? 0 : groups.getLast().endRow();
    }

    @Override
    public int blocks() {
        return groups.size();
    }

    @Override
    public int width(List<Integer> wanted) {
        long width = 0;
        for (int column : wanted) {
            long stored = 0;
            for (Group group : groups) {
                stored += group.chunk(leaf(column)).metadata().total_uncompressed_size;
            }
            int fixed = PlainValues.width(element(column));
            width += fixed > 0 ? fixed : Math.max(LEAST_STRING, stored / Math.max(1, rows()));
        }
        return (int) Math.min(Integer.MAX_VALUE, width);
    }

    /** The footer does not give the pages' sizes, and some writers make a whole chunk one page. */
    @Override
    public long readerMemory(List<Integer> wanted) {
        long most = 0;
        for (Group group : groups) {
            long bytes = 0;
            for (int column : wanted) {
                ColumnMetaData chunk = group.chunk(leaf(column)).metadata();
                bytes += chunk.total_compressed_size + chunk.total_uncompressed_size;
                bytes += BYTES_PER_DECODED * group.metadata().num_rows;
            }
            most = Math.max(most, bytes);
        }
        return most;
    }

    @Override
    public Reader newReader() {
        return new GroupReader(ValueOrder::of);
    }

    /** Gives each value's bits as they are stored, and not in a form that sorts. An INT96 is in microseconds. */
    public Reader newStoredReader() {
        return new GroupReader(element -> ValueOrder.SIGNED);
    }

    public SchemaElement element(int column) {
        return leaf(column).element();
    }

    private final class GroupReader implements Reader {
        private final Map<Integer, ColumnReader> byColumn = new LinkedHashMap<>();
        private final Function<SchemaElement, ValueOrder> orders;

        GroupReader(Function<SchemaElement, ValueOrder> orders) {
            this.orders = orders;
        }

        @Override
        public TypedColumn column(int index) {
            return byColumn.computeIfAbsent(
                            index, column -> new ColumnReader(leaf(column), orders.apply(element(column))))
                    .column();
        }

        /** A stretch ends wherever one of the columns starts a new page. */
        @Override
        public void read(int block, Stretches stretches) {
            Group group = groups.get(block);
            long row = stretches.nextWanted(group.firstRow(), group.endRow());
            if (row == group.endRow()) {
                return;
            }
            List<ColumnReader> readers = List.copyOf(byColumn.values());
            List<Chunk> chunks = new ArrayList<>();
            group.read(file -> {
                for (ColumnReader reader : readers) {
                    Chunk chunk = group.chunk(reader.leaf());
                    chunks.add(chunk);
                    reader.open(chunk, file);
                }
            });
            for (long passed = group.firstRow(); ; ) {
                long left = group.endRow() - row;
                int rows = (int) Math.min(left, Integer.MAX_VALUE);
                for (int index = 0; index < readers.size(); index++) {
                    long available = readers.get(index).advance(chunks.get(index), row - passed);
                    if (available > left || available < Math.min(1, left)) {
                        throw chunks.get(index).damaged(new IOException(Chunk.MISCOUNTED));
                    }
                    rows = (int) Math.min(rows, available);
                }
                if (rows == 0) {
                    return;
                }
                stretches.accept(row, rows);
                passed = row;
                row = stretches.nextWanted(row + rows, group.endRow());
            }
        }
    }
}
