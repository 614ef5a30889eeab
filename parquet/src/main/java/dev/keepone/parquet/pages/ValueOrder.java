package dev.keepone.parquet.pages;

import java.util.EnumSet;
import java.util.Set;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** How the stored form of a column's values sorts. */
public enum ValueOrder {
    SIGNED,
    UNSIGNED,
    FLOATING,
    BYTES,
    /** Big-endian two's complement of one length. */
    SIGNED_BYTES,
    UNKNOWN;

    private static final Set<ConvertedType> UNSIGNED_TYPES =
            EnumSet.of(ConvertedType.UINT_8, ConvertedType.UINT_16, ConvertedType.UINT_32, ConvertedType.UINT_64);

    public static ValueOrder of(SchemaElement element) {
        boolean annotated = element.isSetLogicalType() || element.isSetConverted_type();
        boolean unsigned = UNSIGNED_TYPES.contains(element.converted_type)
                || (element.isSetLogicalType()
                        && element.logicalType.isSetINTEGER()
                        && !element.logicalType.getINTEGER().isSigned);
        return switch (element.type) {
            case INT32, INT64 -> unsigned ? UNSIGNED : SIGNED;
            case FLOAT, DOUBLE -> FLOATING;
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> {
                if (isDecimal(element) && element.type == Type.FIXED_LEN_BYTE_ARRAY) {
                    yield SIGNED_BYTES;
                }
                boolean uuid = element.isSetLogicalType() && element.logicalType.isSetUUID();
                yield isText(element) || uuid || !annotated ? BYTES : UNKNOWN;
            }
            case BOOLEAN, INT96 -> UNKNOWN;
        };
    }

    public static boolean isDecimal(SchemaElement element) {
        return element.converted_type == ConvertedType.DECIMAL
                || (element.isSetLogicalType() && element.logicalType.isSetDECIMAL());
    }

    public static boolean isText(SchemaElement element) {
        return element.converted_type == ConvertedType.UTF8
                || (element.isSetLogicalType() && element.logicalType.isSetSTRING());
    }

    /**
     * Turns the bits of a number of four or eight bytes, with their sign extended, into a long that sorts as the number
     * does, and back.
     */
    long sortable(long bits, int width) {
        if (this == FLOATING) {
            return bits ^ ((bits >> 63) & (width == Long.BYTES ? Long.MAX_VALUE : Integer.MAX_VALUE));
        }
        return this == UNSIGNED ? bits ^ Long.MIN_VALUE : bits;
    }

    /** The sortable form of infinity. Those of NaN lie above it, or below its complement. */
    static long infinity(int width) {
        return width == Long.BYTES
                ? Double.doubleToRawLongBits(Double.POSITIVE_INFINITY)
                : Float.floatToRawIntBits(Float.POSITIVE_INFINITY);
    }
}
