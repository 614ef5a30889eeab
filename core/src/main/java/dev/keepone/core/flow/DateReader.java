package dev.keepone.core.flow;

import static java.util.stream.Collectors.joining;

import dev.keepone.core.sql.ColumnType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Writes the SQL that reads one text by one format. It gives null for text that is no real date or time. */
final class DateReader {
    private static final int VARIES = -1;

    private final Functions sql;
    private final Dates dates;
    private final String text;
    private final List<DateFormat.Part> parts;
    private final List<String> inRange = new ArrayList<>();
    private String year = "1";
    private String month = "1";
    private String day = "1";
    private boolean isDayOfYear;
    private String hours = "0";
    private String afternoon = "";
    private String minutes = "0";
    private String microseconds = "0";

    private DateReader(Functions sql, String text, DateFormat format) {
        this.sql = sql;
        this.dates = new Dates(sql);
        this.text = text;
        this.parts = format.parts();
    }

    static Term read(Functions sql, Term text, DateFormat format, FieldType type) {
        FieldType result = format.hasFraction() || type.kind() == Kind.DATE
                ? type
                : FieldType.parse(type.kind() == Kind.TIME ? "time" : "timestamp");
        return Term.fallible(new DateReader(sql, text.sql(), format).value(type), result);
    }

    private String value(FieldType type) {
        for (int index = 0; index < parts.size(); index++) {
            take(index);
        }
        String date = dates.literal(Dates.EPOCH, Dates.DATE);
        String isReal = "";
        if (type.kind() != Kind.TIME) {
            date = sql.call("addDays", sql.call("makeDate", year, month, 1), "(" + day + " - 1)");
            isReal = isDayOfYear ? dates.part(date, "YEAR") + " = " + year : dates.part(date, "DAY") + " = " + day;
        }
        String value = type.kind() == Kind.DATE
                ? date
                : dates.at(date, dates.sinceMidnight("(" + hours + afternoon + ")", minutes, microseconds), type);
        // Nested, because an engine may evaluate the sides of an AND in any order.
        value = isReal.isEmpty() ? value : Functions.when(isReal, value);
        value = inRange.isEmpty() ? value : Functions.when(String.join(" AND ", inRange), value);
        String pattern = parts.stream().map(DateReader::strictPattern).collect(joining());
        return sql.whenMatches(text, pattern + " *", value);
    }

    private void take(int index) {
        DateFormat.Part part = parts.get(index);
        switch (part.tag()) {
            case "yyyy" -> year = number(index, 1, 9999);
            case "yy" -> {
                String after = "(" + sql.integer(piece(index)) + " + " + (100 - part.number() % 100) + ")";
                year = "(" + part.number() + " + " + sql.call("mod", after, 100) + ")";
            }
            case "m", "mm" -> month = number(index, 1, 12);
            case "mmm", "mmmm" -> month = monthNumber(piece(index), part.tag());
            case "d", "dd", "ddd" -> {
                day = sql.integer(piece(index));
                isDayOfYear = part.tag().equals("ddd");
            }
            case "h", "hh" -> hours = number(index, 0, 23);
            case "H", "HH" -> hours = sql.call("mod", number(index, 1, 12), 12);
            case "aa" -> afternoon = " + CASE WHEN LOWER(" + piece(index) + ") = 'pm' THEN 12 ELSE 0 END";
            case "n", "nn" -> minutes = number(index, 0, 59);
            case "s", "ss" -> {
                String seconds = sql.cast(piece(index), FieldType.decimal(8, FieldType.MICROSECONDS));
                inRange.add(seconds + " < 60");
                microseconds = sql.integer(seconds + " * 1000000");
            }
            case "SSS" -> microseconds += " + " + sql.integer(piece(index)) + " * 1000";
            case "SSSSSS" -> microseconds += " + " + sql.integer(piece(index));
            default -> {}
        }
    }

    private String number(int index, int lowest, int highest) {
        String number = sql.integer(piece(index));
        inRange.add(number + " BETWEEN " + lowest + " AND " + highest);
        return number;
    }

    private static String monthNumber(String name, String tag) {
        StringBuilder cases = new StringBuilder("CASE LOWER(" + name + ")");
        for (int index = 0; index < Dates.MONTHS.size(); index++) {
            String spelled = Dates.spelled(Dates.MONTHS.get(index), tag).toLowerCase(Locale.ROOT);
            cases.append(" WHEN '" + spelled + "' THEN " + (index + 1));
        }
        return cases + " END";
    }

    /** The text that a part stands for: by position if that is fixed, else by pattern. */
    private String piece(int index) {
        int start = 1;
        for (int before = 0; before < index && start != VARIES; before++) {
            int width = width(parts.get(before));
            start = width == VARIES ? VARIES : start + width;
        }
        int width = width(parts.get(index));
        if (start != VARIES && (width != VARIES || index == parts.size() - 1)) {
            String piece = sql.call("substring", text, start, width == VARIES ? 20 : width);
            return width == VARIES ? "TRIM(" + piece + ")" : piece;
        }
        StringBuilder pattern = new StringBuilder("^");
        for (int other = 0; other < parts.size(); other++) {
            pattern.append(other == index ? "(" + pattern(parts.get(other)) + ")" : pattern(parts.get(other)));
        }
        return sql.call("group", text, sql.literal(pattern + " *$"));
    }

    private static int width(DateFormat.Part part) {
        return switch (part.tag()) {
            case "" -> 1;
            case "m", "d", "h", "H", "n", "s", "mmmm", "eeee" -> VARIES;
            case "ss" -> part.number() == 0 ? 2 : VARIES;
            default -> part.tag().length();
        };
    }

    private static String strictPattern(DateFormat.Part part) {
        boolean hasFraction = part.tag().equals("ss") && part.number() > 0;
        return hasFraction ? "[0-9]{2}([.][0-9]{1," + part.number() + "})?" : pattern(part);
    }

    /** Has no group of its own. */
    private static String pattern(DateFormat.Part part) {
        return switch (part.tag()) {
            case "" -> part.text().matches("[\\\\\\[\\]^]") ? "\\" + part.text() : escaped(part.text());
            case "mmm", "eee" -> "[A-Za-z]{3}";
            case "mmmm", "eeee" -> "[A-Za-z]{3,9}";
            case "aa" -> "[AaPp][Mm]";
            case "m", "d", "h", "H", "n", "s" -> "[0-9]{1,2}";
            default -> width(part) == VARIES ? "[0-9]{2}[.0-9]*" : "[0-9]{" + width(part) + "}";
        };
    }

    private static String escaped(String character) {
        return ".*+?(){}|$".contains(character) ? "[" + character + "]" : character;
    }
}
