package dev.keepone.files.order;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Words;

/** Reads a number of any length exactly, with its sign, grouping, currency, percent sign and exponent. */
final class NumberParser extends Cursor {
    /** As many as {@link Readings} has bits for. */
    static final int CURRENCY_COUNT = 22;

    private static final byte[][] CURRENCIES = spellings(
            "$ € £ ¥ ₹ r$ a$ c$ kr zł usd eur gbp chf jpy cny inr cad aud sek nok dkk".split(" ", CURRENCY_COUNT));
    private static final byte[][] MINUSES = spellings("-", "−");
    private static final byte[][] APOSTROPHES = spellings("'", "’");

    private final Bytes significand = new Bytes();
    private boolean negative;
    private int wholeDigits;
    private int scale;
    private int currency;
    private int marks;

    /** Whether the value is a number when this character, a point or a comma, marks its decimals. */
    boolean parse(byte[] value, int from, int to, char decimalMark) {
        start(value, from, to);
        significand.clear();
        negative = false;
        currency = -1;
        marks = 0;
        scale = 0;
        if (isLetter(peek()) && isLetter(value[to - 1])) {
            return false;
        }
        boolean bracketed = !isDigit(peek()) && prefix();
        if (!whole(decimalMark)) {
            return false;
        }
        wholeDigits = significand.length();
        if (take(decimalMark)) {
            noteMark(decimalMark);
            takeDigits();
        }
        return significand.length() > 0 && (atEnd() ? !bracketed : suffix(bracketed));
    }

    /** Returns whether the number opens with an accountant's bracket. */
    private boolean prefix() {
        boolean signed = sign();
        currency = takeOneOf(CURRENCIES);
        skipSpaces();
        boolean bracketed = !signed && take('(');
        if (bracketed) {
            negative = true;
            currency = currency < 0 ? takeOneOf(CURRENCIES) : currency;
        } else if (!signed) {
            sign();
        }
        return bracketed;
    }

    private boolean sign() {
        negative = takeOneOf(MINUSES) >= 0;
        return negative || take('+');
    }

    /** Groups are threes after the first, or India's twos with a last three. */
    private boolean whole(char decimalMark) {
        int first = takeDigits();
        if (first == 0 || first > 3 || significand.array()[0] == '0') {
            return true;
        }
        int last = 3;
        for (int before = at; takeGroupMark(decimalMark); before = at) {
            if (!isDigit(peek())) {
                at = before;
                break;
            }
            last = takeDigits();
            if (last != 3 && (last != 2 || bytes[before] != ',' || first == 3)) {
                return false;
            }
        }
        return last == 3;
    }

    private boolean takeGroupMark(char decimalMark) {
        int next = peek();
        if (next == END || next == decimalMark) {
            return false;
        }
        if (next == '.' || next == ',') {
            noteMark(bytes[at++]);
            return true;
        }
        return skipSpaces() || takeOneOf(APOSTROPHES) >= 0;
    }

    private void noteMark(int mark) {
        marks |= mark == '.' ? Readings.DECIMAL_POINT : Readings.DECIMAL_COMMA;
    }

    private int takeDigits() {
        int from = at;
        at = Words.skipDigits(bytes, from, end);
        significand.add(bytes, from, at);
        return at - from;
    }

    private boolean suffix(boolean bracketed) {
        if ((peek() | 0x20) == 'e' && !isLetter(peek(1))) {
            at++;
            int sign = take('-') ? -1 : 1;
            if (sign > 0) {
                take('+');
            }
            scale = sign * number();
            if (digits == 0) {
                return false;
            }
        }
        boolean closed = bracketed && take(')');
        skipSpaces();
        if (take('%')) {
            scale -= 2;
        } else if (currency < 0) {
            currency = takeOneOf(CURRENCIES);
        }
        if (!negative && take('-')) {
            negative = true;
        }
        return (!bracketed || closed || take(')')) && atEnd();
    }

    /** The points and commas that the last value had, as the readings that would take them for the decimal mark. */
    int marks() {
        return marks;
    }

    /** Whether the last number had an exponent or a percent sign. */
    boolean isScaled() {
        return scale != 0;
    }

    /** The currencies that the last number can be in. */
    int currencies() {
        return currency < 0 ? Readings.CURRENCIES : Readings.FIRST_CURRENCY << currency;
    }

    void addTo(Bytes out) {
        Sortable.addNumber(negative, significand.array(), 0, significand.length(), (long) wholeDigits + scale, out);
    }
}
