package dev.keepone.formats.datastage;

import java.io.IOException;
import java.io.Reader;
import java.util.Arrays;

/** Steps through the lines of a large text, making no string of those that are passed over. */
final class Lines {
    private static final int LONGEST_MEGABYTES = 16;

    private final Reader reader;
    private char[] buffer = new char[1 << 16];
    private int filled;
    private int next;
    private int rawStart;
    private int rawEnd;
    private int start;
    private int end;
    private long number;
    private boolean afterReturn;

    Lines(Reader reader) {
        this.reader = reader;
    }

    long number() {
        return number;
    }

    boolean advance() throws IOException {
        if (afterReturn && (next < filled || fill()) && buffer[next] == '\n') {
            next++;
        }
        int length = 0;
        do {
            int at = next + length;
            while (at < filled && buffer[at] != '\n' && buffer[at] != '\r') {
                at++;
            }
            length = at - next;
        } while (next + length == filled && fill());
        if (next == filled) {
            return false;
        }
        rawStart = next;
        rawEnd = next + length;
        afterReturn = rawEnd < filled && buffer[rawEnd] == '\r';
        next = Math.min(rawEnd + 1, filled);
        start = rawStart;
        end = rawEnd;
        while (start < end && buffer[start] <= ' ') {
            start++;
        }
        while (start < end && buffer[end - 1] <= ' ') {
            end--;
        }
        number++;
        return true;
    }

    /** Moves the unread text to the front and reads more after it. */
    private boolean fill() throws IOException {
        System.arraycopy(buffer, next, buffer, 0, filled - next);
        filled -= next;
        next = 0;
        if (filled == buffer.length) {
            if (filled >= LONGEST_MEGABYTES << 20) {
                throw new Malformed(number + 1, "the line is longer than the limit of " + LONGEST_MEGABYTES + " MB.");
            }
            buffer = Arrays.copyOf(buffer, filled * 2);
        }
        int read = reader.read(buffer, filled, buffer.length - filled);
        filled += Math.max(read, 0);
        return read > 0;
    }

    /** The length without outer blanks, from which all positions count. */
    int length() {
        return end - start;
    }

    char charAt(int index) {
        return buffer[start + index];
    }

    boolean has(String text, int index) {
        if (index < 0 || index + text.length() > length()) {
            return false;
        }
        for (int offset = 0; offset < text.length(); offset++) {
            if (charAt(index + offset) != text.charAt(offset)) {
                return false;
            }
        }
        return true;
    }

    /** Where the first word ends. */
    int wordLength() {
        int at = start;
        while (at < end && buffer[at] != ' ') {
            at++;
        }
        return at - start;
    }

    String text(int from, int to) {
        return new String(buffer, start + from, to - from);
    }

    void appendTo(StringBuilder text) {
        text.append(buffer, rawStart, rawEnd - rawStart);
    }
}
