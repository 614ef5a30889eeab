package dev.keepone.parquet.pages;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Words;
import java.io.IOException;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** Copies stretches of values in the plain encoding, which dictionaries use too. Not for booleans. */
final class PlainValues {
    private PlainValues() {}

    /** Takes the stretches as starts and ends, counted in values from {@code from}. */
    static void copy(SchemaElement element, Bytes source, int from, Ints stretches, Bounds bounds, Bytes out)
            throws IOException {
        byte[] bytes = source.array();
        int[] edges = stretches.values();
        int width = width(element);
        int at = from;
        for (int index = 0, value = 0; index < stretches.size(); value = edges[index + 1], index += 2) {
            int start;
            if (element.type == Type.BYTE_ARRAY) {
                start = skipStrings(bytes, at, edges[index] - value);
                at = measureStrings(bytes, start, edges[index + 1] - edges[index], bounds);
            } else {
                start = from + edges[index] * width;
                at = from + edges[index + 1] * width;
                bounds.addAll(bytes, start, at, width);
            }
            if (at > source.length() || at < start) {
                throw new IOException("A page holds fewer values than its header gives");
            }
            out.add(bytes, start, at);
        }
    }

    private static int skipStrings(byte[] bytes, int from, int count) {
        int at = from;
        for (int value = 0; value < count; value++) {
            at += Integer.BYTES + Words.loadInt(bytes, at);
        }
        return at;
    }

    private static int measureStrings(byte[] bytes, int from, int count, Bounds bounds) {
        int at = from;
        for (int value = 0; value < count; value++) {
            int start = at + Integer.BYTES;
            at = start + Words.loadInt(bytes, at);
            bounds.add(bytes, start, at);
        }
        return at;
    }

    private static int width(SchemaElement element) {
        return switch (element.type) {
            case INT32, FLOAT -> 4;
            case INT64, DOUBLE -> 8;
            case INT96 -> 12;
            case FIXED_LEN_BYTE_ARRAY -> element.type_length;
            case BYTE_ARRAY, BOOLEAN -> 0;
        };
    }
}
