package dev.keepone.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.files.io.Bytes;

/** The characters of one cell, in an array that is reused. */
final class Text {
    private char[] chars = new char[256];
    private String text = "";

    void set(String next) {
        text = next;
        if (text.length() > chars.length) {
            chars = new char[2 * text.length()];
        }
        text.getChars(0, text.length(), chars, 0);
    }

    char[] chars() {
        return chars;
    }

    int length() {
        return text.length();
    }

    /** Adds the text as a cell of CSV. */
    void addTo(Bytes out) {
        int length = length();
        byte[] target = out.room(length);
        int start = out.length();
        boolean plain = length == 0 || chars[0] > ' ';
        for (int at = 0; at < length && plain; at++) {
            char character = chars[at];
            target[start + at] = (byte) character;
            plain = character >= ' ' && character < 0x80 && character != ',' && character != '"';
        }
        if (plain) {
            out.setLength(start + length);
        } else {
            addCell(text, out);
        }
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
        return text;
    }
}
