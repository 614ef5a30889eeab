package dev.keepone.core.flow;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.KeeponeException;
import java.util.Optional;

/** A cursor over the small languages of DataStage: Modify specifications and record schemas. Not thread-safe. */
public final class Words {
    private final String text;
    private final String subject;
    private int at;

    /** Takes what messages call the text, such as "the schema". */
    public Words(String text, String subject) {
        this.text = text;
        this.subject = subject;
    }

    public boolean atEnd() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
        return at == text.length();
    }

    public boolean sees(char symbol) {
        return !atEnd() && text.charAt(at) == symbol;
    }

    public boolean take(char symbol) {
        boolean seen = sees(symbol);
        at += seen ? 1 : 0;
        return seen;
    }

    /** Takes a whole word, in any letter case. */
    public boolean take(String keyword) {
        int end = atEnd() ? at : wordEnd();
        boolean seen = end - at == keyword.length() && text.regionMatches(true, at, keyword, 0, end - at);
        at = seen ? end : at;
        return seen;
    }

    public void expect(char symbol) {
        if (!take(symbol)) {
            throw expected("\"" + symbol + "\"");
        }
    }

    /** A word, which may hold dots, or any text in double quotes. */
    public String name(String what) {
        if (sees('"')) {
            return quoted();
        }
        int end = wordEnd();
        if (end == at) {
            throw expected(what);
        }
        String word = text.substring(at, end);
        at = end;
        return word;
    }

    public boolean seesQuote() {
        return sees('"') || sees('\'');
    }

    /** Quoted text, or else everything before the next of the given symbols, without its outer blanks. */
    public String value(String ends) {
        if (seesQuote()) {
            return quoted();
        }
        int start = at;
        while (at < text.length() && ends.indexOf(text.charAt(at)) < 0) {
            at++;
        }
        return text.substring(start, at).strip();
    }

    /** What stands between the given brackets, if they come next. Brackets nest, and do not count inside quotes. */
    public Optional<String> enclosed(char open, char close) {
        if (!take(open)) {
            return Optional.empty();
        }
        int start = at;
        for (int depth = 1; depth > 0; ) {
            if (atEnd()) {
                throw expected("\"" + close + "\"");
            }
            if (seesQuote()) {
                quoted();
            } else {
                char symbol = text.charAt(at++);
                depth += symbol == open ? 1 : 0;
                depth -= symbol == close ? 1 : 0;
            }
        }
        return Optional.of(text.substring(start, at - 1));
    }

    /** A type's name with its sizes. */
    public FieldType type() {
        String name = name("a type");
        return FieldType.parse(
                name + enclosed('[', ']').map(sizes -> "[" + sizes + "]").orElse(""));
    }

    private String quoted() {
        int start = at;
        char quote = text.charAt(at++);
        StringBuilder value = new StringBuilder();
        while (at < text.length()) {
            char symbol = text.charAt(at++);
            if (symbol == quote) {
                return value.toString();
            }
            if (symbol == '\\' && at < text.length()) {
                value.append(unescaped(text.charAt(at++)));
            } else {
                value.append(symbol);
            }
        }
        at = start;
        throw expected("a closing quote for the text");
    }

    private static String unescaped(char escaped) {
        return switch (escaped) {
            case 'n' -> "\n";
            case 'r' -> "\r";
            case 't' -> "\t";
            case '0' -> "\0";
            case '\\', '\'', '"' -> String.valueOf(escaped);
            default -> "\\" + escaped;
        };
    }

    private int wordEnd() {
        int end = at;
        while (end < text.length()
                && (Character.isLetterOrDigit(text.charAt(end)) || "_.$#".indexOf(text.charAt(end)) >= 0)) {
            end++;
        }
        return end;
    }

    public KeeponeException expected(String what) {
        String place = atEnd()
                ? "its end"
                : quote(text.substring(at).lines().findFirst().orElse(""));
        return new KeeponeException("Cannot read " + subject + ": expected " + what + " at " + place + ".");
    }
}
