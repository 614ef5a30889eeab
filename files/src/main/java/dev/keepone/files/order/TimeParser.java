package dev.keepone.files.order;

/** Reads a time of day and the offset after it. */
class TimeParser extends Cursor {
    private static final byte[][] HALF_DAYS = spellings("am", "pm", "a.m.", "p.m.");
    private static final byte[][] UNIVERSAL = spellings("z", "utc", "gmt");

    /** Seconds since midnight, in UTC if there is an offset. */
    long seconds;

    int fractionFrom;
    int fractionTo;
    boolean hasOffset;

    final void resetTime() {
        seconds = 0;
        fractionTo = fractionFrom;
        hasOffset = false;
    }

    /** Reads {@code 9:05}, {@code 09:05:30.25} or {@code 9 pm}; after a date also {@code 09.05.30} and {@code 090530}. */
    final boolean time(boolean afterDate) {
        int hour = number(afterDate ? 2 : 6);
        int hourDigits = digits;
        int mark = peek();
        boolean marked = mark == ':' || (afterDate && mark == '.');
        int minute = 0;
        int second = 0;
        boolean hasMinutes = marked ? take(mark) : afterDate && isDigit(mark);
        boolean hasSeconds = false;
        if (hasMinutes) {
            minute = twoDigits();
            hasSeconds = marked ? isDigit(peek(1)) && take(mark) : isDigit(peek());
        }
        if (hasSeconds) {
            second = twoDigits();
            fraction();
        }
        int halfDay = atEnd() ? -1 : halfDay();
        // Without a date, hours past 24 are a duration. But 59:30 could be minutes and seconds.
        int lastHour = halfDay >= 0 ? 12 : afterDate || !hasSeconds ? 24 : Integer.MAX_VALUE;
        if (hourDigits == 0 || hour > lastHour || minute > 59 || second > 60 || (!hasMinutes && halfDay < 0)) {
            return false;
        }
        seconds = 3600L * (halfDay < 0 ? hour : hour % 12 + 12 * halfDay) + 60L * minute + second;
        return true;
    }

    private int twoDigits() {
        int value = number(2);
        return digits == 2 ? value : Integer.MAX_VALUE;
    }

    final void fraction() {
        if ((peek() == '.' || peek() == ',') && isDigit(peek(1))) {
            fractionFrom = ++at;
            while (isDigit(peek())) {
                at++;
            }
            fractionTo = at;
        }
    }

    /** Returns 0 for am, 1 for pm, or -1. */
    private int halfDay() {
        int before = at;
        skipSpaces();
        int found = takeOneOf(HALF_DAYS);
        if (found < 0) {
            at = before;
        }
        return found % 2;
    }

    /** Reads any offset, and a zone's name after it. Returns false for a malformed one. */
    final boolean zone() {
        int before = at;
        skipSpaces();
        hasOffset = isLetter(peek()) && takeOneOf(UNIVERSAL) >= 0;
        int sign = take('+') ? 1 : take('-') ? -1 : 0;
        if (sign == 0) {
            at = hasOffset ? at : before;
        } else {
            int hours = number(2);
            boolean hasHours = digits > 0;
            int minutes = take(':') || isDigit(peek()) ? twoDigits() : 0;
            int extraSeconds = take(':') ? twoDigits() : 0;
            if (!hasHours || hours > 18 || minutes > 59 || extraSeconds > 59) {
                return false;
            }
            seconds -= sign * (3600L * hours + 60L * minutes + extraSeconds);
            hasOffset = true;
        }
        if (hasOffset && !atEnd()) {
            skipZoneName();
        }
        return true;
    }

    /** After an offset a name adds nothing: {@code [Europe/Paris]}, {@code (Central European Time)} or {@code CET}. */
    private void skipZoneName() {
        int before = at;
        skipSpaces();
        int last = bytes[end - 1];
        if ((peek() == '[' && last == ']') || (peek() == '(' && last == ')')) {
            at = end;
        }
        while (isLetter(peek()) || peek() == '/' || peek() == '_') {
            at++;
        }
        at = atEnd() ? at : before;
    }
}
