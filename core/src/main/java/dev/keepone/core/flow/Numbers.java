package dev.keepone.core.flow;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.sql.ColumnType.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;

/** Conversions to and from numbers. SQL's casts round, where DataStage's truncate. */
final class Numbers {
    /** Enough for every digit that a double has, unless it is too large to have any after the point. */
    private static final FieldType FLOAT_DIGITS = FieldType.decimal(FieldType.MOST_DIGITS, 20);

    private static final String FLOAT_TEXT = " *[+-]?([0-9]{1,200}([.][0-9]*)?|[.][0-9]+)([eE][+-]?0?[0-9]{1,2})? *";

    private final Functions sql;

    /** What becomes of the digits that a type has no room for. */
    enum Rounding {
        TRUNC_ZERO,
        ROUND_INF,
        CEIL,
        FLOOR
    }

    Numbers(Functions sql) {
        this.sql = sql;
    }

    /** From text or any number to the given numeric type. */
    Term convert(Term value, FieldType target, Rounding rounding) {
        if (target.kind() == Kind.FLOAT) {
            return toFloat(value, target);
        }
        if (target.wholeDigits() > FieldType.MOST_DIGITS
                || (target.size() > FieldType.MOST_DIGITS && target.kind() == Kind.DECIMAL)) {
            throw new KeeponeException("The type " + target + " needs a stated precision of at most 38 digits.");
        }
        if (value.type().isText()) {
            return fit(parse(value, target, rounding), target, rounding);
        }
        return value.type().kind() == Kind.FLOAT ? fromFloat(value, target, rounding) : fit(value, target, rounding);
    }

    /** As {@link #convert}, but text with a fraction is no integer. */
    Term parseInteger(Term text, FieldType target) {
        FieldType wide = target.wholeDigits() < FieldType.INT64.wholeDigits()
                ? FieldType.INT64
                : FieldType.decimal(target.wholeDigits(), 0);
        String number = fit(text.then(sql.cast(text.sql(), wide), wide), target, Rounding.TRUNC_ZERO)
                .sql();
        return Term.fallible(
                sql.whenMatches(text.sql(), " *[+-]?" + whole(target.wholeDigits()) + " *", number), target);
    }

    private Term toFloat(Term value, FieldType target) {
        Term number = value;
        if (value.type().isText()) {
            String parsed = sql.call("parseFloat", value.sql(), sql.typeName(FieldType.DFLOAT));
            number = Term.fallible(sql.whenMatches(value.sql(), FLOAT_TEXT, parsed), FieldType.DFLOAT);
        }
        boolean isFloat = number.type().kind() == Kind.FLOAT;
        if (isFloat && sql.typeName(number.type()).equals(sql.typeName(target))) {
            return number.then(number.sql(), target);
        }
        String cast = sql.cast(number.sql(), target);
        return isFloat && target.size() == Float.SIZE
                ? Term.fallible(Functions.when("ABS(" + number.sql() + ") <= 3.4028234E38", cast), target)
                : number.then(cast, target);
    }

    /** Cuts the text before casting it, because the cast would round. */
    private Term parse(Term text, FieldType target, Rounding rounding) {
        int wanted = switch (rounding) {
            case TRUNC_ZERO -> Math.max(target.scale(), 1);
            case ROUND_INF -> target.scale() + 1;
            case CEIL, FLOOR -> FieldType.MOST_DIGITS - target.wholeDigits() - 1;
        };
        int room = FieldType.MOST_DIGITS - target.wholeDigits();
        int scale = Math.max(target.scale(), Math.min(wanted, room));
        if (!sql.has("matches")) {
            FieldType wide = FieldType.decimal(FieldType.MOST_DIGITS, Math.max(scale, room - 1));
            return text.then(sql.cast(text.sql(), wide), wide);
        }
        FieldType type = FieldType.decimal(target.wholeDigits() + scale, scale);
        String cut = sql.call("match", text.sql(), sql.literal("[+-]?[0-9]*[.][0-9]{0," + scale + "}|[+-]?[0-9]+"));
        String pattern = " *[+-]?(" + whole(target.wholeDigits()) + "([.][0-9]*)?|[.][0-9]+) *";
        return Term.fallible(sql.whenMatches(text.sql(), pattern, sql.cast(cut, type)), type);
    }

    private static String whole(int digits) {
        return digits == 0 ? "0+" : "0*[0-9]{1," + digits + "}";
    }

    private Term fromFloat(Term value, FieldType target, Rounding rounding) {
        int exactDigits = FLOAT_DIGITS.wholeDigits() - 1;
        String digits = sql.call("floatAsDecimal", value.sql(), sql.typeName(FLOAT_DIGITS));
        String small = fit(
                        value.then(digits, FLOAT_DIGITS), target, rounding, Math.min(exactDigits, target.wholeDigits()))
                .sql();
        String cases = "CASE WHEN ABS(" + value.sql() + ") < 1E" + Math.min(exactDigits, target.wholeDigits())
                + " THEN " + small;
        if (target.wholeDigits() > exactDigits) {
            FieldType whole = FieldType.decimal(target.wholeDigits(), 0);
            Term large = value.then(sql.call("floatAsDecimal", value.sql(), sql.typeName(whole)), whole);
            cases += " WHEN ABS(" + value.sql() + ") < 1E" + target.wholeDigits() + " THEN "
                    + fit(large, target, rounding).sql();
        }
        return Term.fallible(cases + " END", target);
    }

    private Term fit(Term value, FieldType target, Rounding rounding) {
        return fit(value, target, rounding, value.type().wholeDigits());
    }

    /** From an integer or a decimal that has no more than so many digits before the point. */
    private Term fit(Term value, FieldType target, Rounding rounding, int wholeDigits) {
        FieldType type = value.type();
        boolean loses = type.kind() == Kind.DECIMAL && (type.size() == 0 || type.scale() > target.scale());
        boolean carries = loses && rounding != Rounding.TRUNC_ZERO;
        String rounded = loses ? round(value.sql(), target.scale(), rounding) : value.sql();
        boolean fits;
        String inRange;
        if (target.kind() == Kind.INTEGER) {
            fits = type.kind() == Kind.INTEGER
                    ? type.lowest().compareTo(target.lowest()) >= 0
                            && type.highest().compareTo(target.highest()) <= 0
                    : wholeDigits < target.wholeDigits() && target.lowest().signum() < 0;
            inRange = rounded + " BETWEEN " + target.lowest() + " AND " + target.highest();
        } else {
            fits = carries ? wholeDigits < target.wholeDigits() : wholeDigits <= target.wholeDigits();
            inRange = "ABS(" + rounded + ") < " + BigInteger.TEN.pow(target.wholeDigits());
        }
        boolean same =
                !loses && type.kind() == target.kind() && sql.typeName(type).equals(sql.typeName(target));
        String cast = same ? rounded : sql.cast(rounded, target);
        return fits ? value.then(cast, target) : Term.fallible(Functions.when(inRange, cast), target);
    }

    private String round(String value, int scale, Rounding rounding) {
        String unit = unit(scale);
        String cut = sql.call("truncate", value, scale, unit);
        return switch (rounding) {
            case TRUNC_ZERO -> cut;
            case ROUND_INF -> "ROUND(" + value + ", " + scale + ")";
            case CEIL -> "(" + cut + " + CASE WHEN " + value + " > " + cut + " THEN " + unit + " ELSE 0 END)";
            case FLOOR -> "(" + cut + " - CASE WHEN " + value + " < " + cut + " THEN " + unit + " ELSE 0 END)";
        };
    }

    /** What the last of so many digits after the point is worth. */
    static String unit(int scale) {
        return BigDecimal.ONE.movePointLeft(scale).toPlainString();
    }

    /** As people write numbers. */
    Term plainText(Term number) {
        String text = number.type().kind() == Kind.FLOAT
                ? sql.call("floatText", number.sql(), sql.typeName(FieldType.STRING))
                : sql.text(number.sql());
        return number.then(text, FieldType.STRING);
    }

    /** As DataStage writes a decimal: a blank or a minus, and every digit of its precision. */
    Term paddedText(Term decimal) {
        FieldType type = decimal.type();
        String sign = "CASE WHEN " + decimal.sql() + " < 0 THEN '-' WHEN " + decimal.sql() + " >= 0 THEN ' ' END";
        String digits = sql.call("zeroPad", sql.call("trimStart", digits(decimal), "'0'"), type.size() + 1);
        return decimal.then(sql.concat(List.of(sign, digits)), FieldType.STRING);
    }

    /** Without leading or trailing zeros, but for one before the point. */
    Term shortText(Term decimal) {
        String sign = "CASE WHEN " + decimal.sql() + " <= -1 THEN '-' WHEN " + decimal.sql() + " < 0 THEN '-0' WHEN "
                + decimal.sql() + " < 1 THEN '0' WHEN " + decimal.sql() + " >= 1 THEN '' END";
        String digits = sql.call("trimEnd", sql.call("trimStart", digits(decimal), "'0'"), "'0'");
        return decimal.then(sql.concat(List.of(sign, sql.call("trimEnd", digits, "'.'"))), FieldType.STRING);
    }

    /** Unsigned, and always with a point. */
    private String digits(Term decimal) {
        String text = sql.call("decimalText", "ABS(" + decimal.sql() + ")", sql.typeName(FieldType.STRING));
        return decimal.type().scale() == 0 ? sql.concat(List.of(text, "'.'")) : text;
    }
}
