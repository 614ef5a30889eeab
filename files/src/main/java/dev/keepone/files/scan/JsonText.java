package dev.keepone.files.scan;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * JSON's grammar over the bytes of one line, which must end with a line end. Each {@code skip} method checks what it
 * passes and returns the position after it. A general parser would build objects for cells that are only ever copied.
 */
final class JsonText {
    static final int DEEPEST = 1000;

    private static final long QUOTES = Words.repeat('"');
    private static final long BACKSLASHES = Words.repeat('\\');
    private static final long PAST_LINE_ENDS = Words.repeat('\r' + 1);
    private static final String ESCAPES = "\"\\/bfnrt";
    private static final String ESCAPED = "\"\\/\b\f\n\r\t";

    /** The last three are not JSON, but Python writes them. */
    private static final byte[][] WORDS = {
        ascii("null"), ascii("true"), ascii("false"), ascii("NaN"), ascii("Infinity"), ascii("-Infinity")
    };

    private JsonText() {}

    /** Text that breaks the grammar. */
    static final class Malformed extends RuntimeException {
        private static final long serialVersionUID = 1L;

        final int at;

        Malformed(int at, String expected) {
            super(expected, null, false, false);
            this.at = at;
        }
    }

    private static byte[] ascii(String text) {
        return text.getBytes(US_ASCII);
    }

    static int skipSpaces(byte[] bytes, int from) {
        int at = from;
        while (bytes[at] == ' ' || bytes[at] == '\t') {
            at++;
        }
        return at;
    }

    /** Skips a character and the spaces on both sides of it. */
    static int skip(byte[] bytes, int from, char expected) {
        int at = skipSpaces(bytes, from);
        if (bytes[at] != expected) {
            throw new Malformed(at, "'" + expected + "'");
        }
        return skipSpaces(bytes, at + 1);
    }

    static int skipValue(byte[] bytes, int at, int depth) {
        byte first = bytes[at];
        if (first == '"') {
            return skipString(bytes, at);
        }
        if (first == '{' || first == '[') {
            return skipContainer(bytes, at, depth);
        }
        int digit = first == '-' ? at + 1 : at;
        return isDigit(bytes[digit]) ? skipNumber(bytes, digit) : skipWord(bytes, at);
    }

    static int skipString(byte[] bytes, int from) {
        if (bytes[from] != '"') {
            throw new Malformed(from, "a name in double quotes");
        }
        int at = from + 1;
        while (true) {
            long word = Words.load(bytes, at);
            long controls = (word - PAST_LINE_ENDS) & ~word & Words.HIGH_BITS;
            long found = Words.firstZero(word ^ QUOTES) | Words.firstZero(word ^ BACKSLASHES) | controls;
            if (found == 0) {
                at += Long.BYTES;
                continue;
            }
            at += Long.numberOfTrailingZeros(found) >>> 3;
            if (bytes[at] == '"') {
                return at + 1;
            }
            at = skipInsideString(bytes, at);
        }
    }

    private static int skipInsideString(byte[] bytes, int at) {
        if (LineEnds.isLineEnd(bytes[at])) {
            throw new Malformed(at, "a closing quote");
        }
        if (bytes[at] != '\\') {
            return at + 1;
        }
        if (bytes[at + 1] == 'u' && codeUnit(bytes, at) >= 0) {
            return at + 6;
        }
        if (ESCAPES.indexOf(bytes[at + 1]) < 0) {
            throw new Malformed(at, "an escape such as \\\\, \\n or \\u00e9");
        }
        return at + 2;
    }

    /** The value of the escape that starts at a backslash and has four hexadecimal digits, or a negative number. */
    private static int codeUnit(byte[] bytes, int at) {
        int value = 0;
        for (int digit = at + 2; digit < at + 6; digit++) {
            value = (value << 4) | Character.digit(bytes[digit] & 0xff, 16);
        }
        return value;
    }

    private static int skipNumber(byte[] bytes, int from) {
        int at = skipDigits(bytes, from);
        if (bytes[at] == '.') {
            at = skipDigits(bytes, at + 1);
        }
        if ((bytes[at] | 0x20) == 'e') {
            at = skipDigits(bytes, bytes[at + 1] == '+' || bytes[at + 1] == '-' ? at + 2 : at + 1);
        }
        return at;
    }

    private static int skipDigits(byte[] bytes, int from) {
        int at = Words.skipDigits(bytes, from, bytes.length);
        if (at == from) {
            throw new Malformed(at, "a digit");
        }
        return at;
    }

    private static boolean isDigit(byte value) {
        return value >= '0' && value <= '9';
    }

    private static int skipWord(byte[] bytes, int at) {
        for (byte[] word : WORDS) {
            if (bytes[at] == word[0] && Arrays.equals(bytes, at, at + word.length, word, 0, word.length)) {
                return at + word.length;
            }
        }
        throw new Malformed(at, "a value");
    }

    private static int skipContainer(byte[] bytes, int from, int depth) {
        if (depth >= DEEPEST) {
            throw new Malformed(from, "no more than the limit of " + DEEPEST + " levels of nesting");
        }
        boolean object = bytes[from] == '{';
        char closer = object ? '}' : ']';
        int at = skipSpaces(bytes, from + 1);
        for (boolean first = true; bytes[at] != closer; first = false) {
            if (!first) {
                at = skip(bytes, at, ',');
            }
            if (object) {
                at = skip(bytes, skipString(bytes, at), ':');
            }
            at = skipSpaces(bytes, skipValue(bytes, at, depth + 1));
        }
        return at + 1;
    }

    /** Adds the UTF-8 of a checked string's content. A lone surrogate is encoded as if it were a character. */
    static void unescape(byte[] bytes, int from, int to, Bytes out) {
        for (int at = from; at < to; ) {
            int backslash = Words.indexOf(bytes, at, to, '\\', '\\');
            out.add(bytes, at, backslash);
            if (backslash == to) {
                return;
            }
            if (bytes[backslash + 1] != 'u') {
                out.add(ESCAPED.charAt(ESCAPES.indexOf(bytes[backslash + 1])));
                at = backslash + 2;
                continue;
            }
            int character = codeUnit(bytes, backslash);
            at = backslash + 6;
            if (Character.isHighSurrogate((char) character)
                    && bytes[at] == '\\'
                    && bytes[at + 1] == 'u'
                    && Character.isLowSurrogate((char) codeUnit(bytes, at))) {
                character = Character.toCodePoint((char) character, (char) codeUnit(bytes, at));
                at += 6;
            }
            out.addCodePoint(character);
        }
    }

    /** Adds a checked value without spaces, with members sorted by name and strings escaped in one way. */
    static int normalize(byte[] bytes, int from, Bytes out) {
        if (bytes[from] == '{' || bytes[from] == '[') {
            return normalizeContainer(bytes, from, out);
        }
        int to = skipValue(bytes, from, 0);
        if (bytes[from] != '"' || Words.indexOf(bytes, from, to, '\\', '\\') == to) {
            out.add(bytes, from, to);
            return to;
        }
        Bytes text = new Bytes();
        unescape(bytes, from + 1, to - 1, text);
        out.add('"');
        for (int at = 0; at < text.length(); at++) {
            if (text.array()[at] == '"' || text.array()[at] == '\\') {
                out.add('\\');
            }
            out.add(text.array()[at]);
        }
        out.add('"');
        return to;
    }

    private static int normalizeContainer(byte[] bytes, int from, Bytes out) {
        boolean object = bytes[from] == '{';
        char closer = object ? '}' : ']';
        out.add(bytes[from]);
        List<Member> members = new ArrayList<>();
        int at = skipSpaces(bytes, from + 1);
        for (boolean first = true; bytes[at] != closer; first = false) {
            if (!first) {
                at = skip(bytes, at, ',');
                out.add(',');
            }
            if (object) {
                int start = out.length();
                at = skip(bytes, normalize(bytes, at, out), ':');
                int nameEnd = out.length();
                out.add(':');
                at = skipSpaces(bytes, normalize(bytes, at, out));
                members.add(new Member(start, nameEnd, out.length()));
            } else {
                at = skipSpaces(bytes, normalize(bytes, at, out));
            }
        }
        if (members.size() > 1) {
            sort(members, out);
        }
        out.add(closer);
        return at + 1;
    }

    private record Member(int start, int nameEnd, int end) {}

    private static void sort(List<Member> members, Bytes out) {
        int base = members.get(0).start;
        byte[] text = Arrays.copyOfRange(out.array(), base, out.length());
        members.sort((one, other) -> Arrays.compareUnsigned(
                text, one.start - base, one.nameEnd - base, text, other.start - base, other.nameEnd - base));
        out.setLength(base);
        for (Member member : members) {
            if (out.length() > base) {
                out.add(',');
            }
            out.add(text, member.start - base, member.end - base);
        }
    }
}
