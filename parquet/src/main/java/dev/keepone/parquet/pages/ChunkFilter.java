package dev.keepone.parquet.pages;

import dev.keepone.files.io.Bytes;
import dev.keepone.parquet.pages.Footer.Leaf;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/**
 * Writes a column chunk again with only the chosen rows. Nothing of the others stays behind: the dictionary loses the
 * entries that only they used, and the statistics are measured anew.
 */
final class ChunkFilter {
    /** BIT_PACKED is there because some writers list it for levels that they never write. */
    static final Set<Encoding> ENCODINGS = EnumSet.of(
            Encoding.PLAIN, Encoding.PLAIN_DICTIONARY, Encoding.RLE_DICTIONARY, Encoding.RLE, Encoding.BIT_PACKED);

    /** The buffers that one thread uses for chunk after chunk. */
    static final class Buffers {
        final Bytes stored = new Bytes();
        private final Page page = new Page();
        private final Ints numbers = new Ints();
        private final Ints newIndexes = new Ints();
        private final Bytes plain = new Bytes();
        private final Bytes packed = new Bytes();
    }

    private record StoredPage(PageHeader header, int start) {}

    private final Buffers buffers;
    private final Leaf leaf;
    private final Codec codec;
    private final RowChoice choice;
    private final long firstRow;
    private final long endRow;
    private final Bytes out;
    private final Bounds bounds;
    private int dictionarySize;
    private boolean dictionaryShrank;
    private long slots;
    private long nulls;
    private long uncompressedSize;

    ChunkFilter(Buffers buffers, Leaf leaf, Codec codec, RowChoice choice, long firstRow, long endRow, Bytes out) {
        this.buffers = buffers;
        this.leaf = leaf;
        this.codec = codec;
        this.choice = choice;
        this.firstRow = firstRow;
        this.endRow = endRow;
        this.out = out;
        this.bounds = new Bounds(leaf.element());
    }

    /** Filters the chunk in {@link Buffers#stored}. The result's offsets count from its own start. */
    ColumnMetaData filter(ColumnMetaData old) throws IOException {
        List<StoredPage> pages = storedPages();
        boolean hasDictionary = pages.get(0).header().isSetDictionary_page_header();
        if (hasDictionary) {
            StoredPage dictionary = pages.remove(0);
            markUsedEntries(dictionary.header().dictionary_page_header.num_values, pages);
            writeDictionary(dictionary);
        }
        int dataStart = out.length();
        long row = firstRow;
        for (StoredPage stored : pages) {
            row = open(stored, row);
            if (buffers.page.keptSlotCount() > 0) {
                writeDataPage(stored);
            }
        }
        if (row != endRow) {
            throw new IOException("A column has another number of rows than its row group");
        }
        ColumnMetaData chunk = new ColumnMetaData(
                old.type,
                old.encodings,
                old.path_in_schema,
                old.codec,
                slots,
                uncompressedSize,
                out.length(),
                dataStart);
        if (dataStart > 0) {
            chunk.setDictionary_page_offset(0);
        }
        Statistics statistics = new Statistics();
        // Bounds have a defined order only in a file that had some.
        if (old.isSetStatistics() && old.statistics.isSetMin_value()) {
            bounds.writeTo(statistics);
        }
        // Writers disagree on whether an empty list counts.
        return chunk.setStatistics(leaf.repetition() == 0 ? statistics.setNull_count(nulls) : statistics);
    }

    private List<StoredPage> storedPages() throws IOException {
        Bytes stored = buffers.stored;
        ByteArrayInputStream in = new ByteArrayInputStream(stored.array(), 0, stored.length());
        List<StoredPage> pages = new ArrayList<>();
        while (in.available() > 0) {
            PageHeader header = Util.readPageHeader(in);
            int start = stored.length() - in.available();
            int size = header.compressed_page_size;
            if (in.skip(size) != size || (header.isSetCrc() && header.crc != checksum(stored.array(), start, size))) {
                throw new IOException("A page is cut short or fails its checksum");
            }
            if (header.isSetData_page_header()) {
                header.data_page_header.unsetStatistics();
            } else if (header.isSetData_page_header_v2()) {
                header.data_page_header_v2.unsetStatistics();
            } else if (!header.isSetDictionary_page_header() || !pages.isEmpty()) {
                throw new IOException("A page is of an unexpected kind");
            }
            pages.add(new StoredPage(header, start));
        }
        return pages;
    }

    private long open(StoredPage stored, long nextRow) throws IOException {
        buffers.page.open(stored.header(), buffers.stored.array(), stored.start(), leaf, codec);
        return buffers.page.choose(choice, leaf, nextRow);
    }

    /** Stops as soon as every entry is known to be in use, which for most dictionaries is at once. */
    private void markUsedEntries(int entries, List<StoredPage> pages) throws IOException {
        buffers.newIndexes.resize(entries);
        int[] used = buffers.newIndexes.values();
        Arrays.fill(used, 0, entries, 0);
        long row = firstRow;
        for (int next = 0; next < pages.size() && dictionarySize < entries; next++) {
            row = open(pages.get(next), row);
            if (usesDictionary(pages.get(next).header())) {
                Ints indexes = keptIndexes();
                for (int index = 0; index < indexes.size() && dictionarySize < entries; index++) {
                    int entry = Objects.checkIndex(indexes.values()[index], entries);
                    dictionarySize += 1 - used[entry];
                    used[entry] = 1;
                }
            }
        }
        dictionaryShrank = dictionarySize < entries;
    }

    private static boolean usesDictionary(PageHeader header) {
        Encoding encoding = Page.encoding(header);
        return encoding == Encoding.PLAIN_DICTIONARY || encoding == Encoding.RLE_DICTIONARY;
    }

    private Ints keptIndexes() throws IOException {
        Page page = buffers.page;
        byte[] bytes = page.content().array();
        int start = page.valuesStart();
        int bits = page.values() == 0 ? 0 : Byte.toUnsignedInt(bytes[start]);
        buffers.numbers.decode(bytes, start + 1, page.content().length(), bits, page.values());
        buffers.numbers.retain(page.keptValues());
        return buffers.numbers;
    }

    /** Also turns the marks of the used entries into their new indexes. */
    private void writeDictionary(StoredPage stored) throws IOException {
        PageHeader header = stored.header();
        Ints stretches = buffers.numbers;
        stretches.resize(0);
        int[] marks = buffers.newIndexes.values();
        for (int entry = 0, kept = 0; entry < buffers.newIndexes.size(); entry++) {
            if (marks[entry] == 1) {
                stretches.add(entry);
                stretches.add(entry + 1);
                marks[entry] = kept++;
            }
        }
        Bytes entries = buffers.page.content();
        entries.clear();
        codec.decompress(
                buffers.stored.array(),
                stored.start(),
                header.compressed_page_size,
                header.uncompressed_page_size,
                entries);
        buffers.plain.clear();
        PlainValues.copy(leaf.element(), entries, 0, stretches, bounds, buffers.plain);
        header.dictionary_page_header.setNum_values(dictionarySize);
        if (dictionaryShrank) {
            writeCompressed(header, 0, codec);
        } else {
            write(header, buffers.stored.array(), stored.start());
        }
    }

    private void writeDataPage(StoredPage stored) throws IOException {
        PageHeader header = stored.header();
        Page page = buffers.page;
        slots += page.keptSlotCount();
        nulls += page.keptNullCount();
        // Even a page that stays whole has values for the bounds.
        PageHeader changed = header.deepCopy();
        buffers.plain.clear();
        int levels = page.writeLevels(changed, leaf, buffers.plain);
        writeValues(header);
        if (page.isWhole() && !(dictionaryShrank && usesDictionary(header))) {
            write(header, buffers.stored.array(), stored.start());
        } else {
            boolean compressed = header.isSetData_page_header() || header.data_page_header_v2.is_compressed;
            writeCompressed(changed, levels, compressed ? codec : Codec.NONE);
        }
    }

    private void writeValues(PageHeader header) throws IOException {
        Page page = buffers.page;
        Ints numbers = buffers.numbers;
        boolean booleans = leaf.element().type == Type.BOOLEAN;
        if (usesDictionary(header)) {
            writeIndexes(keptIndexes());
        } else if (Page.encoding(header) == Encoding.PLAIN && !booleans) {
            PlainValues.copy(
                    leaf.element(), page.content(), page.valuesStart(), page.keptValues(), bounds, buffers.plain);
        } else if (Page.encoding(header) == Encoding.PLAIN) {
            numbers.decodePacked(page.content().array(), page.valuesStart(), 1, page.values());
            numbers.retain(page.keptValues());
            numbers.pack(0, numbers.size(), 1, buffers.plain);
        } else if (Page.encoding(header) == Encoding.RLE && booleans) {
            int start = page.valuesStart() + Integer.BYTES;
            numbers.decode(page.content().array(), start, page.content().length(), 1, page.values());
            numbers.retain(page.keptValues());
            Page.encodeWithLength(numbers, 1, buffers.plain);
        } else {
            throw new IOException("A page is in an encoding that the footer does not list");
        }
    }

    private void writeIndexes(Ints indexes) {
        int[] values = indexes.values();
        for (int index = 0; dictionaryShrank && index < indexes.size(); index++) {
            values[index] = buffers.newIndexes.values()[values[index]];
        }
        int bits = Ints.bitsFor(Math.max(1, dictionarySize - 1));
        buffers.plain.add(bits);
        indexes.encode(bits, buffers.plain);
    }

    /** Writes {@link Buffers#plain} as a page, whose first bytes may have to stay uncompressed. */
    private void writeCompressed(PageHeader header, int uncompressed, Codec with) throws IOException {
        Bytes packed = buffers.packed;
        packed.clear();
        packed.add(buffers.plain.array(), 0, uncompressed);
        with.compress(buffers.plain.array(), uncompressed, buffers.plain.length(), packed);
        header.setUncompressed_page_size(buffers.plain.length()).setCompressed_page_size(packed.length());
        if (header.isSetCrc()) {
            header.setCrc(checksum(packed.array(), 0, packed.length()));
        }
        write(header, packed.array(), 0);
    }

    private void write(PageHeader header, byte[] bytes, int from) throws IOException {
        ByteArrayOutputStream encoded = new ByteArrayOutputStream();
        Util.writePageHeader(header, encoded);
        out.add(encoded.toByteArray());
        out.add(bytes, from, from + header.compressed_page_size);
        uncompressedSize += encoded.size() + (long) header.uncompressed_page_size;
    }

    private static int checksum(byte[] bytes, int from, int length) {
        CRC32 checksum = new CRC32();
        checksum.update(bytes, from, length);
        return (int) checksum.getValue();
    }
}
