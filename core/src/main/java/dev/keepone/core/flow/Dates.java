package dev.keepone.core.flow;

import dev.keepone.core.sql.ColumnType.Kind;
import dev.keepone.core.sql.Dialect;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** The parts of dates and times, and their text. No engine's own format tags agree with DataStage's, so none is used. */
final class Dates {
    static final FieldType DATE = FieldType.parse("date");
    static final FieldType TIME = FieldType.parse("time[microseconds]");
    static final FieldType TIMESTAMP = FieldType.parse("timestamp[microseconds]");
    static final List<String> MONTHS = List.of(
            "January February March April May June July August September October November December".split(" ", -1));
    static final List<String> WEEKDAYS =
            List.of("Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ", -1));
    static final LocalDate EPOCH = LocalDate.of(1970, 1, 1);

    private static final LocalDate A_SUNDAY = LocalDate.of(1970, 1, 4);
    private static final LocalDate FIRST_DAY = LocalDate.of(1, 1, 1);
    private static final LocalDate LAST_DAY = LocalDate.of(9999, 12, 31);

    private final Functions sql;

    Dates(Functions sql) {
        this.sql = sql;
    }

    String literal(Object iso, FieldType type) {
        return sql.call("literal", sql.literal(iso.toString()), sql.typeName(type));
    }

    String part(String value, String unit) {
        return sql.call("extract", value, unit);
    }

    String daysSince(String date, LocalDate origin) {
        return sql.call("daysSince", date, literal(origin, DATE));
    }

    /** The date whose number is given, where the origin's is {@code originNumber}. */
    Term fromDayNumber(Term number, LocalDate origin, long originNumber) {
        long shift = originNumber - origin.toEpochDay();
        String inRange = number.sql() + " BETWEEN " + (FIRST_DAY.toEpochDay() + shift) + " AND "
                + (LAST_DAY.toEpochDay() + shift);
        String days = sql.integer(number.sql() + (originNumber == 0 ? "" : " - " + originNumber));
        return Term.fallible(Functions.when(inRange, sql.call("addDays", literal(origin, DATE), days)), DATE);
    }

    String dayOfYear(String date) {
        return "(" + sql.call("daysSince", date, sql.call("makeDate", part(date, "YEAR"), 1, 1)) + " + 1)";
    }

    /** The days since the last weekday with the given place in {@link #WEEKDAYS}. */
    String weekday(String date, int origin) {
        String remainder = sql.call("mod", daysSince(date, A_SUNDAY.plusDays(origin)), 7);
        return sql.call("mod", "(" + remainder + " + 7)", 7);
    }

    String wholeSeconds(String time) {
        return sql.integer("FLOOR(" + sql.call("microseconds", time) + " / 1000000.0)");
    }

    String fraction(String time) {
        return sql.call("mod", sql.call("microseconds", time), 1_000_000);
    }

    /** Microseconds since midnight. */
    String sinceMidnight(String hours, String minutes, String microseconds) {
        return "(" + sql.cast(hours + " * 60 + " + minutes, FieldType.INT64) + " * 60000000 + " + microseconds + ")";
    }

    String sinceMidnight(String time) {
        return sinceMidnight(part(time, "HOUR"), part(time, "MINUTE"), sql.call("microseconds", time));
    }

    /** A timestamp on the date or, if that is the type, a time. */
    String at(String date, String sinceMidnight, FieldType type) {
        String timestamp = sql.call("atTime", date, sinceMidnight);
        return type.kind() == Kind.TIME ? sql.cast(timestamp, TIME) : timestamp;
    }

    String withoutFraction(Term value) {
        String date = value.type().kind() == Kind.TIME ? literal(EPOCH, DATE) : sql.call("dateOf", value.sql());
        return at(date, "(" + sinceMidnight(value.sql()) + " - " + fraction(value.sql()) + ")", value.type());
    }

    Term format(Term value, DateFormat format) {
        List<String> pieces = new ArrayList<>();
        for (DateFormat.Part part : format.parts()) {
            pieces.add(piece(value, part));
        }
        String text = sql.concat(pieces);
        // Oracle joins a null as if it were empty.
        boolean keepsNull = sql.dialect() != Dialect.ORACLE;
        return value.then(keepsNull ? text : Functions.when(value.sql() + " IS NOT NULL", text), FieldType.STRING);
    }

    private String piece(Term term, DateFormat.Part part) {
        String value = term.sql();
        String tag = part.tag();
        return switch (tag) {
            case "yyyy" -> digits(part(value, "YEAR"), 4);
            case "yy" -> digits(sql.call("mod", part(value, "YEAR"), 100), 2);
            case "m", "mm" -> digits(part(value, "MONTH"), tag.length());
            case "mmm", "mmmm" -> named(part(value, "MONTH"), 1, MONTHS, tag);
            case "d", "dd" -> digits(part(value, "DAY"), tag.length());
            case "ddd" -> digits(dayOfYear(dateOf(term)), 3);
            case "e", "E" -> digits(weekday(dateOf(term), tag.equals("e") ? 0 : 1) + " + 1", 1);
            case "eee", "eeee" -> named(weekday(dateOf(term), 0), 0, WEEKDAYS, tag);
            case "h", "hh" -> digits(part(value, "HOUR"), tag.length());
            case "H", "HH" -> digits(sql.call("mod", "(" + part(value, "HOUR") + " + 11)", 12) + " + 1", tag.length());
            case "aa" ->
                "CASE WHEN " + part(value, "HOUR") + " < 12 THEN 'AM' WHEN " + value + " IS NOT NULL THEN 'PM' END";
            case "n", "nn" -> digits(part(value, "MINUTE"), tag.length());
            case "s", "ss" -> {
                String seconds = digits(wholeSeconds(value), tag.length());
                yield part.number() == 0
                        ? seconds
                        : sql.concat(List.of(seconds, "'.'", fractionDigits(value, part.number())));
            }
            case "SSS", "SSSSSS" -> fractionDigits(value, tag.length());
            default -> sql.literal(part.text());
        };
    }

    private String dateOf(Term value) {
        return value.type().kind() == Kind.DATE ? value.sql() : sql.call("dateOf", value.sql());
    }

    private String fractionDigits(String time, int count) {
        return sql.call("substring", digits(fraction(time), FieldType.MICROSECONDS), 1, count);
    }

    private String digits(String number, int width) {
        return width == 1 ? sql.text(number) : sql.call("zeroPad", sql.text(number), width);
    }

    private static String named(String number, int first, List<String> names, String tag) {
        StringBuilder cases = new StringBuilder("CASE " + number);
        for (int index = 0; index < names.size(); index++) {
            cases.append(" WHEN " + (first + index) + " THEN '" + spelled(names.get(index), tag) + "'");
        }
        return cases + " END";
    }

    /** A tag of three letters stands for a name's first three. */
    static String spelled(String name, String tag) {
        return tag.length() == 3 ? name.substring(0, 3) : name;
    }
}
