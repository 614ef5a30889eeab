package dev.keepone.files.scan;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Words;

/** Whether a backslash starts an escape, as in the text of PostgreSQL's COPY and of mysql --batch. */
public enum Escapes {
    BACKSLASH,
    NONE;

    private static final String LETTERS = "\\tnrbfv0";
    private static final String MEANINGS = "\\\t\n\r\b\f\013\0";

    /** How many of the letters are common enough to be a sign. In a path, a backslash and b or 0 are likelier. */
    private static final int TELLING = 4;

    /** Whether a text has a backslash, and each of them may start an escape. */
    static boolean mayBeIn(String text) {
        int at = text.indexOf('\\');
        boolean any = at >= 0;
        for (; at >= 0; at = text.indexOf('\\', at + 2)) {
            int letter = at + 1 < text.length() ? LETTERS.indexOf(text.charAt(at + 1)) : -1;
            if (letter < 0 || letter >= TELLING) {
                return text.equals("\\N");
            }
        }
        return any;
    }

    /** Fills a cell with the value of some escaped text. */
    static void decode(byte[] bytes, int from, int to, Cell cell) {
        int backslash = Words.indexOf(bytes, from, to, '\\', '\\');
        if (backslash == to) {
            cell.set(bytes, from, to);
            return;
        }
        Bytes value = cell.buffer();
        boolean isNull = to - from == 2 && backslash == from && bytes[from + 1] == 'N';
        for (int at = from; at < to && !isNull; at++) {
            int letter = bytes[at] == '\\' && at + 1 < to ? LETTERS.indexOf(bytes[++at]) : -1;
            value.add(letter < 0 ? bytes[at] : MEANINGS.charAt(letter));
        }
        cell.setToBuffer();
    }

    /** Adds a value, escaped. */
    public static void encode(byte[] bytes, int from, int to, Bytes out) {
        for (int at = from; at < to; at++) {
            int letter = MEANINGS.indexOf(bytes[at]);
            if (letter >= 0) {
                out.add('\\');
            }
            out.add(letter < 0 ? bytes[at] : LETTERS.charAt(letter));
        }
    }
}
