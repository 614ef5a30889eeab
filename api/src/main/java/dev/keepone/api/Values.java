package dev.keepone.api;

import dev.keepone.core.Match;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes Java's values compare as a table's do, where their own {@code equals} and {@code compareTo} would not. */
final class Values {
    /** A whole double below this is exactly some long. */
    private static final double LONG_LIMIT = 0x1p63;

    private static final int LONG_DIGITS = 19;

    private Values() {}

    /** One form for each value, so that {@code equals} can tell whether two are the same. */
    static @Nullable Object canonical(@Nullable Object value) {
        if (value == null || value instanceof String || value instanceof Long || value instanceof Instant) {
            return value;
        }
        if (value instanceof Number number) {
            return canonicalNumber(number);
        }
        if (value instanceof Optional<?> optional) {
            return canonical(optional.orElse(null));
        }
        if (value instanceof OptionalInt optional) {
            return optional.isPresent() ? canonical(optional.getAsInt()) : null;
        }
        if (value instanceof OptionalLong optional) {
            return optional.isPresent() ? canonical(optional.getAsLong()) : null;
        }
        if (value instanceof OptionalDouble optional) {
            return optional.isPresent() ? canonical(optional.getAsDouble()) : null;
        }
        if (value instanceof OffsetDateTime time) {
            return time.toInstant();
        }
        if (value instanceof ZonedDateTime time) {
            return time.toInstant();
        }
        if (value.getClass().isArray()) {
            return IntStream.range(0, Array.getLength(value))
                    .mapToObj(index -> canonical(Array.get(value, index)))
                    .toList();
        }
        return value instanceof Character || value instanceof CharSequence ? value.toString() : value;
    }

    /** A long if it is whole and fits, else a double if that prints as the same number, else a decimal. */
    private static Object canonicalNumber(Number number) {
        if (number instanceof Integer || number instanceof Short || number instanceof Byte) {
            return number.longValue();
        }
        if (number instanceof Double || number instanceof Float) {
            double real = number.doubleValue();
            if (!Double.isFinite(real) || real != Math.rint(real)) {
                return real;
            }
            return real >= -LONG_LIMIT && real < LONG_LIMIT
                    ? (Object) (long) real
                    : canonicalDecimal(BigDecimal.valueOf(real));
        }
        if (number instanceof BigInteger whole) {
            return canonicalDecimal(new BigDecimal(whole));
        }
        return number instanceof BigDecimal decimal ? canonicalDecimal(decimal) : number;
    }

    private static Object canonicalDecimal(BigDecimal number) {
        BigDecimal decimal = number.stripTrailingZeros();
        if (decimal.scale() <= 0) {
            boolean fits = (long) decimal.precision() - decimal.scale() <= LONG_DIGITS
                    && decimal.toBigInteger().bitLength() < Long.SIZE;
            return fits ? (Object) decimal.longValue() : decimal;
        }
        double real = decimal.doubleValue();
        return Double.isFinite(real) && BigDecimal.valueOf(real).compareTo(decimal) == 0 ? (Object) real : decimal;
    }

    /** A key's text as the match sees it. */
    static @Nullable String matched(String text, Match match) {
        int from = 0;
        int to = text.length();
        while (match.trim() && from < to && text.charAt(from) == ' ') {
            from++;
        }
        while (match.trim() && from < to && text.charAt(to - 1) == ' ') {
            to--;
        }
        if (match.trim() && from == to) {
            return null;
        }
        if (!match.ignoreCase()) {
            return text.substring(from, to);
        }
        int[] lower = text.substring(from, to)
                .codePoints()
                .map(Character::toLowerCase)
                .toArray();
        return new String(lower, 0, lower.length);
    }

    /** Takes canonical values that are {@link Comparable}. NaN is above every number. */
    @SuppressWarnings("unchecked") // A value of another class throws ClassCastException, which the caller explains.
    static int compare(Object left, Object right) {
        if (left instanceof String one && right instanceof String other) {
            return byCodePoint(one, other);
        }
        if (left instanceof UUID && right instanceof UUID) {
            // Its own order is signed, and puts 8000... below 0000...
            return left.toString().compareTo(right.toString());
        }
        if (left instanceof Number one && right instanceof Number other && one.getClass() != other.getClass()) {
            boolean unbounded = isUnbounded(one) || isUnbounded(other);
            return unbounded
                    ? Double.compare(
                            isUnbounded(one) ? one.doubleValue() : 0, isUnbounded(other) ? other.doubleValue() : 0)
                    : new BigDecimal(one.toString()).compareTo(new BigDecimal(other.toString()));
        }
        return ((Comparable<Object>) left).compareTo(right);
    }

    private static int byCodePoint(String one, String other) {
        for (int at = 0; at < one.length() && at < other.length(); ) {
            int point = one.codePointAt(at);
            if (point != other.codePointAt(at)) {
                return point - other.codePointAt(at);
            }
            at += Character.charCount(point);
        }
        return one.length() - other.length();
    }

    private static boolean isUnbounded(Number number) {
        return number instanceof Double real && !Double.isFinite(real);
    }
}
