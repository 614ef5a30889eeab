package dev.keepone.core;

import static dev.keepone.core.Wording.quote;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reads the typed parts of a rule. A name may be in double quotes, inside which a quote is doubled. */
public final class RuleSyntax {
    private RuleSyntax() {}

    /** Reads {@code a, b, "c, d"}. */
    public static List<String> names(String text) {
        List<String> names = new ArrayList<>();
        for (String piece : split(text, ',')) {
            names.add(name(piece, text));
        }
        return List.copyOf(names);
    }

    /** Reads {@code new=old, other=older}. */
    public static List<Projection.Rename> renames(String text) {
        List<Projection.Rename> renames = new ArrayList<>();
        for (String piece : split(text, ',')) {
            List<String> sides = split(piece, '=');
            if (sides.size() != 2) {
                throw new KeeponeException("A rename is written new=old, not " + quote(piece) + ".");
            }
            renames.add(new Projection.Rename(name(sides.get(0), text), name(sides.get(1), text)));
        }
        return List.copyOf(renames);
    }

    /** Reads terms of the form {@code column [asc|desc] [nulls first|last]}, separated by commas. */
    public static List<OrderTerm> order(String text) {
        List<OrderTerm> terms = new ArrayList<>();
        for (String piece : split(text, ',')) {
            Words words = new Words(piece);
            OrderTerm.Nulls nulls = OrderTerm.Nulls.LOSE;
            if (words.dropEnding("nulls", "first")) {
                nulls = OrderTerm.Nulls.FIRST;
            } else if (words.dropEnding("nulls", "last")) {
                nulls = OrderTerm.Nulls.LAST;
            }
            boolean descending = !words.dropEnding("asc") && words.dropEnding("desc");
            terms.add(new OrderTerm(
                    name(words.rest, text), descending ? OrderTerm.Kind.DESCENDING : OrderTerm.Kind.ASCENDING, nulls));
        }
        return List.copyOf(terms);
    }

    /** Writes an ascending or descending term so that {@link #order} reads it back. */
    public static String write(OrderTerm term) {
        String column = term.column();
        String name = column.matches("[\\p{L}\\d_.-]+") ? column : '"' + column.replace("\"", "\"\"") + '"';
        return name
                + (term.kind() == OrderTerm.Kind.DESCENDING ? " desc" : " asc")
                + (term.nulls() == OrderTerm.Nulls.LOSE
                        ? ""
                        : " nulls " + term.nulls().name().toLowerCase(Locale.ROOT));
    }

    /** Reads a name that stands alone, and so needs no quotes around its commas. */
    public static String name(String text) {
        return name(text, text);
    }

    private static String name(String piece, String whole) {
        String name = piece.strip();
        if (name.isEmpty()) {
            throw new KeeponeException("A column name is missing in " + quote(whole) + ".");
        }
        if (!name.startsWith("\"")) {
            return name;
        }
        String inner = name.substring(1, Math.max(1, name.length() - 1));
        if (name.length() < 2
                || !name.endsWith("\"")
                || inner.replace("\"\"", "").contains("\"")) {
            throw new KeeponeException("Cannot read the quoted name in " + Wording.printable(whole)
                    + ". Close the quote where the name ends, and double any quote inside it.");
        }
        return inner.replace("\"\"", "\"");
    }

    private static List<String> split(String text, char separator) {
        List<String> pieces = new ArrayList<>();
        int start = 0;
        boolean quoted = false;
        char previous = separator;
        for (int at = 0; at < text.length(); at++) {
            char character = text.charAt(at);
            if (character == '"') {
                // A quote in the middle of a bare name, as in 5" disks, is text.
                quoted = !quoted && (previous == ',' || previous == '=' || previous == '"');
            } else if (character == separator && !quoted) {
                pieces.add(text.substring(start, at));
                start = at + 1;
            }
            previous = character == ' ' ? previous : character;
        }
        pieces.add(text.substring(start));
        return pieces;
    }

    /** A term read from its end, so that a bare name may hold spaces. */
    private static final class Words {
        private String rest;

        Words(String text) {
            rest = text.strip();
        }

        boolean dropEnding(String... words) {
            String shortened = rest;
            for (int index = words.length - 1; index >= 0; index--) {
                int start = shortened.length() - words[index].length();
                if (start < 1
                        || !Character.isWhitespace(shortened.charAt(start - 1))
                        || !shortened.substring(start).toLowerCase(Locale.ROOT).equals(words[index])) {
                    return false;
                }
                shortened = shortened.substring(0, start).strip();
            }
            rest = shortened;
            return true;
        }
    }
}
