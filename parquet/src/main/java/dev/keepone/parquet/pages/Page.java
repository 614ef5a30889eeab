package dev.keepone.parquet.pages;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Words;
import dev.keepone.parquet.pages.Footer.Leaf;
import java.io.IOException;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;

/**
 * One data page of either version, opened: its levels decoded and its values decompressed. A slot is a pair of levels;
 * it has a value if its definition level is the highest, and starts a row if its repetition level is 0. Reusable.
 */
final class Page {
    private final Ints repetitions = new Ints();
    private final Ints definitions = new Ints();
    private final Bytes content = new Bytes();

    /** The starts and ends of the stretches to keep. */
    private final Ints keptSlots = new Ints();

    private final Ints keptValues = new Ints();
    private int valuesStart;
    private int slots;
    private int values;

    static Encoding encoding(PageHeader header) {
        return header.isSetData_page_header() ? header.data_page_header.encoding : header.data_page_header_v2.encoding;
    }

    void open(PageHeader header, byte[] stored, int from, Leaf leaf, Codec codec) throws IOException {
        content.clear();
        if (header.isSetData_page_header()) {
            DataPageHeader first = header.data_page_header;
            slots = first.num_values;
            codec.decompress(stored, from, header.compressed_page_size, header.uncompressed_page_size, content);
            valuesStart = 0;
            readLevels(repetitions, leaf.repetition(), first.repetition_level_encoding);
            readLevels(definitions, leaf.definition(), first.definition_level_encoding);
            return;
        }
        DataPageHeaderV2 second = header.data_page_header_v2;
        slots = second.num_values;
        int middle = from + second.repetition_levels_byte_length;
        int levels = second.repetition_levels_byte_length + second.definition_levels_byte_length;
        decode(repetitions, leaf.repetition(), stored, from, middle);
        decode(definitions, leaf.definition(), stored, middle, from + levels);
        valuesStart = 0;
        (second.is_compressed ? codec : Codec.NONE)
                .decompress(
                        stored,
                        from + levels,
                        header.compressed_page_size - levels,
                        header.uncompressed_page_size - levels,
                        content);
    }

    private void readLevels(Ints levels, int highest, Encoding encoding) throws IOException {
        if (highest == 0) {
            return;
        }
        if (encoding != Encoding.RLE) {
            throw new IOException("Its levels are in an encoding that the format has given up");
        }
        int start = valuesStart + Integer.BYTES;
        valuesStart = start + Words.loadInt(content.array(), valuesStart);
        decode(levels, highest, content.array(), start, Math.min(valuesStart, content.length()));
    }

    private void decode(Ints levels, int highest, byte[] bytes, int from, int to) throws IOException {
        if (highest > 0) {
            levels.decode(bytes, from, to, Ints.bitsFor(highest), slots);
        }
    }

    /**
     * Works out which slots and values belong to chosen rows, and drops the other levels.
     *
     * @param nextRow the number of the next row to start; a page may begin in the middle of the row before it
     * @return the same after this page
     */
    long choose(RowChoice choice, Leaf leaf, long nextRow) {
        keptSlots.resize(0);
        long rowAfter = leaf.repetition() == 0 ? chooseFlat(choice, nextRow) : chooseRepeated(choice, nextRow);
        values = countValues(leaf, 0, slots);
        keptValues.resize(keptSlots.size());
        if (values == slots) {
            System.arraycopy(keptSlots.values(), 0, keptValues.values(), 0, keptSlots.size());
        } else {
            for (int index = 0, slot = 0, value = 0;
                    index < keptSlots.size();
                    slot = keptSlots.values()[index++]) {
                value += countValues(leaf, slot, keptSlots.values()[index]);
                keptValues.values()[index] = value;
            }
        }
        if (leaf.repetition() > 0) {
            repetitions.retain(keptSlots);
        }
        if (leaf.definition() > 0) {
            definitions.retain(keptSlots);
        }
        return rowAfter;
    }

    private long chooseFlat(RowChoice choice, long first) {
        long end = first + slots;
        for (long row = choice.nextIncluded(first, end); row < end; row = choice.nextIncluded(row, end)) {
            keptSlots.add((int) (row - first));
            row = choice.nextLeftOut(row, end);
            keptSlots.add((int) (row - first));
        }
        return end;
    }

    private long chooseRepeated(RowChoice choice, long nextRow) {
        long row = nextRow - 1;
        boolean keeping = false;
        for (int slot = 0; slot < slots; slot++) {
            row += repetitions.values()[slot] == 0 ? 1 : 0;
            if (choice.includes(row) != keeping) {
                keptSlots.add(slot);
                keeping = !keeping;
            }
        }
        if (keeping) {
            keptSlots.add(slots);
        }
        return row + 1;
    }

    private int countValues(Leaf leaf, int from, int to) {
        return leaf.definition() == 0 ? to - from : count(definitions.values(), from, to, leaf.definition());
    }

    private static int count(int[] levels, int from, int to, int level) {
        int count = 0;
        for (int slot = from; slot < to; slot++) {
            count += levels[slot] == level ? 1 : 0;
        }
        return count;
    }

    Bytes content() {
        return content;
    }

    int valuesStart() {
        return valuesStart;
    }

    /** How many values the page had. */
    int values() {
        return values;
    }

    Ints keptValues() {
        return keptValues;
    }

    int keptSlotCount() {
        return total(keptSlots);
    }

    int keptNullCount() {
        return total(keptSlots) - total(keptValues);
    }

    boolean isWhole() {
        return keptSlotCount() == slots;
    }

    private static int total(Ints stretches) {
        int total = 0;
        for (int index = 0; index < stretches.size(); index += 2) {
            total += stretches.values()[index + 1] - stretches.values()[index];
        }
        return total;
    }

    /** Starts the new page with the kept levels and puts its counts in the header. Returns the bytes to leave uncompressed. */
    int writeLevels(PageHeader header, Leaf leaf, Bytes out) {
        if (header.isSetData_page_header()) {
            header.data_page_header.setNum_values(keptSlotCount());
            if (leaf.repetition() > 0) {
                encodeWithLength(repetitions, Ints.bitsFor(leaf.repetition()), out);
            }
            if (leaf.definition() > 0) {
                encodeWithLength(definitions, Ints.bitsFor(leaf.definition()), out);
            }
            return 0;
        }
        DataPageHeaderV2 second = header.data_page_header_v2;
        second.setNum_values(keptSlotCount()).setNum_nulls(keptNullCount()).setNum_rows(keptSlotCount());
        if (leaf.repetition() > 0) {
            repetitions.encode(Ints.bitsFor(leaf.repetition()), out);
            second.setNum_rows(count(repetitions.values(), 0, repetitions.size(), 0));
        }
        second.setRepetition_levels_byte_length(out.length());
        if (leaf.definition() > 0) {
            definitions.encode(Ints.bitsFor(leaf.definition()), out);
        }
        second.setDefinition_levels_byte_length(out.length() - second.repetition_levels_byte_length);
        return out.length();
    }

    static void encodeWithLength(Ints numbers, int bits, Bytes out) {
        int start = out.length();
        out.addInt(0);
        numbers.encode(bits, out);
        Words.storeInt(out.array(), start, out.length() - start - Integer.BYTES);
    }
}
