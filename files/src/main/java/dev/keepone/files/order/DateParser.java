package dev.keepone.files.order;

import dev.keepone.files.io.Bytes;
import java.time.LocalDate;
import java.util.Arrays;

/** Reads the common spellings of dates and times, in every order of day, month and year that a value allows. */
final class DateParser extends TimeParser {
    /** A two-digit year is one of the hundred from this on. */
    static final int FIRST_SHORT_YEAR = 1970;

    static final byte[][] MONTHS = spellings(
            "january february march april may june july august september october november december".split(" ", -1));
    private static final byte[][] WEEKDAYS =
            spellings("monday tuesday wednesday thursday friday saturday sunday".split(" ", -1));
    private static final byte[][] ORDINALS = spellings("st", "nd", "rd", "th");
    private static final byte[][] BEFORE_TIME = spellings("t", "at ", "-", ":", "_");
    private static final int INVALID = Integer.MIN_VALUE;
    private static final int LONGEST_DATE = 48;
    private static final int CACHED_MONTHS = 1 << 10;

    /** The day since 1970 when the day, the month or the year comes first. */
    private final int[] days = new int[3];

    /** Recent months: year * 12 + month, the day since 1970 on which it starts, and its length. */
    private final int[] months = new int[3 * CACHED_MONTHS];

    private final IsoTimes iso;

    private boolean resemblesDate;
    private boolean partOfDate;

    /** The readings in which the last value has a two-digit year of uncertain century. */
    private int centuryInDoubt;

    private int valueStart;

    DateParser(IsoTimes iso) {
        this.iso = iso;
    }

    /** The readings that a value allows as a date or time. */
    int parse(byte[] value, int from, int to) {
        start(value, from, to);
        resetTime();
        resemblesDate = false;
        partOfDate = false;
        centuryInDoubt = 0;
        valueStart = from;
        int readings = isoTimestamp() ? Readings.DATES : anySpelling();
        return readings != 0 && (atEnd() || (zone() && atEnd())) ? readings : 0;
    }

    /** Whether a value that could not be read looks like a date all the same, so that text order would be wrong. */
    boolean resemblesDate() {
        return resemblesDate || hasSmallNumberThenYear();
    }

    /** As in {@code 9 de enero de 2024}, {@code Mo. 9.1.2024 08:00} and {@code Q4 2023}. */
    private boolean hasSmallNumberThenYear() {
        boolean small = false;
        for (at = end - valueStart > LONGEST_DATE ? end : valueStart; !atEnd(); ) {
            boolean afterLetter = at > valueStart && isLetter(bytes[at - 1]);
            int number = number();
            if (small && digits == 4 && !afterLetter && isLikelyYear(number) && endsDate()) {
                return true;
            }
            if (digits == 0) {
                at++;
            } else {
                small = digits <= 2 && number <= 53 && !isLetter(peek());
            }
        }
        return false;
    }

    /** Whether nothing follows but a number, a closing mark or, after any words, a time of day. */
    private boolean endsDate() {
        if (atEnd() || (peek() == ' ' && isDigit(peek(1))) || "])'\"#".indexOf(peek()) >= 0) {
            return true;
        }
        for (int ahead = 0; at + ahead < end; ahead++) {
            if (peek(ahead) == ':' && isDigit(peek(ahead + 1))) {
                return true;
            }
        }
        return false;
    }

    /** Whether a value that could not be read is such as {@code March}, {@code Mon}, {@code 9/30} or {@code Q4-23}. */
    boolean isPartOfDate() {
        return partOfDate;
    }

    int centuryInDoubt() {
        return centuryInDoubt;
    }

    /** Whether these readings of the last value give different days. */
    boolean differs(int readings) {
        int first = day(Integer.lowestOneBit(readings));
        return first != day(Integer.highestOneBit(readings))
                || (readings == Readings.DATES && first != day(Readings.MONTH_FIRST));
    }

    void addTo(int reading, Bytes out) {
        long day = reading == Readings.TIME_OF_DAY ? 0 : day(reading);
        Sortable.addInstant(86_400 * day + seconds, bytes, fractionFrom, fractionTo, out);
    }

    private int day(int reading) {
        return days[Integer.numberOfTrailingZeros(reading / Readings.DAY_FIRST)];
    }

    /** Takes a value that starts like {@code 2024-01-31 09:05:30}, unless more than a fraction and a zone follow. */
    private boolean isoTimestamp() {
        long instant = end - at < IsoTimes.LENGTH ? IsoTimes.NONE : iso.seconds(bytes, at);
        if (instant == IsoTimes.NONE) {
            return false;
        }
        int from = at;
        at += IsoTimes.LENGTH;
        seconds = instant;
        Arrays.fill(days, 0);
        fraction();
        if (atEnd() || (zone() && atEnd())) {
            return true;
        }
        at = from;
        resetTime();
        return false;
    }

    private int anySpelling() {
        if (name(WEEKDAYS) > 0) {
            skipMarks();
            partOfDate = atEnd();
        }
        int from = at;
        int first = number();
        int readings;
        if (digits == 0) {
            readings = monthFirst();
        } else if (digits == 8 && peek() == 'T') {
            readings = only(first / 10_000, first / 100 % 100, first % 100);
        } else {
            readings = numberFirst(first);
            if (readings == 0 && !resemblesDate) {
                at = from;
                boolean isTime = time(false);
                resemblesDate = isTime;
                return isTime ? Readings.TIME_OF_DAY : 0;
            }
        }
        if (readings == 0 || atEnd() || peek() == 'Z' || peek() == '+') {
            return readings;
        }
        take(',');
        skipSpaces();
        takeOneOf(BEFORE_TIME);
        return time(true) ? readings : 0;
    }

    /** {@code Jan 31, 2024}, {@code January 2024} or {@code Jan 31 09:05:30 UTC 2024}. */
    private int monthFirst() {
        int month = name(MONTHS);
        boolean known = month > 0;
        partOfDate |= !known && isQuarter();
        if (!known && !skipWord()) {
            return 0;
        }
        skipMarks();
        partOfDate |= known && atEnd();
        int day = number();
        if (digits == 4 && atEnd()) {
            return known ? only(day, month, 1) : 0;
        }
        if (digits == 0 || digits > 2) {
            return 0;
        }
        resemblesDate = known;
        takeOneOf(ORDINALS);
        boolean comma = peek() == ',';
        skipMarks();
        if (known && (peek(1) == ':' || peek(2) == ':') && !(time(true) && zone() && skipSpaces())) {
            return 0;
        }
        int year = year();
        resemblesDate |= comma && digits == 4;
        return known ? only(year, month, day) : 0;
    }

    private boolean isQuarter() {
        return peek() == 'Q'
                && peek(1) >= '1'
                && peek(1) <= '4'
                && "-/ '".indexOf(peek(2)) >= 0
                && isDigit(bytes[end - 1]);
    }

    private int numberFirst(int first) {
        int firstDigits = digits;
        if (firstDigits != 4 && firstDigits > 2) {
            return 0;
        }
        takeOneOf(ORDINALS);
        int mark = peek();
        if (firstDigits == 4 && mark > 127) {
            // As in 2024年1月31日.
            resemblesDate = isLikelyYear(first) && skipWord() && isDigit(peek());
            return 0;
        }
        skipMarks();
        if (!isDigit(peek())) {
            return aroundMonthName(first, firstDigits, mark);
        }
        int second = number();
        int secondDigits = digits;
        partOfDate = mark == '/' && first <= 31 && second <= 31 && (atEnd() || peek() == ' ');
        if (atEnd() && (mark == '-' || mark == '/')) {
            if (firstDigits == 4) {
                return isLikelyYear(first) && secondDigits <= 2 && second <= 12 ? only(first, second, 1) : 0;
            }
            return secondDigits == 4 && isLikelyYear(second) && first <= 12 ? only(second, first, 1) : 0;
        }
        if (secondDigits > 2 || (mark != '-' && mark != '/' && mark != '.') || !take(mark)) {
            return 0;
        }
        skipSpaces();
        if (firstDigits == 4) {
            int day = number();
            return digits == 1 || digits == 2 ? only(first, second, day) : 0;
        }
        return yearLast(first, second, firstDigits == 2 && secondDigits == 2);
    }

    /** {@code 31 Jan 2024}, {@code 31-JAN-24}, {@code 31JAN2024} or {@code 2024-Jan-31}. */
    private int aroundMonthName(int first, int firstDigits, int mark) {
        int month = name(MONTHS);
        if (month == 0) {
            boolean word = mark != ':' && !isLetter(mark) && skipWord();
            skipMarks();
            resemblesDate = word && firstDigits <= 2 && first <= 31 && isLikelyYear(number());
            return 0;
        }
        resemblesDate = true;
        skipMarks();
        if (firstDigits == 4) {
            return only(first, month, atEnd() ? 1 : number());
        }
        return only(year(), month, first);
    }

    private int yearLast(int first, int second, boolean padded) {
        int from = at;
        int third = number();
        // 10.1.1.20 is an address, and 1.2.3 a version.
        if ((digits != 2 && digits != 4) || peek() == '.') {
            return 0;
        }
        boolean mayStartWithYear = padded && digits == 2 && epochDay(2000 + first, second, third) != INVALID;
        at = from;
        int year = year();
        centuryInDoubt &= ~Readings.YEAR_FIRST;
        days[0] = epochDay(year, second, first);
        days[1] = epochDay(year, first, second);
        days[2] = mayStartWithYear ? epochDay(fullYear(first, Readings.YEAR_FIRST), second, third) : INVALID;
        int readings = 0;
        for (int index = 0; index < days.length; index++) {
            readings |= days[index] == INVALID ? 0 : Readings.DAY_FIRST << index;
        }
        resemblesDate = readings != 0 || (digits == 4 && isLikelyYear(year) && first <= 31 && second <= 31);
        return readings;
    }

    private int year() {
        int year = number();
        return digits == 4 ? year : digits == 2 ? fullYear(year, Readings.DATES) : INVALID;
    }

    /** Programs agree on the century of 00 to 29 and of 70 to 99, and not between. */
    private int fullYear(int twoDigits, int readings) {
        int year = FIRST_SHORT_YEAR + Math.floorMod(twoDigits - FIRST_SHORT_YEAR, 100);
        centuryInDoubt |= year >= 2030 ? readings : 0;
        return year;
    }

    private static boolean isLikelyYear(int year) {
        return year >= 1900 && year < 2200;
    }

    /** Sets a date that has one reading, and so suits a column of any order. */
    private int only(int year, int month, int day) {
        int epochDay = epochDay(year, month, day);
        days[0] = epochDay;
        days[1] = epochDay;
        days[2] = epochDay;
        resemblesDate |= epochDay != INVALID || isLikelyYear(year);
        return epochDay == INVALID ? 0 : Readings.DATES;
    }

    private int epochDay(int year, int month, int day) {
        if (year < 0 || month < 1 || month > 12) {
            return INVALID;
        }
        int key = 12 * year + month;
        int slot = 3 * (key & (CACHED_MONTHS - 1));
        if (months[slot] != key) {
            LocalDate first = LocalDate.of(year, month, 1);
            months[slot] = key;
            months[slot + 1] = (int) first.toEpochDay();
            months[slot + 2] = first.lengthOfMonth();
        }
        return day < 1 || day > months[slot + 2] ? INVALID : months[slot + 1] + day - 1;
    }

    /** Takes a word that is one of the names or at least three of its first letters, and returns its number from 1. */
    private int name(byte[][] names) {
        int length = 0;
        while (isLetter(peek(length))) {
            length++;
        }
        for (int index = 0; length >= 3 && index < names.length; index++) {
            int matched = 0;
            while (matched < Math.min(length, names[index].length) && (peek(matched) | 0x20) == names[index][matched]) {
                matched++;
            }
            if (matched == length && peek(length) < 128) {
                at += length;
                return index + 1;
            }
        }
        return 0;
    }

    private boolean skipWord() {
        int from = at;
        while (isLetter(peek()) || peek() > 127) {
            at++;
        }
        return at - from >= 3;
    }

    /** Skips what can come between the parts of a date. */
    private void skipMarks() {
        if (!take('-') && !take('/')) {
            take('.');
            take(',');
            skipSpaces();
        }
    }
}
