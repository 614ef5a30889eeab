package dev.keepone.core.flow;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.sql.Dialect;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One dialect's column of the table in {@code functions.properties}. */
final class Functions {
    private static final String NONE = "-";
    private static final Pattern ARGUMENT = Pattern.compile("\\{(\\d)}");
    private static final Properties TABLE = load();

    private final Dialect dialect;

    Functions(Dialect dialect) {
        this.dialect = dialect;
    }

    private static Properties load() {
        try (InputStream in = Functions.class.getResourceAsStream("functions.properties")) {
            Properties table = new Properties();
            table.load(Objects.requireNonNull(in));
            return table;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Dialect dialect() {
        return dialect;
    }

    boolean has(String name) {
        return !template(name).equals(NONE);
    }

    String call(String name, Object... arguments) {
        if (!has(name)) {
            throw new KeeponeException("It has no exact equivalent in " + dialect.id()
                    + " SQL, which lacks an operation that it needs (" + name + "). Choose another --dialect, or do"
                    + " the conversion with keepone run.");
        }
        return ARGUMENT.matcher(template(name))
                .replaceAll(found -> Matcher.quoteReplacement(arguments[Integer.parseInt(found.group(1))].toString()));
    }

    private String template(String name) {
        Dialect relative = dialect == Dialect.DATABRICKS ? Dialect.SPARK : dialect;
        relative = dialect == Dialect.MARIADB ? Dialect.MYSQL : relative;
        String general = Objects.requireNonNull(TABLE.getProperty(name), name);
        return TABLE.getProperty(name + "." + dialect.id(), TABLE.getProperty(name + "." + relative.id(), general));
    }

    String literal(String text) {
        return dialect.literal(text);
    }

    String concat(List<String> parts) {
        return parts.stream()
                .reduce((left, right) -> call("concat", left, right))
                .orElse("''");
    }

    String cast(String value, FieldType type) {
        return "CAST(" + value + " AS " + typeName(type) + ")";
    }

    String integer(String value) {
        return "CAST(" + value + " AS " + call("integer") + ")";
    }

    String text(String value) {
        return cast(value, FieldType.STRING);
    }

    /** The value where the condition holds, else null. */
    static String when(String condition, String value) {
        return "CASE WHEN " + condition + " THEN " + value + " END";
    }

    /** The value where the text has the pattern, else null. Without patterns, bad text makes the value fail. */
    String whenMatches(String text, String pattern, String value) {
        return has("matches") ? when(call("matches", text, literal("^" + pattern + "$")), value) : value;
    }

    String typeName(FieldType type) {
        return switch (type.kind()) {
            case INTEGER -> integerName(type);
            case DECIMAL -> call("decimal", Math.min(type.size(), FieldType.MOST_DIGITS), type.scale());
            case FLOAT -> call(type.size() == Float.SIZE ? "sfloat" : "dfloat");
            case DATE -> call("date");
            case TIME -> call("time");
            case TIMESTAMP -> call("timestamp");
            case TEXT, BOOLEAN, BINARY, SCALAR, NESTED, OPAQUE, UNKNOWN -> call("text");
        };
    }

    private String integerName(FieldType type) {
        int bits = type.highest().bitLength();
        if (bits >= Long.SIZE) {
            return call("decimal", type.wholeDigits(), 0);
        }
        if (bits >= Integer.SIZE) {
            return call("bigint");
        }
        return call(bits >= Short.SIZE ? "integer" : "smallint");
    }
}
