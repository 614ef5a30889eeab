package dev.keepone.parquet.pages;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Words;
import dev.keepone.parquet.pages.Footer.Leaf;
import java.io.IOException;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;

/**
 * One data page of either version, opened: its levels decoded and its values decompressed. A slot is a pair of levels;
 * it has a value if its definition level is the highest, and starts a row if its repetition level is 0. Reusable.
 */
final class Page {
    private final Ints repetitions = new Ints();
    private final Ints definitions = new Ints();
    private final Bytes content = new Bytes();
    private int valuesStart;
    private int slots;
    private int values;

    void open(StoredPage stored, Leaf leaf, Codec codec) throws IOException {
        valuesStart = 0;
        slots = stored.slots();
        values = slots;
        if (stored.header().isSetData_page_header()) {
            DataPageHeader first = stored.header().data_page_header;

            stored.decompress(codec, 0, content);
            if (leaf.repetition() > 0) {
                int start = passLevels(first.repetition_level_encoding);
                repetitions.decode(content.array(), start, valuesStart, Ints.bitsFor(leaf.repetition()), slots);
            }
            if (leaf.definition() > 0) {
                int start = passLevels(first.definition_level_encoding);
                readDefinitions(content.array(), start, valuesStart, leaf.definition());
            }
            return;
        }
        DataPageHeaderV2 second = stored.header().data_page_header_v2;

        int middle = stored.start() + second.repetition_levels_byte_length;
        int end = middle + second.definition_levels_byte_length;
        if (leaf.repetition() > 0) {
            repetitions.decode(stored.bytes(), stored.start(), middle, Ints.bitsFor(leaf.repetition()), slots);
        }
        if (leaf.definition() > 0) {
            readDefinitions(stored.bytes(), middle, end, leaf.definition());
        }
        stored.decompress(second.is_compressed ? codec : Codec.NONE, end - stored.start(), content);
    }

    /** Moves the start of the values past one kind of levels, and returns where those start. */
    private int passLevels(Encoding encoding) throws IOException {
        if (encoding != Encoding.RLE) {
            throw new IOException("Its levels are in an encoding that the format has given up");
        }
        int start = valuesStart + Integer.BYTES;
        valuesStart = start + Words.loadInt(content.array(), valuesStart);
        if (valuesStart < start || valuesStart > content.length()) {
            throw new IOException("Its levels do not fit the page");
        }
        return start;
    }

    private void readDefinitions(byte[] bytes, int from, int to, int highest) throws IOException {
        if (!Ints.isOneRun(bytes, from, to, highest, slots)) {
            definitions.decode(bytes, from, to, Ints.bitsFor(highest), slots);
            values = definitions.count(highest);
        }
    }

    /** Decodes the values if they are indexes into a dictionary or booleans. */
    void decodeSmall(StoredPage stored, Ints into) throws IOException {
        byte[] bytes = content.array();
        if (stored.usesDictionary()) {
            int bits = values == 0 ? 0 : Byte.toUnsignedInt(bytes[valuesStart]);
            into.decode(bytes, valuesStart + 1, content.length(), bits, values);
        } else if (stored.encoding() == Encoding.RLE) {
            into.decode(bytes, valuesStart + Integer.BYTES, content.length(), 1, values);
        } else if (stored.encoding() == Encoding.PLAIN && valuesStart + (values + 7L) / 8 <= content.length()) {
            into.decodePacked(bytes, valuesStart, 1, values);
        } else {
            throw new IOException("A page is cut short, or in an encoding that the footer does not list");
        }
    }

    /** Finds the values if they are any others. */
    void findPlain(StoredPage stored, Leaf leaf, PlainValues into) throws IOException {
        if (stored.encoding() != Encoding.PLAIN) {
            throw new IOException("A page is in an encoding that the footer does not list");
        }
        into.open(leaf.element(), content, valuesStart, values);
    }

    int slots() {
        return slots;
    }

    int values() {
        return values;
    }

    /** Only for a column that repeats. */
    Ints repetitions() {
        return repetitions;
    }

    /** Only for a page with fewer values than slots. */
    Ints definitions() {
        return definitions;
    }
}
