package dev.keepone.core.flow;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.sql.ColumnType;
import dev.keepone.core.sql.ColumnType.Kind;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A column's type, with the sizes that conversions need.
 *
 * @param size characters of text, bits of an integer or float, or digits of a decimal; 0 if unbounded or unknown
 * @param scale digits after the point, of a decimal or of a time's seconds
 */
public record FieldType(ColumnType column, int size, int scale) {
    static final int MOST_DIGITS = 38;
    static final int MICROSECONDS = 6;

    private static final Pattern TEXT = Pattern.compile("(u?string|raw)(?:\\[(max=)?(\\d{1,9})?(?:,.*)?])?");
    private static final Pattern INTEGER = Pattern.compile("u?int(8|16|32|64)");
    private static final Pattern DECIMAL = Pattern.compile("decimal(?:[\\[(](\\d{1,3})(?:,(\\d{1,3}))?[\\])])?");
    private static final Pattern TIME = Pattern.compile("time(?:stamp)?(\\[microseconds])?");
    private static final Pattern SQL_DIGITS = Pattern.compile("[\\[(] *(\\d{1,2}) *(?:, *(\\d{1,2}) *)?[\\])]");

    /** A large export names the same few types a million times. */
    private static final Map<String, FieldType> PARSED = new ConcurrentHashMap<>();

    private static final int MOST_REMEMBERED = 2_000;

    public static final FieldType UNKNOWN = new FieldType(ColumnType.UNKNOWN, 0, 0);
    public static final FieldType STRING = parse("string");
    public static final FieldType INT64 = parse("int64");
    public static final FieldType DFLOAT = parse("dfloat");

    /** A cell of a text file that no schema describes. It is compared as text, and ordered by what its values are. */
    public static final FieldType CELL = new FieldType(new ColumnType(Kind.TEXT, "text", false), 0, -1);

    /** Reads a DataStage type, such as {@code string[max=20]} or {@code decimal[10,2]}. */
    public static FieldType parse(String written) {
        FieldType known = PARSED.get(written);
        if (known != null) {
            return known;
        }
        FieldType type = tryParse(written)
                .orElseThrow(() -> new KeeponeException("There is no type " + quote(written)
                        + ". The types are string[max=N], string[N], ustring, int8 to int64, uint8 to uint64,"
                        + " decimal[P,S], sfloat, dfloat, date, time, timestamp and raw."));
        if (PARSED.size() < MOST_REMEMBERED) {
            PARSED.put(written, type);
        }
        return type;
    }

    private static Optional<FieldType> tryParse(String written) {
        String type = written.replace(" ", "").toLowerCase(Locale.ROOT);
        Matcher text = TEXT.matcher(type);
        if (text.matches()) {
            int size = number(text.group(3), 0);
            String bound = size == 0 ? "" : "[" + Objects.toString(text.group(2), "") + size + "]";
            return sized(text.group(1) + bound, size, 0);
        }
        Matcher integer = INTEGER.matcher(type);
        if (integer.matches()) {
            return sized(type, number(integer.group(1), 0), 0);
        }
        Matcher decimal = DECIMAL.matcher(type);
        if (decimal.matches()) {
            boolean bare = decimal.group(1) == null;
            return Optional.of(decimal(number(decimal.group(1), MOST_DIGITS), number(decimal.group(2), bare ? 10 : 0)));
        }
        Matcher time = TIME.matcher(type);
        if (time.matches()) {
            return sized(type, 0, time.group(1) == null ? 0 : MICROSECONDS);
        }
        return switch (type) {
            case "sfloat" -> sized(type, 32, 0);
            case "dfloat" -> sized(type, 64, 0);
            case "date" -> sized(type, 0, 0);
            default -> Optional.empty();
        };
    }

    /** The type of a table's column. What its name leaves open is taken to be as wide as can be. */
    public static FieldType of(ColumnType type) {
        Matcher digits = SQL_DIGITS.matcher(type.declared());
        return switch (type.kind()) {
            case DECIMAL ->
                digits.find()
                        ? new FieldType(type, number(digits.group(1), 0), number(digits.group(2), 0))
                        : new FieldType(type, 0, 0);
            case TIME, TIMESTAMP -> new FieldType(type, 0, MICROSECONDS);
            default -> new FieldType(type, 0, 0);
        };
    }

    public static FieldType decimal(int digits, int scale) {
        if (digits < 1 || scale > digits) {
            throw new KeeponeException("decimal[" + digits + "," + scale
                    + "] is no type: a decimal has at least one digit, and no more after the point than in all.");
        }
        return new FieldType(ColumnType.parse("decimal[" + digits + "," + scale + "]"), digits, scale);
    }

    private static Optional<FieldType> sized(String declared, int size, int scale) {
        return Optional.of(new FieldType(ColumnType.parse(declared), size, scale));
    }

    private static int number(@Nullable String digits, int otherwise) {
        return digits == null ? otherwise : Integer.parseInt(digits);
    }

    public Kind kind() {
        return column.kind();
    }

    public boolean isText() {
        return kind() == Kind.TEXT;
    }

    /** Whether no schema says what the values are. */
    boolean isUndeclared() {
        return kind() == Kind.UNKNOWN || equals(CELL);
    }

    boolean isNumber() {
        return kind() == Kind.INTEGER || kind() == Kind.DECIMAL || kind() == Kind.FLOAT;
    }

    public boolean isFixedWidth() {
        return isText() && size > 0 && !column.declared().contains("max=");
    }

    BigInteger lowest() {
        return isUnsigned()
                ? BigInteger.ZERO
                : BigInteger.ONE.shiftLeft(bits() - 1).negate();
    }

    BigInteger highest() {
        return BigInteger.ONE.shiftLeft(isUnsigned() ? bits() : bits() - 1).subtract(BigInteger.ONE);
    }

    /** The most digits that a value has before the point. */
    int wholeDigits() {
        if (kind() == Kind.INTEGER) {
            return highest().toString().length();
        }
        return kind() == Kind.DECIMAL && size > 0 ? size - scale : Integer.MAX_VALUE;
    }

    private int bits() {
        return size == 0 ? Long.SIZE : size;
    }

    private boolean isUnsigned() {
        return column.declared().regionMatches(true, 0, "u", 0, 1);
    }

    @Override
    public String toString() {
        return column.declared();
    }
}
