package dev.keepone.files.order;

import dev.keepone.files.io.Bytes;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A {@link DatePattern} whose fields each have a fixed place, such as {@code uuuuMMddHHmmss}. Values are read where they
 * lie, many times faster than by {@code java.time}, which still has the word on any that do not fit. Thread-safe.
 */
final class Stencil {
    private static final Pattern TOKEN = Pattern.compile(
            "(?<field>(?:uuuu|MMM?|dd|HH|hh|mm|ss|S{1,9}|a)(?<=(.))(?!\\2))|'(?<quoted>[ ,./:_T-]+)'(?!')|[ ,./:_-]");

    /** The sorted letters of a date, alone or with a time to the minute or finer on either clock. */
    private static final String WHOLE = "Mdu|HMdms?u|HMSdmsu|Madhms?u|MSadhmsu";

    private static final char DIGIT = '0';
    private static final char LETTER = 'a';
    private static final int ABSENT = -1;

    /** What each place of a value holds: a digit, a letter or just this character. */
    private final char[] shape;

    private final int year;
    private final int month;
    private final int day;
    private final int hour;
    private final int minute;
    private final int second;
    private final int halfOfDay;
    private final int fraction;
    private final int fractionEnd;

    /** Takes the shape, and beside it the letter of each place's field. */
    private Stencil(String shape, String fields) {
        this.shape = shape.toCharArray();
        year = fields.indexOf('u');
        month = fields.indexOf('M');
        day = fields.indexOf('d');
        hour = Math.max(fields.indexOf('H'), fields.indexOf('h'));
        minute = fields.indexOf('m');
        second = fields.indexOf('s');
        halfOfDay = fields.indexOf('a');
        fraction = Math.max(0, fields.indexOf('S'));
        fractionEnd = fields.lastIndexOf('S') + 1;
    }

    /** Takes a pattern in Java's letters, and returns null unless it is of this kind. */
    static @Nullable Stencil of(String pattern) {
        StringBuilder shape = new StringBuilder();
        StringBuilder fields = new StringBuilder();
        StringBuilder letters = new StringBuilder();
        Matcher token = TOKEN.matcher(pattern);
        for (int at = 0; at < pattern.length(); at = token.end()) {
            if (!token.region(at, pattern.length()).lookingAt()) {
                return null;
            }
            String field = token.group("field");
            String text = token.group("quoted") == null ? token.group() : token.group("quoted");
            if (field == null) {
                shape.append(text);
                fields.append(text);
            } else {
                int width = field.equals("a") ? 2 : field.length();
                boolean spelt = field.equals("a") || field.equals("MMM");
                shape.append(String.valueOf(spelt ? LETTER : DIGIT).repeat(width));
                fields.append(field.substring(0, 1).repeat(width));
                letters.append(field.charAt(0));
            }
        }
        char[] present = letters.toString().toCharArray();
        Arrays.sort(present);
        return new String(present).matches(WHOLE) ? new Stencil(shape.toString(), fields.toString()) : null;
    }

    /** The seconds since 1970 of a value that has no fraction, or {@link IsoTimes#NONE}. */
    long wholeSeconds(byte[] bytes, int from, int to) {
        return fractionEnd == 0 ? seconds(bytes, from, to) : IsoTimes.NONE;
    }

    /** Returns false, having added nothing, if the value does not fit. */
    boolean addTo(byte[] bytes, int from, int to, Bytes out) {
        long seconds = seconds(bytes, from, to);
        if (seconds != IsoTimes.NONE) {
            Sortable.addInstant(seconds, bytes, from + fraction, from + fractionEnd, out);
        }
        return seconds != IsoTimes.NONE;
    }

    private long seconds(byte[] bytes, int from, int to) {
        if (to - from != shape.length || !hasShape(bytes, from)) {
            return IsoTimes.NONE;
        }
        int years = 100 * pair(bytes, from, year) + pair(bytes, from, year + 2);
        int months = shape[month] == DIGIT ? pair(bytes, from, month) : monthNamed(bytes, from + month);
        int days = pair(bytes, from, day);
        int hours = halfOfDay == ABSENT ? pair(bytes, from, hour) : hoursOnClock(bytes, from);
        int minutes = pair(bytes, from, minute);
        int seconds = pair(bytes, from, second);
        boolean isDate = months >= 1
                && months <= 12
                && days >= 1
                && days <= Month.of(months).length(Year.isLeap(years));
        if (!isDate || hours < 0 || hours > 23 || minutes > 59 || seconds > 59) {
            return IsoTimes.NONE;
        }
        return 86_400 * LocalDate.of(years, months, days).toEpochDay() + 3600L * hours + 60L * minutes + seconds;
    }

    private boolean hasShape(byte[] bytes, int from) {
        for (int place = 0; place < shape.length; place++) {
            int found = bytes[from + place];
            if (shape[place] == DIGIT ? !Cursor.isDigit(found) : shape[place] != LETTER && shape[place] != found) {
                return false;
            }
        }
        return true;
    }

    private static int pair(byte[] bytes, int from, int place) {
        return place == ABSENT ? 0 : 10 * (bytes[from + place] - '0') + (bytes[from + place + 1] - '0');
    }

    /** From 1, or 0 for other text. */
    private static int monthNamed(byte[] bytes, int at) {
        for (int index = 0; index < DateParser.MONTHS.length; index++) {
            byte[] name = DateParser.MONTHS[index];
            if ((bytes[at] | 0x20) == name[0]
                    && (bytes[at + 1] | 0x20) == name[1]
                    && (bytes[at + 2] | 0x20) == name[2]) {
                return index + 1;
            }
        }
        return 0;
    }

    /** The hour of the day from one of 1 to 12 with AM or PM, or -1. */
    private int hoursOnClock(byte[] bytes, int from) {
        int shown = pair(bytes, from, hour);
        int half = bytes[from + halfOfDay] | 0x20;
        boolean valid = shown >= 1
                && shown <= 12
                && (half == 'a' || half == 'p')
                && (bytes[from + halfOfDay + 1] | 0x20) == 'm';
        return valid ? shown % 12 + (half == 'p' ? 12 : 0) : -1;
    }
}
