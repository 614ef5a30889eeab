package dev.keepone.jdbc.work;

import static dev.keepone.core.Wording.number;
import static dev.keepone.core.Wording.printable;
import static dev.keepone.core.Wording.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.RuleTerms;
import dev.keepone.jdbc.Batch;
import dev.keepone.jdbc.engine.Engine;
import dev.keepone.jdbc.engine.SqlFailure;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Inserts rows of text, a few hundred to a statement. It refuses text that a database would read by a guess. */
final class TextLoader {
    private static final int MOST_ROWS = 500;
    private static final int MOST_PARAMETERS = 30_000;
    private static final int MOST_CHARACTERS = 1 << 20;
    private static final Pattern WHOLE_NUMBER = Pattern.compile("\\s*([-+]?\\d+)(?:\\.0*)?\\s*");
    private static final Pattern DAY = Pattern.compile("\\s*\\d{4}-\\d\\d-\\d\\d\\s*|-?infinity");
    private static final Pattern TIME = Pattern.compile(
            "\\s*(\\d{4}-\\d\\d-\\d\\d(?:[T ]\\d\\d?:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?)?) ?(Z|[-+]\\d\\d(?::?\\d\\d)*)?\\s*");
    private static final Pattern BYTES = Pattern.compile("\\\\x\\p{XDigit}*");

    private final Engine engine;
    private final String table;
    private final List<Column> columns;
    private final List<Integer> sources;
    private final Precision precision;
    private final List<@Nullable Object> pending = new ArrayList<>();
    private long loaded;
    private long characters;

    /** Takes a table of these columns and then a row number, the place of each in a row of text, and the rule. */
    TextLoader(Engine engine, String table, List<Column> columns, List<Integer> sources, RuleTerms terms) {
        this.precision = new Precision(terms);
        this.engine = engine;
        this.table = table;
        this.columns = columns;
        this.sources = sources;
    }

    void load(Batch.Rows rows) {
        int full = Math.min(MOST_ROWS * columns.size(), MOST_PARAMETERS);
        rows.forEach(cells -> {
            for (int index = 0; index < columns.size(); index++) {
                String text = cells[sources.get(index)];
                pending.add(text == null ? null : value(columns.get(index), text));
                characters += text == null ? 0 : text.length();
            }
            if (pending.size() >= full || characters >= MOST_CHARACTERS) {
                flush(rows);
            }
        });
        flush(rows);
    }

    private Object value(Column column, String text) {
        if (engine.holdsBytes(column)) {
            return BYTES.matcher(text).matches() && text.length() % 2 == 0
                    ? HexFormat.of().parseHex(text, 2, text.length())
                    : text.getBytes(UTF_8);
        }
        precision.requireHeld(column, text);
        String declared = column.type().declared();
        if (engine.dialect() == Dialect.MYSQL || engine.dialect() == Dialect.MARIADB) {
            // From text, a bit field would take the characters' codes, and an enum the member at that position.
            if (declared.startsWith("bit")) {
                return new BigDecimal(wholeNumber(column, text));
            }
            if ((declared.startsWith("enum(") || declared.startsWith("set("))
                    && WHOLE_NUMBER.matcher(text).matches()
                    && !declared.contains("'" + text + "'")) {
                return refuse(column, text, "one of its members");
            }
        }
        return switch (column.type().kind()) {
            case INTEGER -> wholeNumber(column, text);
            case DATE -> DAY.matcher(text).matches() ? text : refuse(column, text, "a date written as 2024-01-31");
            case TIMESTAMP -> time(column, text);
            case TEXT, BINARY, DECIMAL, FLOAT, BOOLEAN, TIME, SCALAR, NESTED, OPAQUE, UNKNOWN -> text;
        };
    }

    /** Some engines would round a fraction. MySQL and SQLite keep booleans as integers. */
    private static String wholeNumber(Column column, String text) {
        if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
            return text.equalsIgnoreCase("true") ? "1" : "0";
        }
        Matcher number = WHOLE_NUMBER.matcher(text);
        return number.matches() ? number.group(1) : refuse(column, text, "a whole number");
    }

    /** PostgreSQL would read 01/02/2024 by a setting, and drop an offset that the column cannot hold. */
    private static String time(Column column, String text) {
        Matcher time = TIME.matcher(text);
        if (!time.matches()) {
            return DAY.matcher(text).matches() ? text : refuse(column, text, "a time written as 2024-01-31 09:30:00");
        }
        String offset = time.group(2);
        if (offset == null || column.type().declared().toLowerCase(Locale.ROOT).contains("with time zone")) {
            return text;
        }
        return offset.matches("Z|[-+][0:]+") ? time.group(1) : refuse(column, text, "a time without an offset");
    }

    private static String refuse(Column column, String text, String wanted) {
        throw new KeeponeException("the column " + quote(column.name()) + " is "
                + printable(column.type().declared()) + " and takes " + wanted + ", not " + quote(text) + ".");
    }

    private void flush(Batch.Rows source) {
        if (pending.isEmpty()) {
            return;
        }
        long first = loaded + 1;
        List<String> rows = new ArrayList<>();
        while (rows.size() < pending.size() / columns.size()) {
            rows.add("(" + "?, ".repeat(columns.size()) + ++loaded + ")");
        }
        engine.session().callToEnd(connection -> {
            try (PreparedStatement insert =
                    connection.prepareStatement("INSERT INTO " + table + " VALUES " + String.join(", ", rows))) {
                for (int index = 0; index < pending.size(); index++) {
                    if (pending.get(index) instanceof byte[] bytes) {
                        insert.setBytes(index + 1, bytes);
                    } else if (pending.get(index) instanceof BigDecimal bits) {
                        insert.setBigDecimal(index + 1, bits);
                    } else {
                        engine.bindText(insert, index + 1, (String) pending.get(index));
                    }
                }
                return insert.executeUpdate();
            } catch (SQLException e) {
                throw new SQLException(
                        "among rows " + number(first) + " to " + number(loaded) + " of " + source.name() + ", "
                                + new SqlFailure(e).reason(),
                        e.getSQLState(),
                        e.getErrorCode(),
                        e);
            }
        });
        pending.clear();
        characters = 0;
    }
}
