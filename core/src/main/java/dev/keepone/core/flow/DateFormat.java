package dev.keepone.core.flow;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.sql.ColumnType.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A DataStage format of a date, a time or both, such as {@code %dd/%mm/%yyyy %hh:%nn}. */
record DateFormat(List<Part> parts) {
    private static final int LONGEST = 100;
    private static final Pattern TAG = Pattern.compile(
            "%(?:(\\d{4})yy|ss\\.([0-6])|\\(([mdhns]),s\\)|(yyyy|yy|m{1,4}|d{1,3}|eeee|eee|e|E|hh?|HH?|nn?|ss?|S{6}|S{3}|aa))");

    /**
     * A tag without its percent sign or, if the tag is empty, literal text.
     *
     * @param number the first year that {@code yy} can mean, or the digits after the point of {@code ss}
     */
    record Part(String tag, String text, int number) {}

    /** DataStage's default for the kind, with so many digits after the seconds. */
    static DateFormat standard(Kind kind, int digits) {
        String date = "%yyyy-%mm-%dd";
        String time = "%hh:%nn:%ss." + digits;
        if (kind == Kind.TIMESTAMP) {
            return parse(date + " " + time, kind);
        }
        return parse(kind == Kind.DATE ? date : time, kind);
    }

    static DateFormat parse(String format, Kind kind) {
        if (format.length() > LONGEST) {
            throw new KeeponeException("A date format is longer than the limit of " + LONGEST + " characters.");
        }
        List<Part> parts = new ArrayList<>();
        Matcher tag = TAG.matcher(format);
        int at = 0;
        while (at < format.length()) {
            if (tag.region(at, format.length()).lookingAt()) {
                parts.add(partOf(tag));
                at = tag.end();
            } else if (format.charAt(at) == '%' && !format.startsWith("%%", at)) {
                throw new KeeponeException(
                        "The format " + quote(format) + " has an unknown tag at " + quote(format.substring(at)) + ".");
            } else {
                String character = Character.toString(format.codePointAt(at));
                parts.add(new Part("", character, 0));
                at += format.startsWith("%%", at) ? 2 : character.length();
            }
        }
        DateFormat parsed = new DateFormat(List.copyOf(parts));
        if ((kind == Kind.TIME && parsed.mentions("ymdeE")) || (kind == Kind.DATE && parsed.mentions("hHnsSa"))) {
            throw new KeeponeException("The format " + quote(format) + " has a tag that a "
                    + kind.name().toLowerCase(Locale.ROOT) + " lacks. %mm is the month, and %nn the minutes.");
        }
        if (!parsed.mentions("ymdeEhHnsS")) {
            throw new KeeponeException("The format " + quote(format) + " has no tag, such as %yyyy or %hh.");
        }
        return parsed;
    }

    private static Part partOf(Matcher tag) {
        if (tag.group(1) != null) {
            return new Part("yy", "", Integer.parseInt(tag.group(1)));
        }
        if (tag.group(2) != null) {
            return new Part("ss", "", Integer.parseInt(tag.group(2)));
        }
        String name = tag.group(3) == null ? tag.group(4) : tag.group(3);
        return new Part(name, "", name.equals("yy") ? 1900 : 0);
    }

    private boolean mentions(String letters) {
        return parts.stream()
                .anyMatch(part ->
                        !part.tag().isEmpty() && letters.indexOf(part.tag().charAt(0)) >= 0);
    }

    boolean hasFraction() {
        return parts.stream()
                .anyMatch(part -> part.tag().startsWith("S") || (part.tag().equals("ss") && part.number() > 0));
    }
}
