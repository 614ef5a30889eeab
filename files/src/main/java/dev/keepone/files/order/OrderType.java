package dev.keepone.files.order;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.KeeponeException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the user has said that an order column holds. */
public final class OrderType {
    /** Nothing said: the values decide. */
    static final OrderType INFERRED = new OrderType("", Readings.TYPES, null);

    /** Nothing said, but the rule refuses text. */
    static final OrderType NOT_TEXT = new OrderType("", Readings.TYPES & ~Readings.TEXT, null);

    private final String text;
    private final int types;
    private final @Nullable DatePattern pattern;

    private OrderType(String text, int types, @Nullable DatePattern pattern) {
        this.text = text;
        this.types = types;
        this.pattern = pattern;
    }

    /** Reads {@code text}, {@code number[:point|comma]} or {@code timestamp[:dmy|mdy|ymd|PATTERN]}. */
    public static OrderType parse(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        int types = switch (lower) {
            case "text" -> Readings.TEXT;
            case "number" -> Readings.NUMBERS;
            case "number:point" -> Readings.DECIMAL_POINT;
            case "number:comma" -> Readings.DECIMAL_COMMA;
            case "timestamp" -> Readings.DATES | Readings.TIME_OF_DAY;
            case "timestamp:dmy" -> Readings.DAY_FIRST;
            case "timestamp:mdy" -> Readings.MONTH_FIRST;
            case "timestamp:ymd" -> Readings.YEAR_FIRST;
            default -> 0;
        };
        if (types != 0) {
            return new OrderType(text, types, null);
        }
        if (!lower.matches("timestamp:.+")) {
            throw new KeeponeException(quote(text) + " is not a type. Give text, number, number:point, number:comma,"
                    + " timestamp, timestamp:dmy, timestamp:mdy, timestamp:ymd or timestamp:PATTERN.");
        }
        return new OrderType(text, Readings.DAY_FIRST, new DatePattern(text.substring(text.indexOf(':') + 1)));
    }

    /** This type, for a column in which a comma is known not to mark the decimals. */
    OrderType withDecimalPoint() {
        return (types & Readings.DECIMAL_POINT) == 0
                ? this
                : new OrderType(text, types & ~Readings.DECIMAL_COMMA, pattern);
    }

    boolean isStated() {
        return !text.isEmpty();
    }

    /** The readings that a column of this type starts with. */
    int readings() {
        return types | Readings.ZONES | Readings.CURRENCIES;
    }

    @Nullable
    DatePattern pattern() {
        return pattern;
    }

    @Override
    public String toString() {
        return text;
    }
}
