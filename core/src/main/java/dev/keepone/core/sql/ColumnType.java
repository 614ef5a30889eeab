package dev.keepone.core.sql;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.OrderTerm;
import dev.keepone.core.Wording;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A column's type, as far as it decides how values compare.
 *
 * @param declared the type as its schema spells it; never written into SQL
 * @param collated whether it is text whose own collation may hold different strings equal
 * @param comparable SQL around {@code {}} that groups and sorts the values, from an engine that knows the type better
 *     than its dialect does
 */
public record ColumnType(Kind kind, String declared, boolean collated, Optional<String> comparable) {
    public static final ColumnType UNKNOWN = new ColumnType(Kind.UNKNOWN, "unknown", false);

    private static final Pattern FIRST_WORD = Pattern.compile("[a-z_0-9]*");
    private static final Pattern LENGTH = Pattern.compile("[(\\[](?:max=)?(\\d{1,9})");
    private static final int LONGEST_SHORT_TEXT = 255;

    public ColumnType(Kind kind, String declared, boolean collated) {
        this(kind, declared, collated, Optional.empty());
    }

    /** The families of types. */
    public enum Kind {
        TEXT,
        INTEGER,
        DECIMAL,
        FLOAT,
        BOOLEAN,
        DATE,
        TIME,
        TIMESTAMP,
        BINARY,
        /** Any other type that engines can group and sort, such as a UUID or an interval. */
        SCALAR,
        /** Arrays, structs, maps and JSON. */
        NESTED,
        /** XML, geometry and large objects, which many engines cannot compare. */
        OPAQUE,
        UNKNOWN
    }

    /** Reads a type name of any dialect, such as {@code string}, {@code NUMERIC(10, 2)} or {@code int[]}. */
    public static ColumnType parse(String declared) {
        String type = declared.strip().toLowerCase(Locale.ROOT);
        Matcher word = FIRST_WORD.matcher(type);
        Kind kind = type.endsWith("[]") || type.endsWith(" array")
                ? Kind.NESTED
                : kindOf(word.lookingAt() ? word.group() : "");
        boolean collated = type.contains(" collate ") || type.equals("citext");
        return new ColumnType(kind, declared, kind == Kind.TEXT && collated);
    }

    /** This type, marked as collated if it is text: for catalogs that do not tell a column's collation. */
    public ColumnType perhapsCollated() {
        return new ColumnType(kind, declared, kind == Kind.TEXT);
    }

    public ColumnType comparedAs(String template) {
        return new ColumnType(kind, declared, collated, Optional.of(template));
    }

    /** Throws if the term, on a column of this type in the named file or table, is one that refuses it. */
    public void requireSuits(OrderTerm term, String source) {
        boolean measures = switch (kind) {
            case INTEGER, DECIMAL, FLOAT, DATE, TIME, TIMESTAMP, SCALAR, UNKNOWN -> true;
            case TEXT, BOOLEAN, BINARY, NESTED, OPAQUE -> false;
        };
        if (!measures && !term.allowsText()) {
            throw new KeeponeException(source + ": the order column " + Wording.quote(term.column()) + " is of type "
                    + Wording.printable(declared) + ", and this rule takes the highest or lowest only of numbers,"
                    + " dates and times, not of text. Order by another column, or convert this one.");
        }
    }

    boolean isShort() {
        Matcher length = LENGTH.matcher(declared);
        return length.find() && Integer.parseInt(length.group(1)) <= LONGEST_SHORT_TEXT;
    }

    private static Kind kindOf(String word) {
        return switch (word) {
            case "string", "ustring", "str", "utf8", "text", "tinytext", "mediumtext", "longtext", "citext" ->
                Kind.TEXT;
            case "char", "character", "bpchar", "nchar", "national", "name" -> Kind.TEXT;
            case "varchar", "varchar2", "nvarchar", "nvarchar2" -> Kind.TEXT;
            case "int", "integer", "tinyint", "smallint", "mediumint", "bigint", "hugeint", "byteint" -> Kind.INTEGER;
            case "int2", "int4", "int8", "int16", "int32", "int64", "byte", "short", "long" -> Kind.INTEGER;
            case "uint8", "uint16", "uint32", "uint64", "serial", "smallserial", "bigserial" -> Kind.INTEGER;
            case "utinyint", "usmallint", "uinteger", "ubigint", "uhugeint" -> Kind.INTEGER;
            case "number", "numeric", "decimal", "dec", "bignumeric", "money", "smallmoney" -> Kind.DECIMAL;
            case "float", "float4", "float8", "float32", "float64", "real", "double" -> Kind.FLOAT;
            case "sfloat", "dfloat", "binary_float", "binary_double" -> Kind.FLOAT;
            case "bool", "boolean" -> Kind.BOOLEAN;
            case "date" -> Kind.DATE;
            case "time", "timetz", "time_ns" -> Kind.TIME;
            case "timestamp", "timestamptz", "datetime", "datetime2", "smalldatetime", "datetimeoffset" ->
                Kind.TIMESTAMP;
            case "timestamp_ntz", "timestamp_ltz", "timestamp_tz", "timestamp_s", "timestamp_ms", "timestamp_ns" ->
                Kind.TIMESTAMP;
            case "binary", "varbinary", "bytea", "bytes", "raw", "blob", "tinyblob", "mediumblob", "longblob" ->
                Kind.BINARY;
            case "uuid", "uniqueidentifier", "interval", "bit", "varbit", "year", "inet", "cidr", "enum" -> Kind.SCALAR;
            case "array", "list", "struct", "row", "record", "map", "object", "union" -> Kind.NESTED;
            case "json", "jsonb", "variant", "super" -> Kind.NESTED;
            case "xml", "xmltype", "clob", "nclob", "ntext", "image", "hllsketch", "geometry", "geography" ->
                Kind.OPAQUE;
            case "point", "line", "lseg", "box", "path", "polygon", "circle" -> Kind.OPAQUE;
            default -> Kind.UNKNOWN;
        };
    }
}
