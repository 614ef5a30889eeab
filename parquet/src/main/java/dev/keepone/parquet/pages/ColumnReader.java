package dev.keepone.parquet.pages;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Words;
import dev.keepone.files.scan.TypedColumn;
import dev.keepone.files.scan.TypedColumn.Kind;
import dev.keepone.parquet.pages.Footer.Leaf;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.Collections;
import java.util.Iterator;
import java.util.Objects;
import java.util.Optional;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** Decodes the chunks of a column that is not nested, a page at a time. */
final class ColumnReader {
    private static final long MICROS_IN_A_DAY = 86_400_000_000L;
    private static final int JULIAN_DAY_OF_1970 = 2_440_588;

    private final Leaf leaf;
    private final ValueOrder order;
    private final int width;
    private final TypedColumn column;
    private final Bytes stored = new Bytes();
    private final Bytes dictionaryBytes = new Bytes();
    private final Page page = new Page();
    private final PlainValues plain = new PlainValues();
    private final Ints numbers = new Ints();
    private Iterator<StoredPage> pages = Collections.emptyIterator();
    private long[] dictionary = {};
    private int dictionarySize;
    private byte[] bytes = {};
    private long[] values = {};
    private boolean[] nulls = {};
    private int size;
    private long next;

    /** Takes the column's own order for values that compare, or {@code SIGNED} for their bits as they are stored. */
    ColumnReader(Leaf leaf, ValueOrder order) {
        this.leaf = leaf;
        this.order = order;
        width = PlainValues.width(leaf.element());
        column = new TypedColumn(kindOf(leaf.element()).orElseThrow());
    }

    /** Absent for a type whose stored form does not tell how its values compare. */
    static Optional<Kind> kindOf(SchemaElement element) {
        if (element.type == Type.BOOLEAN || element.type == Type.INT96) {
            return Optional.of(Kind.NUMBER);
        }
        return switch (ValueOrder.of(element)) {
            case SIGNED, UNSIGNED, FLOATING -> Optional.of(Kind.NUMBER);
            case BYTES, SIGNED_BYTES -> Optional.of(ValueOrder.isText(element) ? Kind.TEXT : Kind.BINARY);
            case UNKNOWN -> Optional.empty();
        };
    }

    Leaf leaf() {
        return leaf;
    }

    TypedColumn column() {
        return column;
    }

    void open(Chunk chunk, FileChannel file) throws IOException {
        stored.clear();
        chunk.read(file, stored);
        try {
            pages = StoredPage.allIn(stored).iterator();
        } catch (IOException | RuntimeException e) {
            throw chunk.damaged(e);
        }
        dictionarySize = 0;
        size = 0;
        next = 0;
    }

    /**
     * Moves the column's view on by some rows, and returns how many it then has: none only at the chunk's end, and fewer
     * than none beyond it. A page that is passed over stays closed.
     */
    long advance(Chunk chunk, long rows) {
        next += rows;
        try {
            while (next >= size && pages.hasNext()) {
                StoredPage from = pages.next();
                next -= size;
                size = from.isDictionary() ? 0 : from.slots();
                if (from.isDictionary()) {
                    decodeDictionary(from, chunk.codec());
                } else if (next < size) {
                    decode(from, chunk.codec());
                }
            }
        } catch (ArithmeticException e) {
            throw chunk.file().tooPrecise(leaf.element().name);
        } catch (IOException | RuntimeException e) {
            throw chunk.damaged(e);
        }
        column.set(bytes, values, page.values() < page.slots() ? nulls : null, (int) next);
        return size - next;
    }

    private void decodeDictionary(StoredPage from, Codec codec) throws IOException {
        dictionarySize = from.header().dictionary_page_header.num_values;
        from.decompress(codec, 0, dictionaryBytes);
        plain.open(leaf.element(), dictionaryBytes, 0, dictionarySize);
        dictionary = dictionary.length < dictionarySize ? new long[dictionarySize] : dictionary;
        decodePlain(dictionarySize, dictionary);
    }

    private void decode(StoredPage from, Codec codec) throws IOException {
        page.open(from, leaf, codec);
        if (values.length < size) {
            values = new long[size];
            nulls = new boolean[size];
        }
        if (from.usesDictionary()) {
            page.decodeSmall(from, numbers);
            bytes = dictionaryBytes.array();
            lookUp(dictionary, dictionarySize);
        } else if (leaf.element().type == Type.BOOLEAN) {
            page.decodeSmall(from, numbers);
            lookUp(new long[] {0, 1}, 2);
        } else {
            page.findPlain(from, leaf, plain);
            bytes = plain.bytes();
            decodePlain(page.values(), values);
        }
        if (page.values() < size) {
            spreadAmongNulls(page.definitions().values());
        }
    }

    private void lookUp(long[] entries, int count) {
        int[] indexes = numbers.values();
        for (int index = 0; index < numbers.size(); index++) {
            values[index] = entries[Objects.checkIndex(indexes[index], count)];
        }
    }

    private void spreadAmongNulls(int[] definitions) {
        for (int slot = size - 1, value = page.values(); slot >= 0; slot--) {
            value -= definitions[slot];
            values[slot] = values[value];
            nulls[slot] = definitions[slot] == 0;
        }
    }

    private void decodePlain(int count, long[] into) {
        if (column.kind() != Kind.NUMBER) {
            findSpans(count, into);
        } else if (leaf.element().type == Type.INT96) {
            decodeInstants(count, into);
        } else if (order == ValueOrder.FLOATING) {
            decodeFloats(count, into);
        } else {
            decodeIntegers(count, into);
        }
    }

    private void findSpans(int count, long[] into) {
        for (int index = 0; index < count; index++) {
            into[index] = TypedColumn.span(plain.start(index), plain.end(index));
        }
        for (int index = 0; order == ValueOrder.SIGNED_BYTES && index < count; index++) {
            plain.bytes()[plain.start(index)] ^= Byte.MIN_VALUE;
        }
    }

    private void decodeIntegers(int count, long[] into) {
        byte[] source = plain.bytes();
        int start = plain.start(0);
        for (int index = 0; index < count; index++) {
            into[index] = order.sortable(PlainValues.number(source, start + index * width, width), width);
        }
    }

    /** As in SQL, the two zeros are one value, and all NaNs are one value above the rest. */
    private void decodeFloats(int count, long[] into) {
        decodeIntegers(count, into);
        long infinity = ValueOrder.infinity(width);
        for (int index = 0; index < count; index++) {
            long number = into[index];
            if (number == -1 || number > infinity || number < ~infinity) {
                into[index] = number == -1 ? 0 : infinity + 1;
            }
        }
    }

    /** Gives microseconds, since a long of nanoseconds would not hold the year 9999. */
    private void decodeInstants(int count, long[] into) {
        for (int index = 0; index < count; index++) {
            long nanos = Words.load(plain.bytes(), plain.start(index));
            long day = Words.loadInt(plain.bytes(), plain.start(index) + Long.BYTES) - (long) JULIAN_DAY_OF_1970;
            if (nanos % 1000 != 0) {
                throw new ArithmeticException();
            }
            into[index] = Math.addExact(Math.multiplyExact(day, MICROS_IN_A_DAY), nanos / 1000);
        }
    }
}
