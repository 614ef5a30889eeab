package dev.keepone.core.flow;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.sql.ColumnType.Kind;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The named conversions of the Modify language, but for those that deal in nulls. */
final class Conversions {
    private static final FieldType INT8 = FieldType.parse("int8");
    private static final FieldType INT16 = FieldType.parse("int16");
    private static final FieldType INT32 = FieldType.parse("int32");
    private static final FieldType UINT32 = FieldType.parse("uint32");
    private static final FieldType RAW = FieldType.parse("raw");
    private static final int JULIAN_EPOCH = 2_440_588;
    private static final String SIMPLE = "(u?int(?:8|16|32|64)|[sd]float|decimal|string)";
    private static final Pattern BETWEEN_SIMPLE_TYPES = Pattern.compile(SIMPLE + "_from_" + SIMPLE);

    private final Functions sql;
    private final Casts casts;
    private final Numbers numbers;
    private final Dates dates;
    private final Modify.Call call;
    private final Term value;
    private final Optional<FieldType> target;

    private Conversions(Functions sql, Modify.Call call, Term value, Optional<FieldType> target) {
        this.sql = sql;
        this.casts = new Casts(sql);
        this.numbers = new Numbers(sql);
        this.dates = new Dates(sql);
        this.call = call;
        this.value = value;
        this.target = target;
    }

    static Term apply(Functions sql, Modify.Call call, Term value, Optional<FieldType> target) {
        return new Conversions(sql, call, value, target).result();
    }

    private Term result() {
        // SQL has one kind of text.
        String name = call.name().replace("ustring", "string").replace("u_substring", "substring");
        if (!call.arguments().isEmpty() && !name.equals("string") && !name.equals("substring")) {
            throw new KeeponeException(call.name() + " takes one column, and its settings in square brackets.");
        }
        return switch (name) {
            case "string" -> boundedText();
            case "string_from_decimal" -> decimalText();
            case "string_trim" -> trimmed();
            case "substring" -> substring();
            case "string_length" -> of(FieldType.STRING, INT32, text -> sql.call("length", text));
            case "uppercase_string" -> of(FieldType.STRING, FieldType.STRING, text -> sql.call("upper", text));
            case "lowercase_string" -> of(FieldType.STRING, FieldType.STRING, text -> sql.call("lower", text));
            case "raw_from_string" -> of(FieldType.STRING, RAW, text -> sql.call("bytes", text));
            case "raw_length" -> of(RAW, INT32, bytes -> sql.call("byteLength", bytes));
            case "lookup_string_from_int16", "lookup_string_from_uint32" ->
                of(FieldType.INT64, FieldType.STRING, number -> table().textOf(number, sql));
            case "lookup_int16_from_string" -> of(FieldType.STRING, INT16, text -> table().numberOf(text, sql));
            case "lookup_uint32_from_string" -> of(FieldType.STRING, UINT32, text -> table().numberOf(text, sql));
            case "scaled_decimal_from_int64" -> scaled();
            case "mantissa_from_decimal" -> mantissa();
            case "mantissa_from_dfloat" ->
                throw new KeeponeException("What mantissa_from_dfloat gives is not documented well enough to"
                        + " reproduce. Convert to a decimal, and use mantissa_from_decimal.");
            case "date_from_string" -> casts.parse(as(FieldType.STRING), Dates.DATE, format());
            case "time_from_string" -> parsedTime(Dates.TIME);
            case "timestamp_from_string" -> parsedTime(Dates.TIMESTAMP);
            case "string_from_date" -> formatted(Dates.DATE);
            case "string_from_time" -> formatted(Dates.TIME);
            case "string_from_timestamp" -> formatted(Dates.TIMESTAMP);
            case "date_from_timestamp" -> casts.to(as(Dates.TIMESTAMP), Dates.DATE);
            case "time_from_timestamp" -> casts.to(as(Dates.TIMESTAMP), Dates.TIME);
            case "timestamp_from_date" ->
                of(Dates.DATE, Dates.TIMESTAMP, date -> dates.at(date, timeSetting(), Dates.TIMESTAMP));
            case "timestamp_from_time" ->
                of(
                        Dates.TIME,
                        Dates.TIMESTAMP,
                        time -> dates.at(
                                dates.literal(dateSetting(), Dates.DATE), dates.sinceMidnight(time), Dates.TIMESTAMP));
            case "date_from_days_since" -> dates.fromDayNumber(as(FieldType.INT64), dateSetting(), 0);
            case "date_from_julian_day" -> dates.fromDayNumber(as(FieldType.INT64), Dates.EPOCH, JULIAN_EPOCH);
            case "days_since_from_date" -> of(Dates.DATE, INT32, date -> dates.daysSince(date, dateSetting()));
            case "julian_day_from_date" ->
                of(Dates.DATE, UINT32, date -> "(" + dates.daysSince(date, Dates.EPOCH) + " + " + JULIAN_EPOCH + ")");
            case "year_from_date" -> of(Dates.DATE, INT16, date -> dates.part(date, "YEAR"));
            case "month_from_date" -> of(Dates.DATE, INT8, date -> dates.part(date, "MONTH"));
            case "month_day_from_date" -> of(Dates.DATE, INT8, date -> dates.part(date, "DAY"));
            case "year_day_from_date" -> of(Dates.DATE, INT16, dates::dayOfYear);
            case "year_week_from_date" -> of(Dates.DATE, INT8, date -> sql.call("isoWeek", date));
            case "weekday_from_date" -> of(Dates.DATE, INT8, date -> dates.weekday(date, weekdaySetting()));
            case "hours_from_time" -> of(Dates.TIME, INT8, time -> dates.part(time, "HOUR"));
            case "minutes_from_time" -> of(Dates.TIME, INT8, time -> dates.part(time, "MINUTE"));
            case "microseconds_from_time" -> of(Dates.TIME, INT32, dates::fraction);
            case "seconds_from_time" ->
                of(Dates.TIME, FieldType.DFLOAT, time -> seconds(sql.call("microseconds", time)));
            case "midnight_seconds_from_time" ->
                of(Dates.TIME, FieldType.DFLOAT, time -> seconds(dates.sinceMidnight(time)));
            default -> betweenSimpleTypes(name);
        };
    }

    private Term of(FieldType takes, FieldType gives, UnaryOperator<String> function) {
        Term argument = as(takes);
        return argument.then(function.apply(argument.sql()), gives);
    }

    /** The value as the kind that the conversion takes. */
    private Term as(FieldType type) {
        return value.type().kind() == type.kind() ? value : casts.to(value, type);
    }

    private Term betweenSimpleTypes(String name) {
        Matcher types = BETWEEN_SIMPLE_TYPES.matcher(name);
        if (!types.matches()) {
            throw new KeeponeException("There is no conversion " + quote(call.name()) + ".");
        }
        FieldType named = FieldType.parse(types.group(1));
        Numbers.Rounding rounding = Numbers.Rounding.TRUNC_ZERO;
        for (String setting : lowerCaseSettings()) {
            rounding = switch (setting) {
                case "ceil", "floor", "round_inf", "trunc_zero" ->
                    Numbers.Rounding.valueOf(setting.toUpperCase(Locale.ROOT));
                case "fix_zero" -> rounding;
                default -> throw unknown(setting, "ceil, floor, round_inf, trunc_zero or fix_zero");
            };
        }
        if (named.isText() && value.type().isText()) {
            return value.then(value.sql(), value.type().isUndeclared() ? named : value.type());
        }
        boolean sizedByTarget = named.kind() == Kind.DECIMAL
                && target.filter(FieldType::isNumber).isPresent();
        return casts.to(value, sizedByTarget ? target.orElseThrow() : named, rounding);
    }

    private Term boundedText() {
        Term text = value.type().isText() ? value : numbers.plainText(value);
        if (call.arguments().isEmpty()) {
            return text.then(text.sql(), FieldType.STRING);
        }
        int length = count(call.arguments(), 0, 1);
        FieldType type = FieldType.parse("string[max=" + length + "]");
        return sql.has("boundedText") && length > 0
                ? value.then(sql.call("boundedText", value.sql(), length), type)
                : casts.to(text, type);
    }

    private Term decimalText() {
        List<String> settings = lowerCaseSettings();
        for (String setting : settings) {
            if (!setting.equals("fix_zero") && !setting.equals("suppress_zero")) {
                throw unknown(setting, "fix_zero or suppress_zero");
            }
        }
        return settings.contains("suppress_zero")
                ? numbers.shortText(hasDigits() ? value : casts.to(value, FieldType.decimal(FieldType.MOST_DIGITS, 18)))
                : numbers.paddedText(sizedDecimal());
    }

    private boolean hasDigits() {
        return value.type().kind() == Kind.DECIMAL && value.type().size() > 0;
    }

    private Term sizedDecimal() {
        if (value.type().kind() == Kind.INTEGER) {
            return casts.to(value, FieldType.decimal(value.type().wholeDigits(), 0));
        }
        if (!hasDigits()) {
            throw new KeeponeException(call.name() + " depends on the decimal's digits, which the type " + value.type()
                    + " does not state. Make it a decimal[P,S] first, or add [suppress_zero].");
        }
        return value;
    }

    private Term mantissa() {
        Term decimal = sizedDecimal();
        String size = "ABS(" + decimal.sql() + ")";
        String digits = "(" + size + " - FLOOR(" + size + ")) * "
                + BigInteger.TEN.pow(decimal.type().scale());
        return decimal.then(sql.cast(digits, FieldType.DFLOAT), FieldType.DFLOAT);
    }

    private Term scaled() {
        int scale = target.filter(type -> type.kind() == Kind.DECIMAL)
                .orElseThrow(() -> new KeeponeException(call.name() + " needs a target of the type decimal[P,S]."))
                .scale();
        int digits = FieldType.INT64.wholeDigits();
        return of(
                FieldType.INT64,
                FieldType.decimal(Math.max(digits, scale), scale),
                number -> "(" + sql.cast(number, FieldType.decimal(digits, 0)) + " * " + Numbers.unit(scale) + ")");
    }

    private Term trimmed() {
        List<String> settings = settings();
        String character = settings.isEmpty() ? "\0" : settings.get(0);
        String end = settings.size() > 1 ? settings.get(1).toLowerCase(Locale.ROOT) : "end";
        if (!end.equals("begin") && !end.equals("end")) {
            throw unknown(end, "begin or end");
        }
        boolean isNul = character.equals("\0") || character.isEmpty() || character.equalsIgnoreCase("null");
        if (!isNul && character.codePointCount(0, character.length()) != 1) {
            throw unknown(character, "one character to trim");
        }
        if (isNul && !sql.has("nul")) {
            return of(FieldType.STRING, FieldType.STRING, text -> text);
        }
        String trimmed = isNul ? sql.call("nul") : sql.literal(character);
        return of(
                FieldType.STRING,
                FieldType.STRING,
                text -> sql.call(end.equals("end") ? "trimEnd" : "trimStart", text, trimmed));
    }

    private Term substring() {
        List<String> bounds = call.arguments().isEmpty() ? settings() : call.arguments();
        int start = count(bounds, 0, 2);
        int length = count(bounds, 1, 2);
        return of(FieldType.STRING, FieldType.STRING, text -> sql.call("substring", text, start + 1, length));
    }

    private int count(List<String> numbers, int index, int wanted) {
        if (numbers.size() != wanted || !numbers.get(index).matches("[0-9]{1,9}")) {
            throw unknown(String.join(",", numbers), wanted == 1 ? "a length" : "a start, from 0, and a length");
        }
        return Integer.parseInt(numbers.get(index));
    }

    private LookupTable table() {
        return LookupTable.parse(String.join("", call.settings()));
    }

    private Term parsedTime(FieldType type) {
        Term parsed = casts.parse(as(FieldType.STRING), type, format());
        boolean wholeSeconds = target.isEmpty() && format().isEmpty();
        return wholeSeconds
                ? casts.to(parsed, FieldType.parse(type.kind() == Kind.TIME ? "time" : "timestamp"))
                : parsed;
    }

    private Term formatted(FieldType type) {
        return dates.format(
                as(type),
                format().map(format -> DateFormat.parse(format, type.kind()))
                        .orElseGet(() -> DateFormat.standard(type.kind(), 0)));
    }

    private String seconds(String microseconds) {
        return "(" + sql.cast(microseconds, FieldType.DFLOAT) + " / 1000000)";
    }

    /** All of the first brackets, which may hold commas. */
    private Optional<String> format() {
        return call.settings().stream()
                .findFirst()
                .map(text -> new Words(text, "the format").value(""))
                .filter(text -> !text.isEmpty());
    }

    private LocalDate dateSetting() {
        String date = format().orElse("");
        try {
            return LocalDate.parse(date);
        } catch (DateTimeException e) {
            throw unknown(date, "a date such as [2000-01-31]");
        }
    }

    private String timeSetting() {
        String time = format().orElse("00:00:00");
        try {
            return Long.toString(LocalTime.parse(time).toNanoOfDay() / 1000);
        } catch (DateTimeException e) {
            throw unknown(time, "a time such as [23:59:59]");
        }
    }

    private int weekdaySetting() {
        String day = format().orElse("Sunday");
        return IntStream.range(0, Dates.WEEKDAYS.size())
                .filter(index ->
                        day.length() >= 3 && Dates.WEEKDAYS.get(index).regionMatches(true, 0, day, 0, day.length()))
                .findFirst()
                .orElseThrow(() -> unknown(day, "a day such as [Mon]"));
    }

    private List<String> settings() {
        List<String> settings = new ArrayList<>();
        for (String brackets : call.settings()) {
            Words words = new Words(brackets, "the settings of " + call.name());
            while (!words.atEnd()) {
                settings.add(words.value(","));
                if (!words.atEnd()) {
                    words.expect(',');
                }
            }
        }
        return settings;
    }

    private List<String> lowerCaseSettings() {
        return settings().stream()
                .map(setting -> setting.toLowerCase(Locale.ROOT))
                .toList();
    }

    private KeeponeException unknown(String setting, String wanted) {
        return new KeeponeException(call.name() + " takes " + wanted + ", not " + quote(setting) + ".");
    }
}
