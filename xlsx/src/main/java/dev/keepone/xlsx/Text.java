package dev.keepone.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.files.io.Bytes;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The characters of one cell, in an array that is reused. */
final class Text {
    /** How a workbook spells a character that XML cannot hold, such as a carriage return. */
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    private char[] chars = new char[256];
    private int length;

    void set(String text) {
        length = 0;
        text.getChars(0, text.length(), room(text.length()), 0);
        length = text.length();
    }

    void clear() {
        length = 0;
    }

    void append(char[] more, int from, int count) {
        System.arraycopy(more, from, room(count), length, count);
        length += count;
    }

    private char[] room(int more) {
        if (more > chars.length - length) {
            chars = Arrays.copyOf(chars, 2 * (length + more));
        }
        return chars;
    }

    char[] chars() {
        return chars;
    }

    int length() {
        return length;
    }

    /** Adds the text, with its escapes undone, as a cell of CSV. */
    void addTo(Bytes out) {
        byte[] target = out.room(length);
        int start = out.length();
        boolean plain = length == 0 || chars[0] > ' ';
        for (int at = 0; at < length && plain; at++) {
            char character = chars[at];
            target[start + at] = (byte) character;
            plain = character >= ' ' && character < 0x80 && character != ',' && character != '"';
            plain &= character != 'x' || at == 0 || chars[at - 1] != '_';
        }
        if (plain) {
            out.setLength(start + length);
        } else {
            addCell(unescaped(toString()), out);
        }
    }

    private static String unescaped(String text) {
        if (!text.contains("_x")) {
            return text;
        }
        return ESCAPE.matcher(text)
                .replaceAll(
                        escape -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16))));
    }

    /** A cell of spaces is quoted too, since alone it would make a blank line. */
    static void addCell(String text, Bytes out) {
        boolean quoted = text.indexOf(',') >= 0
                || text.indexOf('"') >= 0
                || text.indexOf('\n') >= 0
                || text.indexOf('\r') >= 0
                || text.isBlank();
        out.add((quoted ? '"' + text.replace("\"", "\"\"") + '"' : text).getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return new String(chars, 0, length);
    }
}
