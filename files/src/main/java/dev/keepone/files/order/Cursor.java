package dev.keepone.files.order;

import static java.nio.charset.StandardCharsets.UTF_8;

/** A place in a value's bytes, for the parsers of numbers and dates. */
class Cursor {
    static final int END = -1;

    byte[] bytes = new byte[0];
    int at;
    int end;

    /** How many digits the last {@link #number} had. */
    int digits;

    @SuppressWarnings("ReferenceEquality")
    final void start(byte[] value, int from, int to) {
        // Not stored needlessly, for the reason given in Cell.
        if (bytes != value) {
            bytes = value;
        }
        at = from;
        end = to;
    }

    final int peek() {
        return peek(0);
    }

    final int peek(int ahead) {
        return at + ahead < end ? bytes[at + ahead] & 0xff : END;
    }

    final boolean atEnd() {
        return at == end;
    }

    final boolean take(int character) {
        if (peek() != character) {
            return false;
        }
        at++;
        return true;
    }

    /** Takes exactly these bytes, or ASCII letters in either case if given in lower case. */
    final boolean take(byte[] text) {
        for (int index = 0; index < text.length; index++) {
            int character = peek(index);
            if ((isLetter(character) ? character | 0x20 : character) != (text[index] & 0xff)) {
                return false;
            }
        }
        at += text.length;
        return true;
    }

    /** Takes the first that matches and returns its index, or -1. */
    final int takeOneOf(byte[][] texts) {
        for (int index = 0; index < texts.length; index++) {
            if (take(texts[index])) {
                return index;
            }
        }
        return -1;
    }

    /** Skips spaces, the two no-break ones included, and tells whether there were any. */
    final boolean skipSpaces() {
        int from = at;
        while (true) {
            int character = peek();
            if (character == ' ') {
                at++;
            } else if (character == 0xc2 && peek(1) == 0xa0) {
                at += 2;
            } else if (character == 0xe2 && peek(1) == 0x80 && peek(2) == 0xaf) {
                at += 3;
            } else {
                return at > from;
            }
        }
    }

    /** Reads up to nine digits. */
    final int number() {
        return number(9);
    }

    final int number(int mostDigits) {
        int value = 0;
        for (digits = 0; digits < mostDigits && isDigit(peek()); digits++) {
            value = 10 * value + (bytes[at++] - '0');
        }
        return value;
    }

    static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }

    static boolean isLetter(int character) {
        return (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
    }

    static byte[][] spellings(String... texts) {
        byte[][] spellings = new byte[texts.length][];
        for (int index = 0; index < texts.length; index++) {
            spellings[index] = texts[index].getBytes(UTF_8);
        }
        return spellings;
    }
}
