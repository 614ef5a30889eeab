package dev.keepone.parquet;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.EnumSet;
import java.util.Set;

/** Finds, from all of a JSON member's values, the type that holds every one of them exactly. */
final class JsonType {
    static final String JSON = "JSON";

    private static final int MOST_DIGITS = 38;

    private enum Kind {
        STRING,
        BOOLEAN,
        NUMBER,
        OTHER
    }

    private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    private boolean fitsLong = true;
    private int wholeDigits = 1;
    private int fractionDigits;

    /** Takes in the parser's current value. */
    void add(JsonParser json) throws IOException {
        JsonToken token = json.currentToken();
        if (token == JsonToken.VALUE_STRING) {
            // Half of a surrogate pair has no UTF-8 form, so it has to stay an escape.
            kinds.add(json.getText().codePoints().anyMatch(JsonType::isSurrogate) ? Kind.OTHER : Kind.STRING);
        } else if (token.isBoolean()) {
            kinds.add(Kind.BOOLEAN);
        } else if (token.isNumeric()) {
            addNumber(json);
        } else if (token != JsonToken.VALUE_NULL) {
            kinds.add(Kind.OTHER);
        }
    }

    private static boolean isSurrogate(int character) {
        return Character.getType(character) == Character.SURROGATE;
    }

    private void addNumber(JsonParser json) throws IOException {
        String digits = json.getText().replace("-", "");
        int point = digits.indexOf('.');
        kinds.add(digits.indexOf('e') < 0 && digits.indexOf('E') < 0 ? Kind.NUMBER : Kind.OTHER);
        fitsLong &= json.currentToken() == JsonToken.VALUE_NUMBER_INT
                && digits.length() <= MOST_DIGITS
                && json.getNumberType() != JsonParser.NumberType.BIG_INTEGER;
        wholeDigits = Math.max(wholeDigits, point < 0 ? digits.length() : point);
        fractionDigits = Math.max(fractionDigits, point < 0 ? 0 : digits.length() - point - 1);
    }

    /** DuckDB's name for the type. JSON holds what nothing else does, as its text. */
    String sql() {
        if (kinds.isEmpty() || kinds.equals(Set.of(Kind.STRING))) {
            return "VARCHAR";
        }
        if (kinds.equals(Set.of(Kind.BOOLEAN))) {
            return "BOOLEAN";
        }
        if (!kinds.equals(Set.of(Kind.NUMBER)) || wholeDigits + fractionDigits > MOST_DIGITS) {
            return JSON;
        }
        // Up to 18 digits, a decimal is stored in 64 bits.
        int precision = wholeDigits + fractionDigits <= 18 ? 18 : MOST_DIGITS;
        return fitsLong ? "BIGINT" : "DECIMAL(" + precision + ", " + fractionDigits + ")";
    }
}
