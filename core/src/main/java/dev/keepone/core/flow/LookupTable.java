package dev.keepone.core.flow;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The inline table of a lookup conversion: {@code {default_value=9} ("no" = 0; "yes" = 1)}. */
record LookupTable(List<Entry> entries, String defaultText, int defaultNumber, boolean caseSensitive) {
    record Entry(String text, int number) {}

    static LookupTable parse(String definition) {
        Words words = new Words(definition, "the lookup table");
        String defaultText = "";
        int defaultNumber = 0;
        boolean caseSensitive = false;
        if (words.take('{')) {
            while (!words.take('}')) {
                if (words.take("case_sensitive")) {
                    caseSensitive = true;
                } else if (words.take("default_value") && words.take('=')) {
                    defaultNumber = number(words, ",;}");
                } else if (words.take("default_string") && words.take('=')) {
                    defaultText = words.value(",;}");
                } else if (!words.take(',') && !words.take(';')) {
                    throw words.expected("case_sensitive, default_value or default_string");
                }
            }
        }
        words.expect('(');
        List<Entry> entries = new ArrayList<>();
        do {
            if (!words.sees(')') || entries.isEmpty()) {
                String text = words.value("=");
                words.expect('=');
                entries.add(new Entry(text, number(words, ";)")));
            }
        } while (words.take(';'));
        words.expect(')');
        return new LookupTable(List.copyOf(entries), defaultText, defaultNumber, caseSensitive);
    }

    private static int number(Words words, String ends) {
        String digits = words.value(ends);
        if (!digits.matches("[+-]?[0-9]{1,9}")) {
            throw words.expected("a whole number before the text");
        }
        return Integer.parseInt(digits);
    }

    String textOf(String number, Functions sql) {
        StringBuilder cases = new StringBuilder("CASE");
        for (Entry entry : entries) {
            cases.append(" WHEN " + number + " = " + entry.number() + " THEN " + sql.literal(entry.text()));
        }
        return cases + " WHEN " + number + " IS NOT NULL THEN " + sql.literal(defaultText) + " END";
    }

    String numberOf(String text, Functions sql) {
        StringBuilder cases = new StringBuilder("CASE");
        String compared = caseSensitive ? text : sql.call("lower", text);
        for (Entry entry : entries) {
            String literal =
                    sql.literal(caseSensitive ? entry.text() : entry.text().toLowerCase(Locale.ROOT));
            cases.append(" WHEN " + compared + " = " + literal + " THEN " + entry.number());
        }
        return cases + " WHEN " + text + " IS NOT NULL THEN " + defaultNumber + " END";
    }
}
