package dev.keepone.core.flow;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.sql.ColumnType.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Optional;

/** The conversions that DataStage makes by itself, when a value meets a column of another type. */
final class Casts {
    private final Functions sql;
    private final Numbers numbers;
    private final Dates dates;

    Casts(Functions sql) {
        this.sql = sql;
        this.numbers = new Numbers(sql);
        this.dates = new Dates(sql);
    }

    Term to(Term value, FieldType target) {
        return to(value, target, Numbers.Rounding.TRUNC_ZERO);
    }

    Term to(Term value, FieldType target, Numbers.Rounding rounding) {
        FieldType type = value.type();
        if (type.equals(target)) {
            return value;
        }
        if (type.kind() == Kind.UNKNOWN) {
            return to(value.then(sql.text(value.sql()), FieldType.CELL), target, rounding);
        }
        if (target.isText()) {
            return cut(asText(value), target);
        }
        if (target.isNumber() && (type.isNumber() || type.isText())) {
            return numbers.convert(value, target, rounding);
        }
        if (type.kind() == target.kind()) {
            boolean losesFraction = type.scale() > target.scale();
            return value.then(losesFraction ? dates.withoutFraction(value) : value.sql(), target);
        }
        if (type.isUndeclared() && target.kind() == Kind.BINARY) {
            return value.then(sql.call("bytes", value.sql()), target);
        }
        if (type.isUndeclared()) {
            return to(parse(value, target, Optional.empty()), target);
        }
        if (type.kind() == Kind.TIMESTAMP && target.kind() == Kind.DATE) {
            return value.then(sql.call("dateOf", value.sql()), target);
        }
        if (type.kind() == Kind.TIMESTAMP && target.kind() == Kind.TIME) {
            return to(value.then(sql.cast(value.sql(), Dates.TIME), Dates.TIME), target);
        }
        throw new KeeponeException("There is no default conversion from " + type + " to " + target
                + ". Name one, such as date_from_string.");
    }

    /** Reads a date, a time or a timestamp. */
    Term parse(Term text, FieldType type, Optional<String> format) {
        DateFormat parsed = format.map(written -> DateFormat.parse(written, type.kind()))
                .orElseGet(() -> DateFormat.standard(type.kind(), FieldType.MICROSECONDS));
        FieldType precise = type.kind() == Kind.TIME ? Dates.TIME : Dates.TIMESTAMP;
        Term written = text;
        if (format.isEmpty() && type.kind() == Kind.TIMESTAMP && text.type().isUndeclared()) {
            written = text.then("REPLACE(" + text.sql() + ", 'T', ' ')", text.type());
        }
        return DateReader.read(sql, written, parsed, type.kind() == Kind.DATE ? Dates.DATE : precise);
    }

    private Term asText(Term value) {
        FieldType type = value.type();
        if (type.isText()) {
            return value;
        }
        if (type.kind() == Kind.DECIMAL && type.size() > 0) {
            return numbers.paddedText(value);
        }
        return isTemporal(type) ? dates.format(value, DateFormat.standard(type.kind(), 0)) : numbers.plainText(value);
    }

    static boolean isTemporal(FieldType type) {
        return type.kind() == Kind.DATE || type.kind() == Kind.TIME || type.kind() == Kind.TIMESTAMP;
    }

    private Term cut(Term text, FieldType target) {
        return text.then(
                cuts(text.type(), target) ? sql.call("substring", text.sql(), 1, target.size()) : text.sql(), target);
    }

    static boolean cuts(FieldType text, FieldType target) {
        return target.isText() && target.size() > 0 && (text.size() == 0 || text.size() > target.size());
    }

    /** A literal of the type, from its text in a specification. */
    String literal(String written, FieldType type) {
        try {
            return switch (type.kind()) {
                case INTEGER, DECIMAL, FLOAT -> number(new BigDecimal(written.strip()), type);
                case DATE -> dates.literal(LocalDate.parse(written.strip()), type);
                case TIME -> {
                    LocalTime.parse(written.strip());
                    yield dates.literal(written.strip(), type);
                }
                case TIMESTAMP -> {
                    LocalDateTime.parse(written.strip().replace(' ', 'T'));
                    yield dates.literal(written.strip(), type);
                }
                case TEXT, BOOLEAN, BINARY, SCALAR, NESTED, OPAQUE, UNKNOWN ->
                    sql.literal(
                            type.size() > 0 && written.length() > type.size()
                                    ? written.substring(0, type.size())
                                    : written);
            };
        } catch (NumberFormatException | ArithmeticException | DateTimeException e) {
            throw new KeeponeException(quote(written) + " is no value of the type " + type + ".", e);
        }
    }

    private static String number(BigDecimal number, FieldType type) {
        if (Math.abs((long) number.scale()) > 300) {
            throw new ArithmeticException();
        }
        if (type.wholeDigits() == Integer.MAX_VALUE) {
            return number.toPlainString();
        }
        BigDecimal cut = number.setScale(type.scale(), RoundingMode.DOWN);
        BigInteger whole = cut.toBigInteger();
        boolean fits = type.kind() == Kind.INTEGER
                ? whole.compareTo(type.lowest()) >= 0 && whole.compareTo(type.highest()) <= 0
                : whole.abs().compareTo(BigInteger.TEN.pow(type.wholeDigits())) < 0;
        if (!fits) {
            throw new ArithmeticException();
        }
        return cut.toPlainString();
    }
}
