package dev.keepone.parquet.pages;

import dev.keepone.files.io.Bytes;
import dev.keepone.parquet.pages.Footer.Leaf;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;

/**
 * Writes a column chunk again with only the chosen rows. Nothing of the others stays behind: the dictionary loses the
 * entries that only they used, and the statistics are measured anew.
 */
final class ChunkFilter {
    /** The buffers that one thread uses for chunk after chunk. */
    static final class Buffers {
        final Bytes stored = new Bytes();
        private final Page page = new Page();
        private final PageFilter kept = new PageFilter(page);
        private final PlainValues values = new PlainValues();
        private final PageWriter writer = new PageWriter();
        private final Ints numbers = new Ints();
        private final Ints usedEntries = new Ints();
        private final Ints newIndexes = new Ints();
        private final Bytes dictionary = new Bytes();
        private final Bytes plain = new Bytes();
    }

    private final Buffers buffers;
    private final Chunk chunk;
    private final Leaf leaf;
    private final Codec codec;
    private final RowChoice choice;
    private final Bytes out;
    private final int start;
    private final Bounds bounds;
    private int openPage = -1;
    private long rowAfterOpenPage;
    private boolean keepsAny;
    private int dictionarySize;
    private boolean dictionaryShrank;
    private long slots;
    private long nulls;
    private long uncompressedSize;

    ChunkFilter(Buffers buffers, Chunk chunk, RowChoice choice, Bytes out) {
        this.buffers = buffers;
        this.chunk = chunk;
        this.leaf = chunk.leaf();
        this.codec = chunk.codec();
        this.choice = choice;
        this.out = out;
        this.start = out.length();
        this.bounds = new Bounds(leaf.element());
    }

    /** Filters the chunk in {@link Buffers#stored}. The result's offsets count from its own start. */
    ColumnMetaData filter() throws IOException {
        List<StoredPage> pages = StoredPage.allIn(buffers.stored);
        if (pages.get(0).isDictionary()) {
            StoredPage dictionary = pages.remove(0);
            buffers.newIndexes.resize(dictionary.header().dictionary_page_header.num_values);
            markUsedEntries(pages);
            writeDictionary(dictionary);
        }
        int dataStart = out.length() - start;
        long row = chunk.firstRow();
        for (int index = 0; index < pages.size(); index++) {
            row = open(pages, index, row);
            if (keepsAny) {
                writeDataPage(pages.get(index));
            }
        }
        if (row != chunk.endRow()) {
            throw new IOException(Chunk.MISCOUNTED);
        }
        return describe(chunk.metadata(), dataStart);
    }

    private ColumnMetaData describe(ColumnMetaData old, int dataStart) {
        ColumnMetaData written = new ColumnMetaData(
                old.type,
                old.encodings,
                old.path_in_schema,
                old.codec,
                slots,
                uncompressedSize,
                out.length() - start,
                dataStart);
        if (dataStart > 0) {
            written.setDictionary_page_offset(0);
        }
        Statistics statistics = new Statistics();
        // Bounds have a defined order only in a file that had some.
        if (old.isSetStatistics() && old.statistics.isSetMin_value()) {
            bounds.writeTo(statistics);
        }
        // Writers disagree on whether an empty list counts.
        return written.setStatistics(leaf.repetition() == 0 ? statistics.setNull_count(nulls) : statistics);
    }

    /** Leaves any kept indexes or booleans in {@link Buffers#numbers}, and returns the number of the next row to start. */
    private long open(List<StoredPage> pages, int index, long nextRow) throws IOException {
        if (index == openPage) {
            return rowAfterOpenPage;
        }
        openPage = index;
        StoredPage stored = pages.get(index);
        // Where each slot is a row, the header alone shows that a page has nothing to keep.
        rowAfterOpenPage = nextRow + stored.slots();
        keepsAny = leaf.repetition() > 0 || choice.next(nextRow, rowAfterOpenPage) < rowAfterOpenPage;
        if (keepsAny) {
            buffers.page.open(stored, leaf, codec);
            rowAfterOpenPage = buffers.kept.choose(choice, leaf, nextRow);
            keepsAny = buffers.kept.keptSlotCount() > 0;
        }
        if (keepsAny && (stored.usesDictionary() || leaf.element().type == Type.BOOLEAN)) {
            buffers.page.decodeSmall(stored, buffers.numbers);
            buffers.numbers.retain(buffers.kept.keptValues());
        }
        return rowAfterOpenPage;
    }

    /** Stops as soon as every entry is known to be in use, which for most dictionaries is at once. */
    private void markUsedEntries(List<StoredPage> pages) throws IOException {
        int entries = buffers.newIndexes.size();
        Arrays.fill(buffers.newIndexes.values(), 0, entries, 0);
        int end = pages.size();
        while (end > 0 && !pages.get(end - 1).usesDictionary()) {
            end--;
        }
        long row = chunk.firstRow();
        for (int next = 0; next < end && dictionarySize < entries; next++) {
            row = open(pages, next, row);
            if (keepsAny && pages.get(next).usesDictionary()) {
                mark(buffers.numbers, buffers.newIndexes.values(), entries);
            }
        }
        dictionaryShrank = dictionarySize < entries;
    }

    private void mark(Ints indexes, int[] used, int entries) {
        int count = dictionarySize;
        for (int index = 0; index < indexes.size() && count < entries; index++) {
            int entry = Objects.checkIndex(indexes.values()[index], entries);
            count += 1 - used[entry];
            used[entry] = 1;
        }
        dictionarySize = count;
    }

    /** Also turns the marks of the used entries into their new indexes. */
    private void writeDictionary(StoredPage stored) throws IOException {
        buffers.usedEntries.resize(dictionarySize);
        renumber(buffers.newIndexes.values(), buffers.usedEntries.values());
        stored.decompress(codec, 0, buffers.dictionary);
        buffers.values.open(leaf.element(), buffers.dictionary, 0, buffers.newIndexes.size());
        buffers.plain.clear();
        writePlain(buffers.usedEntries);
        stored.header().dictionary_page_header.setNum_values(dictionarySize);
        uncompressedSize += dictionaryShrank
                ? buffers.writer.compress(stored.header(), buffers.plain, 0, codec, out)
                : buffers.writer.copy(stored, out);
    }

    private void renumber(int[] marks, int[] usedEntries) {
        for (int entry = 0, kept = 0; entry < buffers.newIndexes.size(); entry++) {
            int used = marks[entry];
            usedEntries[kept] = entry;
            marks[entry] = kept;
            kept += used;
        }
    }

    private void writePlain(Ints positions) {
        int from = buffers.plain.length();
        buffers.values.copy(positions, buffers.plain);
        bounds.addAll(buffers.plain.array(), from, buffers.plain.length());
    }

    private void writeDataPage(StoredPage stored) throws IOException {
        PageFilter kept = buffers.kept;
        slots += kept.keptSlotCount();
        nulls += kept.keptNullCount();
        // Even a page that stays whole has values for the bounds.
        PageHeader header = stored.header();
        boolean unchanged = kept.isWhole() && !(dictionaryShrank && stored.usesDictionary());
        buffers.plain.clear();
        int levels = unchanged ? 0 : kept.writeLevels(header, leaf, buffers.plain);
        writeValues(stored);
        boolean compressed = header.isSetData_page_header() || header.data_page_header_v2.is_compressed;
        uncompressedSize += unchanged
                ? buffers.writer.copy(stored, out)
                : buffers.writer.compress(header, buffers.plain, levels, compressed ? codec : Codec.NONE, out);
    }

    private void writeValues(StoredPage stored) throws IOException {
        Ints numbers = buffers.numbers;
        if (stored.usesDictionary()) {
            if (dictionaryShrank) {
                numbers.translate(buffers.newIndexes);
            }
            numbers.encodeIndexes(dictionarySize, buffers.plain);
        } else if (leaf.element().type != Type.BOOLEAN) {
            buffers.page.findPlain(stored, leaf, buffers.values);
            writePlain(buffers.kept.keptValues());
        } else if (stored.encoding() == Encoding.PLAIN) {
            numbers.pack(0, numbers.size(), 1, buffers.plain);
        } else {
            int from = Ints.reserveLength(buffers.plain);
            numbers.encode(1, buffers.plain);
            Ints.fillLength(from, buffers.plain);
        }
    }
}
