package dev.keepone.core;

import java.util.List;
import java.util.stream.Collectors;

/** How counts and users' text appear in messages. */
public final class Wording {
    private static final int LONGEST_VALUE = 60;
    static final int LONGEST_LIST = 20;

    private Wording() {}

    /** Such as "1 row" or "12,000 rows". */
    public static String count(long number, String noun) {
        return number(number) + " " + noun + (number == 1 ? "" : "s");
    }

    /** A count with thousands separators. Locale-based formatting would add a tenth to a short run. */
    public static String number(long count) {
        StringBuilder digits = new StringBuilder(Long.toString(count));
        for (int at = digits.length() - 3; at > 0; at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    public static String quote(String text) {
        return '"' + printable(text) + '"';
    }

    public static String quoteAll(List<String> texts) {
        String listed = texts.stream().limit(LONGEST_LIST).map(Wording::quote).collect(Collectors.joining(", "));
        return texts.size() > LONGEST_LIST ? listed + " and " + number(texts.size() - LONGEST_LIST) + " more" : listed;
    }

    /** Shortens text and spells out its control characters, so that a cell cannot drive the terminal. */
    public static String printable(String text) {
        StringBuilder shown = new StringBuilder();
        text.codePoints().limit(LONGEST_VALUE).forEach(character -> {
            switch (character) {
                case '\n' -> shown.append("\\n");
                case '\r' -> shown.append("\\r");
                case '\t' -> shown.append("\\t");
                default -> {
                    if (Character.isISOControl(character) || Character.getType(character) == Character.FORMAT) {
                        shown.append(String.format("\\u%04x", character));
                    } else {
                        shown.appendCodePoint(character);
                    }
                }
            }
        });
        return text.codePointCount(0, text.length()) > LONGEST_VALUE ? shown + "..." : shown.toString();
    }
}
