package dev.keepone.formats.datastage;

import dev.keepone.core.KeeponeException;
import java.util.ArrayList;
import java.util.List;

/** Splits OSH into words, quoted text, bracketed groups and the signs between operators. Not thread-safe. */
final class Tokens {
    private static final String OPENERS = "[({";
    private static final String CLOSERS = "])}";

    private final String text;
    private int at;

    enum Kind {
        WORD,
        QUOTED,
        /** With its brackets. */
        GROUP,
        /** One of {@code ; | < >}, the last two perhaps with a port's number. */
        SIGN
    }

    record Token(Kind kind, String text, int start) {
        boolean isOption() {
            return kind == Kind.WORD
                    && text.length() > 1
                    && text.charAt(0) == '-'
                    && Character.isLetter(text.charAt(1));
        }
    }

    /** A quote or a bracket that is never closed. */
    static final class Unclosed extends KeeponeException {
        private static final long serialVersionUID = 1L;

        final int position;

        Unclosed(char sign, int position) {
            super("A " + sign + " is never closed.");
            this.position = position;
        }
    }

    private Tokens(String text, int from) {
        this.text = text;
        this.at = from;
    }

    static List<Token> of(String text, int from) {
        Tokens reader = new Tokens(text, from);
        List<Token> tokens = new ArrayList<>();
        while (reader.at < text.length()) {
            if (Character.isWhitespace(text.charAt(reader.at))) {
                reader.at++;
            } else {
                tokens.add(reader.next());
            }
        }
        return tokens;
    }

    private Token next() {
        int start = at;
        char first = text.charAt(at);
        if (first == '\'' || first == '"') {
            skipQuoted();
            return new Token(Kind.QUOTED, unescape(text.substring(start + 1, at - 1)), start);
        }
        if (OPENERS.indexOf(first) >= 0 && !text.startsWith("[&", at)) {
            skipGroup();
            return new Token(Kind.GROUP, text.substring(start, at), start);
        }
        while (at < text.length() && Character.isDigit(text.charAt(at))) {
            at++;
        }
        if (text.startsWith("<", at) || text.startsWith(">", at) || (at == start && (first == ';' || first == '|'))) {
            at += text.startsWith(">|", at) || text.startsWith(">>", at) ? 2 : 1;
            return new Token(Kind.SIGN, text.substring(start, at), start);
        }
        while (at < text.length() && !Character.isWhitespace(text.charAt(at))) {
            if (text.startsWith("[&", at)) {
                skipGroup();
            } else if ("'\"[({;|<>".indexOf(text.charAt(at)) >= 0) {
                break;
            } else {
                at++;
            }
        }
        return new Token(Kind.WORD, text.substring(start, at), start);
    }

    private void skipQuoted() {
        int start = at;
        char quote = text.charAt(at++);
        while (at < text.length() && text.charAt(at) != quote) {
            at += text.charAt(at) == '\\' ? 2 : 1;
        }
        if (at++ >= text.length()) {
            throw new Unclosed(quote, start);
        }
    }

    private void skipGroup() {
        int start = at;
        int depth = 0;
        do {
            if (at >= text.length()) {
                throw new Unclosed(text.charAt(start), start);
            }
            char sign = text.charAt(at);
            if (sign == '\'' || sign == '"') {
                skipQuoted();
            } else {
                depth += OPENERS.indexOf(sign) >= 0 ? 1 : 0;
                depth -= CLOSERS.indexOf(sign) >= 0 ? 1 : 0;
                at++;
            }
        } while (depth > 0);
    }

    private static String unescape(String quoted) {
        return quoted.indexOf('\\') < 0 ? quoted : quoted.replaceAll("\\\\([\\\\'/])", "$1");
    }

    static String quoted(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }
}
