package dev.keepone.formats.datastage;

import static java.util.stream.Collectors.joining;

import dev.keepone.conformance.servers.Server;
import dev.keepone.core.flow.Field;
import dev.keepone.core.flow.FieldType;
import dev.keepone.core.sql.Dialect;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Runs SQL on real engines, one database each for the whole test run. */
final class Engines {
    static final List<Dialect> BOTH = List.of(Dialect.DUCKDB, Dialect.POSTGRES);

    private static final Map<Dialect, Connection> OPEN = new EnumMap<>(Dialect.class);

    private Engines() {}

    /** A row is its values between bars, with "null" for a null. DuckDB stands in for ANSI. */
    static List<String> rows(Dialect dialect, String query) throws SQLException {
        if (!OPEN.containsKey(dialect)) {
            boolean embedded = dialect == Dialect.DUCKDB || dialect == Dialect.ANSI;
            OPEN.put(
                    dialect,
                    embedded
                            ? DriverManager.getConnection("jdbc:duckdb:")
                            : Server.shared(dialect).connect());
        }
        List<String> rows = new ArrayList<>();
        try (Statement statement = OPEN.get(dialect).createStatement();
                ResultSet result = statement.executeQuery(query)) {
            while (result.next()) {
                List<String> values = new ArrayList<>();
                while (values.size() < result.getMetaData().getColumnCount()) {
                    values.add(shown(result.getObject(values.size() + 1), result.getString(values.size() + 1)));
                }
                rows.add(String.join("|", values));
            }
        }
        return rows;
    }

    private static String shown(Object value, String text) {
        if (value instanceof Double || value instanceof Float) {
            return new BigDecimal(value.toString()).stripTrailingZeros().toPlainString();
        }
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        if (value instanceof LocalTime time) {
            return time.format(java.time.format.DateTimeFormatter.ISO_LOCAL_TIME);
        }
        return value instanceof java.sql.Timestamp ? text.replaceFirst("\\.0$", "") : String.valueOf(text);
    }

    /** What follows FROM for rows of the fields, each written as its values between bars. */
    static String table(Dialect dialect, List<Field> fields, List<String> rows) {
        List<String> selects = new ArrayList<>();
        for (String row : rows) {
            String[] values = row.split("\\|", -1);
            selects.add(IntStream.range(0, fields.size())
                    .mapToObj(
                            index -> "CAST(" + (values[index].equals("null") ? "NULL" : dialect.literal(values[index]))
                                    + " AS " + sqlType(fields.get(index).type()) + ") AS "
                                    + dialect.name(fields.get(index).name()))
                    .collect(joining(", ", "SELECT ", "")));
        }
        return "(" + String.join(" UNION ALL ", selects) + ") AS given";
    }

    private static String sqlType(FieldType type) {
        return switch (type.kind()) {
            case INTEGER -> type.size() == 64 ? "BIGINT" : "INTEGER";
            case DECIMAL -> "DECIMAL(" + type.size() + ", " + type.scale() + ")";
            case FLOAT -> "DOUBLE PRECISION";
            case BINARY -> "BYTEA";
            case DATE, TIME, TIMESTAMP -> type.kind().name();
            default -> "TEXT";
        };
    }

    /** Reads {@code a:int32 b:string}. All are nullable. */
    static List<Field> fields(String declared) {
        return Arrays.stream(declared.split(" "))
                .map(field -> field.split(":"))
                .map(parts -> new Field(parts[0], FieldType.parse(parts[1]), true))
                .toList();
    }
}
