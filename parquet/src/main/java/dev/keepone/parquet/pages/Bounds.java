package dev.keepone.parquet.pages;

import dev.keepone.files.io.Words;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;

/** The lowest and highest of the values that a chunk keeps. The old bounds may be values of rows that are gone. */
final class Bounds {
    private static final int LONGEST_BOUND = 256;
    private static final Set<ConvertedType> UNSIGNED_TYPES =
            EnumSet.of(ConvertedType.UINT_8, ConvertedType.UINT_16, ConvertedType.UINT_32, ConvertedType.UINT_64);

    private enum Order {
        SIGNED,
        UNSIGNED,
        FLOATING,
        BYTES,
        /** Big-endian two's complement of one length. */
        SIGNED_BYTES,
        UNKNOWN
    }

    private Order order;
    private boolean seen;
    private byte[] lowest = {};
    private byte[] highest = {};
    private long lowestNumber;
    private long highestNumber;

    Bounds(SchemaElement element) {
        order = orderOf(element);
    }

    private static Order orderOf(SchemaElement element) {
        boolean annotated = element.isSetLogicalType() || element.isSetConverted_type();
        boolean decimal = element.converted_type == ConvertedType.DECIMAL
                || (element.isSetLogicalType() && element.logicalType.isSetDECIMAL());
        boolean text = element.converted_type == ConvertedType.UTF8
                || (element.isSetLogicalType()
                        && (element.logicalType.isSetSTRING() || element.logicalType.isSetUUID()));
        boolean unsigned = UNSIGNED_TYPES.contains(element.converted_type)
                || (element.isSetLogicalType()
                        && element.logicalType.isSetINTEGER()
                        && !element.logicalType.getINTEGER().isSigned);
        return switch (element.type) {
            case INT32, INT64 -> unsigned ? Order.UNSIGNED : Order.SIGNED;
            case FLOAT, DOUBLE -> Order.FLOATING;
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> {
                if (decimal && element.type == Type.FIXED_LEN_BYTE_ARRAY) {
                    yield Order.SIGNED_BYTES;
                }
                yield text || !annotated ? Order.BYTES : Order.UNKNOWN;
            }
            case BOOLEAN, INT96 -> Order.UNKNOWN;
        };
    }

    /** Takes in values of one width that lie side by side. */
    void addAll(byte[] bytes, int from, int to, int width) {
        if (order == Order.BYTES || order == Order.SIGNED_BYTES) {
            for (int at = from; at < to; at += width) {
                add(bytes, at, at + width);
            }
            return;
        }
        for (int at = from; at < to && order != Order.UNKNOWN; at += width) {
            long number = sortable(bytes, at, width);
            if (number < lowestNumber || !seen) {
                lowestNumber = number;
                lowest = Arrays.copyOfRange(bytes, at, at + width);
            }
            if (number > highestNumber || !seen) {
                highestNumber = number;
                highest = Arrays.copyOfRange(bytes, at, at + width);
            }
            seen = true;
        }
    }

    private long sortable(byte[] bytes, int at, int width) {
        boolean wide = width == Long.BYTES;
        long bits = wide ? Words.load(bytes, at) : Words.loadInt(bytes, at);
        if (order != Order.FLOATING) {
            return order == Order.SIGNED ? bits : bits ^ Long.MIN_VALUE;
        }
        // Readers disagree on where NaN sorts, so no bound is safe with one.
        if (wide ? Double.isNaN(Double.longBitsToDouble(bits)) : Float.isNaN(Float.intBitsToFloat((int) bits))) {
            order = Order.UNKNOWN;
        }
        return bits < 0 ? bits ^ (wide ? Long.MAX_VALUE : Integer.MAX_VALUE) : bits;
    }

    /** Takes in one value that is a string of bytes. */
    void add(byte[] bytes, int from, int to) {
        if (order == Order.UNKNOWN) {
            return;
        }
        if (!seen || compare(bytes, from, to, lowest) < 0) {
            lowest = Arrays.copyOfRange(bytes, from, to);
        }
        if (!seen || compare(bytes, from, to, highest) > 0) {
            highest = Arrays.copyOfRange(bytes, from, to);
        }
        seen = true;
    }

    private int compare(byte[] bytes, int from, int to, byte[] bound) {
        if (to > from && bound.length > 0 && bytes[from] != bound[0]) {
            return order == Order.SIGNED_BYTES ? bytes[from] - bound[0] : Byte.compareUnsigned(bytes[from], bound[0]);
        }
        return Arrays.compareUnsigned(bytes, from, to, bound, 0, bound.length);
    }

    void writeTo(Statistics statistics) {
        if (!seen || order == Order.UNKNOWN || Math.max(lowest.length, highest.length) > LONGEST_BOUND) {
            return;
        }
        // The format asks for -0 as a lower bound and +0 as an upper one. Their sortable forms are -1 and 0.
        if (order == Order.FLOATING && lowestNumber == 0) {
            lowest[lowest.length - 1] = Byte.MIN_VALUE;
        }
        if (order == Order.FLOATING && highestNumber == -1) {
            highest[highest.length - 1] = 0;
        }
        statistics.setMin_value(lowest).setMax_value(highest);
        statistics.setIs_min_value_exact(true).setIs_max_value_exact(true);
    }
}
