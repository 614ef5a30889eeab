package dev.keepone.formats.cdap;

import static dev.keepone.core.Wording.printable;
import static dev.keepone.core.Wording.quote;

import dev.keepone.core.KeeponeException;
import dev.keepone.formats.document.Field;
import java.util.Map;

/** Fills <code>${key}</code> from run-time arguments. Macros nest, and what one gives is expanded in turn. */
final class Macros {
    private static final int DEEPEST = 10;
    private static final int LONGEST = 1 << 22;
    private static final int MOST_EXPANSIONS = 10_000;

    private final Field field;
    private final Map<String, String> arguments;
    private int expansions;

    /** A macro that has no value. */
    static final class Unfilled extends KeeponeException {
        private static final long serialVersionUID = 1L;

        Unfilled(String message) {
            super(message);
        }
    }

    private Macros(Field field, Map<String, String> arguments) {
        this.field = field;
        this.arguments = arguments;
    }

    static Field expand(Field field, Map<String, String> arguments) {
        return field.holding(new Macros(field, arguments).expand(field.text(), 0));
    }

    private String expand(String text, int depth) {
        StringBuilder done = new StringBuilder();
        int[] starts = new int[DEEPEST];
        int open = 0;
        for (int at = 0; at < text.length(); at++) {
            if (text.startsWith("\\${", at) || text.startsWith("\\}", at)) {
                done.append(text.charAt(++at));
            } else if (text.startsWith("${", at)) {
                if (depth + open >= DEEPEST) {
                    throw field.fault("has macros more than " + DEEPEST + " levels deep. Does one refer to itself?");
                }
                starts[open++] = done.length();
                at++;
            } else if (text.charAt(at) == '}' && open > 0) {
                int start = starts[--open];
                done.replace(
                        start,
                        done.length(),
                        expand(lookUp(done.substring(start).strip()), depth + 1));
                if (done.length() > LONGEST || ++expansions > MOST_EXPANSIONS) {
                    throw field.fault("expands past the limit of 10,000 macros or 4 million characters.");
                }
            } else {
                done.append(text.charAt(at));
            }
        }
        if (open > 0) {
            throw field.fault("has a macro with no closing brace.");
        }
        return done.toString();
    }

    private String lookUp(String key) {
        String value = arguments.get(key);
        if (value == null) {
            String setting = printable(key) + "=VALUE";
            String what = key.endsWith(")") ? "}, a function that only a running CDAP can evaluate" : "}";
            throw new Unfilled(field.place() + ": " + quote(field.name()) + " uses the macro ${" + printable(key) + what
                    + ". Give its value with --param " + (key.matches("[\\w.-]+") ? setting : "'" + setting + "'")
                    + ".");
        }
        return value;
    }
}
