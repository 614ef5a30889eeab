package dev.keepone.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.math.BigInteger;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.Type;

/** Finds, from all of a JSON member's values, the type that holds every one of them exactly. */
final class JsonType {
    /** Up to this many digits, a decimal is stored in 64 bits. */
    private static final int SHORT_DIGITS = 18;

    private static final int MOST_DIGITS = 38;

    private static final int STRINGS = 1;
    private static final int BOOLEANS = 2;
    private static final int NUMBERS = 4;
    private static final int OTHERS = 8;

    private int seen;
    private boolean fitsLong = true;
    private int wholeDigits = 1;
    private int fractionDigits;

    enum Kind {
        TEXT,
        BOOLEAN,
        LONG,
        SHORT_DECIMAL,
        LONG_DECIMAL,
        /** Holds what nothing else does, as its text. */
        JSON
    }

    /** The type that was found. */
    record Settled(Kind kind, int scale) {
        static final Settled LONG = new Settled(Kind.LONG, 0);
        static final int LONG_DECIMAL_BYTES = 16;

        /** DuckDB's name for it. */
        String sql() {
            return switch (kind) {
                case TEXT -> "VARCHAR";
                case BOOLEAN -> "BOOLEAN";
                case LONG -> "BIGINT";
                case SHORT_DECIMAL -> "DECIMAL(" + SHORT_DIGITS + ", " + scale + ")";
                case LONG_DECIMAL -> "DECIMAL(" + MOST_DIGITS + ", " + scale + ")";
                case JSON -> "JSON";
            };
        }

        SchemaElement column(String name) {
            SchemaElement column = new SchemaElement(name).setRepetition_type(FieldRepetitionType.OPTIONAL);
            return switch (kind) {
                case TEXT ->
                    column.setType(Type.BYTE_ARRAY)
                            .setConverted_type(ConvertedType.UTF8)
                            .setLogicalType(LogicalType.STRING(new StringType()));
                case BOOLEAN -> column.setType(Type.BOOLEAN);
                case LONG -> column.setType(Type.INT64);
                case SHORT_DECIMAL -> decimal(column.setType(Type.INT64), SHORT_DIGITS);
                case LONG_DECIMAL ->
                    decimal(column.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(LONG_DECIMAL_BYTES), MOST_DIGITS);
                case JSON ->
                    column.setType(Type.BYTE_ARRAY)
                            .setConverted_type(ConvertedType.JSON)
                            .setLogicalType(LogicalType.JSON(new org.apache.parquet.format.JsonType()));
            };
        }

        private SchemaElement decimal(SchemaElement column, int precision) {
            return column.setConverted_type(ConvertedType.DECIMAL)
                    .setPrecision(precision)
                    .setScale(scale)
                    .setLogicalType(LogicalType.DECIMAL(new DecimalType(scale, precision)));
        }
    }

    void addString() {
        seen |= STRINGS;
    }

    void addBoolean() {
        seen |= BOOLEANS;
    }

    /** Takes note of an object, an array, or a string that can only be written with escapes. */
    void addOther() {
        seen |= OTHERS;
    }

    /** Takes a valid JSON number. */
    void addNumber(byte[] bytes, int from, int to) {
        int start = bytes[from] == '-' ? from + 1 : from;
        int point = to;
        for (int at = start; at < to; at++) {
            point = bytes[at] == '.' ? at : point;
            seen |= bytes[at] > '9' ? OTHERS : NUMBERS;
        }
        wholeDigits = Math.max(wholeDigits, point - start);
        fractionDigits = Math.max(fractionDigits, to - point - 1);
        if (seen == NUMBERS && to - start > SHORT_DIGITS) {
            fitsLong &= point == to
                    && to - start == SHORT_DIGITS + 1
                    && new BigInteger(new String(bytes, from, to - from, US_ASCII)).bitLength() < Long.SIZE;
        }
    }

    void addAll(JsonType other) {
        seen |= other.seen;
        fitsLong &= other.fitsLong;
        wholeDigits = Math.max(wholeDigits, other.wholeDigits);
        fractionDigits = Math.max(fractionDigits, other.fractionDigits);
    }

    Settled settle() {
        if (seen == 0 || seen == STRINGS || seen == BOOLEANS) {
            return new Settled(seen == BOOLEANS ? Kind.BOOLEAN : Kind.TEXT, 0);
        }
        int digits = wholeDigits + fractionDigits;
        if (seen != NUMBERS || digits > MOST_DIGITS) {
            return new Settled(Kind.JSON, 0);
        }
        if (fitsLong && fractionDigits == 0) {
            return Settled.LONG;
        }
        return new Settled(digits <= SHORT_DIGITS ? Kind.SHORT_DECIMAL : Kind.LONG_DECIMAL, fractionDigits);
    }
}
