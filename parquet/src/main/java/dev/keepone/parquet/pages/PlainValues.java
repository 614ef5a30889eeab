package dev.keepone.parquet.pages;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Words;
import java.io.IOException;
import org.apache.parquet.format.SchemaElement;

/** Values in the plain encoding, which dictionaries use too. Not for booleans. Reusable. */
final class PlainValues {
    /** Where each string's length is, and then where the last string ends. */
    private final Ints offsets = new Ints();

    private byte[] bytes = {};
    private int from;
    private int width;

    /** The size of each of a column's values, or 0 where each follows its length. */
    static int width(SchemaElement element) {
        return switch (element.type) {
            case INT32, FLOAT -> 4;
            case INT64, DOUBLE -> 8;
            case INT96 -> 12;
            case FIXED_LEN_BYTE_ARRAY -> element.type_length;
            case BYTE_ARRAY, BOOLEAN -> 0;
        };
    }

    /** The bits of a number of four or eight bytes, with their sign extended. */
    static long number(byte[] bytes, int at, int width) {
        return width == Long.BYTES ? Words.load(bytes, at) : Words.loadInt(bytes, at);
    }

    /** Finds the values, and checks that they are all there. */
    void open(SchemaElement element, Bytes source, int start, int count) throws IOException {
        bytes = source.array();
        from = start;
        width = width(element);
        long end = width == 0 ? findStrings(count, source.length()) : start + (long) count * width;
        if (count < 0 || end < start || end > source.length()) {
            throw new IOException("A page holds fewer values than its header gives");
        }
    }

    private long findStrings(int count, int limit) {
        if (count > limit) {
            return -1;
        }
        offsets.resize(count + 1);
        int[] starts = offsets.values();
        int at = from;
        int signs = 0;
        for (int value = 0; value < count; value++) {
            starts[value] = at;
            int length = Words.loadInt(bytes, at);
            signs |= length;
            at += Integer.BYTES + length;
        }
        starts[count] = at;
        return signs < 0 ? -1 : at;
    }

    byte[] bytes() {
        return bytes;
    }

    int start(int value) {
        return width == 0 ? offsets.values()[value] + Integer.BYTES : from + value * width;
    }

    int end(int value) {
        return width == 0 ? offsets.values()[value + 1] : from + (value + 1) * width;
    }

    /** Adds the values at some rising positions. */
    void copy(Ints positions, Bytes out) {
        if (width == Long.BYTES || width == Integer.BYTES) {
            copyNumbers(positions.values(), positions.size(), out);
        } else {
            copyRuns(positions.values(), positions.size(), out);
        }
    }

    /** One by one, which spares the processor a wrong guess at the end of each run. */
    private void copyNumbers(int[] positions, int count, Bytes out) {
        byte[] target = out.room(count * width);
        int at = out.length();
        for (int index = 0; index < count; index++, at += width) {
            Words.store(target, at, Words.load(bytes, from + positions[index] * width));
        }
        out.setLength(at);
    }

    private void copyRuns(int[] positions, int count, Bytes out) {
        for (int index = 0; index < count; ) {
            int first = positions[index];
            int last = first;
            while (++index < count && positions[index] == last + 1) {
                last++;
            }
            out.add(bytes, start(first) - (width == 0 ? Integer.BYTES : 0), end(last));
        }
    }
}
