package dev.keepone.spark;

import dev.keepone.core.sql.Dialect;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.catalyst.expressions.RowOrdering;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.UserDefinedType;
import org.apache.spark.sql.types.VariantType;

/**
 * Structs, arrays and maps, which compare part by part as they do without Spark. Spark by itself cannot compare a map,
 * follows collations, and puts a null part lowest.
 */
final class Nested {
    private Nested() {}

    static boolean is(DataType type) {
        return type instanceof StructType || type instanceof ArrayType || type instanceof MapType;
    }

    /** SQL around {@code {}} that Spark groups and sorts rightly, if the type is nested and has no strange part. */
    static Optional<String> comparable(DataType type) {
        if (!is(type) || !isPlain(type)) {
            return Optional.empty();
        }
        // The array only gives the cast a name, so that it runs once and not for each field.
        return Optional.of(
                "TRANSFORM(ARRAY(CAST({} AS " + numbered(type) + ")), v0 -> " + form(type, "v0", 1) + ")[0]");
    }

    /** Whether a cast, which pairs fields by position, would give each to the field of its name. */
    static boolean fieldsMatch(DataType from, DataType to) {
        if (from instanceof StructType one
                && to instanceof StructType other
                && !(one.size() == other.size()
                        && IntStream.range(0, one.size())
                                .allMatch(index -> one.apply(index)
                                        .name()
                                        .equalsIgnoreCase(other.apply(index).name())))) {
            return false;
        }
        List<DataType> own = parts(from);
        List<DataType> wanted = parts(to);
        return IntStream.range(0, Math.min(own.size(), wanted.size()))
                .allMatch(index -> fieldsMatch(own.get(index), wanted.get(index)));
    }

    /** The value with its maps' keys spelled as cells. Spark's JSON has a date key as a number, and bytes' address. */
    static Column withTextKeys(Column value, DataType type) {
        if (!hasOddKeys(type)) {
            return value;
        }
        if (type instanceof ArrayType array) {
            return functions.transform(value, item -> withTextKeys(item, array.elementType()));
        }
        if (type instanceof MapType map) {
            return functions.transform_values(
                    functions.transform_keys(value, (key, _) -> Sql.asText(key, map.keyType())),
                    (_, item) -> withTextKeys(item, map.valueType()));
        }
        Column struct = value;
        for (StructField field : ((StructType) type).fields()) {
            if (hasOddKeys(field.dataType())) {
                struct = struct.withField(
                        Dialect.SPARK.quoted(field.name()),
                        withTextKeys(value.getField(field.name()), field.dataType()));
            }
        }
        return struct;
    }

    private static boolean hasOddKeys(DataType type) {
        return (type instanceof MapType map && !(map.keyType() instanceof StringType))
                || parts(type).stream().anyMatch(Nested::hasOddKeys);
    }

    private static List<DataType> parts(DataType type) {
        return switch (type) {
            case StructType struct ->
                Stream.of(struct.fields()).map(StructField::dataType).toList();
            case MapType map -> List.of(map.keyType(), map.valueType());
            case ArrayType array -> List.of(array.elementType());
            default -> List.of();
        };
    }

    private static boolean isPlain(DataType type) {
        return is(type)
                ? parts(type).stream().allMatch(Nested::isPlain)
                : type instanceof VariantType || (!(type instanceof UserDefinedType) && RowOrdering.isOrderable(type));
    }

    /** The type with numbered fields, so that no user's name is in the SQL, and with text as bytes. */
    private static String numbered(DataType type) {
        List<DataType> parts = parts(type);
        return switch (type) {
            case StructType _ ->
                "STRUCT< " + each(parts, index -> "f" + index + ": " + numbered(parts.get(index))) + " >";
            case MapType _ -> "MAP<" + each(parts, index -> numbered(parts.get(index))) + " >";
            case ArrayType array -> "ARRAY<" + numbered(array.elementType()) + " >";
            // A setting can make plain TIMESTAMP a time without a zone.
            case TimestampType _ -> "TIMESTAMP_LTZ";
            case StringType _ -> "BINARY";
            default -> type.sql();
        };
    }

    private static String form(DataType type, String value, int depth) {
        List<DataType> parts = parts(type);
        String item = "v" + depth;
        return switch (type) {
            case StructType _ -> {
                String fields = each(parts, index -> part(parts.get(index), value + ".f" + index, depth));
                yield "IF(" + value + " IS NULL, NULL, STRUCT(" + fields + "))";
            }
            case ArrayType array ->
                "TRANSFORM(" + value + ", " + item + " -> STRUCT(" + part(array.elementType(), item, depth + 1) + "))";
            case MapType map ->
                "TRANSFORM(MAP_ENTRIES(" + value + "), " + item + " -> STRUCT("
                        + form(map.keyType(), item + ".key", depth + 1) + ", "
                        + part(map.valueType(), item + ".value", depth + 1) + "))";
            case VariantType _ -> "TO_JSON(" + value + ")";
            default -> value;
        };
    }

    /** Two fields, the first of which puts a null above every value. */
    private static String part(DataType type, String value, int depth) {
        return value + " IS NULL, " + form(type, value, depth);
    }

    private static String each(List<DataType> parts, IntFunction<String> sql) {
        return IntStream.range(0, parts.size()).mapToObj(sql).collect(Collectors.joining(", "));
    }
}
