package dev.keepone.parquet.pages;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;

/**
 * Makes the chunks of a new optional column, one after another, in Snappy. Strings go through a dictionary until it is
 * full, and are plain from then on.
 */
public final class ChunkBuilder {
    /** Small enough to be compressed while still in the cache. */
    private static final int PAGE_BYTES = 128 << 10;

    private static final int PAGE_ROWS = 20_000;

    private final SchemaElement element;
    private final Scratch scratch;
    private final Dictionary dictionary = new Dictionary();
    private final Ints nullSlots = new Ints();
    private final Ints numbers = new Ints();
    private final Bytes plain = new Bytes();
    private final Bytes pages = new Bytes();
    private Bounds bounds;
    private boolean usesDictionary;
    private int slots;
    private long allSlots;
    private long allNulls;
    private long uncompressedSize;

    /** What the builders of one thread share. */
    static final class Scratch {
        private final PageWriter writer = new PageWriter();
        private final Ints levels = new Ints();
        private final Bytes page = new Bytes();
    }

    ChunkBuilder(SchemaElement element, Scratch scratch) {
        this.element = element;
        this.scratch = scratch;
        bounds = new Bounds(element);
        usesDictionary = element.type == Type.BYTE_ARRAY;
    }

    public void addNull() {
        nullSlots.add(slots++);
    }

    /** Takes bytes that have padding. Returns false if the string is known to have been added before. */
    public boolean addString(byte[] bytes, int from, int to) {
        if (usesDictionary) {
            int known = dictionary.size();
            int index = dictionary.indexOf(bytes, from, to);
            if (index != Dictionary.FULL) {
                numbers.add(index);
                slots++;
                return index == known;
            }
            endPage();
            usesDictionary = false;
        }
        plain.addInt(to - from);
        plain.addPadded(bytes, from, to);
        slots++;
        return true;
    }

    public void addLong(long value) {
        Words.store(plain.room(Long.BYTES), plain.length(), value);
        plain.setLength(plain.length() + Long.BYTES);
        slots++;
    }

    /** Takes a value of the column's one length. */
    public void addFixed(byte[] value) {
        plain.add(value);
        slots++;
    }

    public void addBoolean(boolean value) {
        numbers.add(value ? 1 : 0);
        slots++;
    }

    void endPageIfLarge() {
        if (slots >= PAGE_ROWS || plain.length() >= PAGE_BYTES) {
            endPage();
        }
    }

    private void endPage() {
        if (slots == 0) {
            return;
        }
        Bytes page = scratch.page;
        page.clear();
        addLevels(page);
        boolean indexed = usesDictionary && numbers.size() > 0;
        if (indexed) {
            numbers.encodeIndexes(dictionary.size(), page);
        } else if (element.type == Type.BOOLEAN) {
            numbers.pack(0, numbers.size(), 1, page);
        } else {
            bounds.addAll(plain.array(), 0, plain.length());
            page.add(plain.array(), 0, plain.length());
        }
        Encoding encoding = indexed ? Encoding.PLAIN_DICTIONARY : Encoding.PLAIN;
        write(
                new PageHeader(PageType.DATA_PAGE, 0, 0)
                        .setData_page_header(new DataPageHeader(slots, encoding, Encoding.RLE, Encoding.RLE)),
                page,
                pages);
        allSlots += slots;
        allNulls += nullSlots.size();
        slots = 0;
        nullSlots.resize(0);
        numbers.resize(0);
        plain.clear();
    }

    private void addLevels(Bytes page) {
        int start = Ints.reserveLength(page);
        if (nullSlots.size() == 0) {
            Ints.addRun(1, slots, 1, page);
        } else {
            scratch.levels.resize(slots);
            Arrays.fill(scratch.levels.values(), 0, slots, 1);
            for (int index = 0; index < nullSlots.size(); index++) {
                scratch.levels.values()[nullSlots.values()[index]] = 0;
            }
            scratch.levels.encode(1, page);
        }
        Ints.fillLength(start, page);
    }

    private void write(PageHeader header, Bytes page, Bytes out) {
        try {
            uncompressedSize += scratch.writer.compress(header, page, 0, Codec.SNAPPY, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Puts the chunk in a buffer, describes it with offsets that count from the buffer's start, and starts the next. */
    ColumnMetaData finish(Bytes out) {
        endPage();
        out.clear();
        List<Encoding> encodings = List.of(Encoding.PLAIN, Encoding.RLE);
        if (dictionary.size() > 0) {
            encodings = List.of(Encoding.PLAIN, Encoding.RLE, Encoding.PLAIN_DICTIONARY);
            bounds.addAll(dictionary.entries().array(), 0, dictionary.entries().length());
            DictionaryPageHeader header = new DictionaryPageHeader(dictionary.size(), Encoding.PLAIN_DICTIONARY);
            write(
                    new PageHeader(PageType.DICTIONARY_PAGE, 0, 0).setDictionary_page_header(header),
                    dictionary.entries(),
                    out);
        }
        int dataStart = out.length();
        out.add(pages.array(), 0, pages.length());
        Statistics statistics = new Statistics().setNull_count(allNulls);
        bounds.writeTo(statistics);
        ColumnMetaData chunk = new ColumnMetaData(
                element.type,
                encodings,
                List.of(element.name),
                CompressionCodec.SNAPPY,
                allSlots,
                uncompressedSize,
                out.length(),
                dataStart);
        chunk.setStatistics(statistics).setDictionary_page_offsetIsSet(dataStart > 0);
        startAfresh();
        return chunk;
    }

    private void startAfresh() {
        dictionary.clear();
        pages.clear();
        bounds = new Bounds(element);
        usesDictionary = element.type == Type.BYTE_ARRAY;
        allSlots = 0;
        allNulls = 0;
        uncompressedSize = 0;
    }
}
