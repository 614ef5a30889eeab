package dev.keepone.report;

import java.util.Locale;

/** Which characters a reader cannot see, and how text is shortened. */
final class Characters {
    private Characters() {}

    /** Whether a character is blank without being a plain space, has no shape, or changes how its neighbours show. */
    static boolean isHidden(int character) {
        return switch (Character.getType(character)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.PRIVATE_USE,
                    Character.UNASSIGNED,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> true;
            case Character.SPACE_SEPARATOR -> character != ' ';
            default -> isFiller(character) || isVariationSelector(character);
        };
    }

    /** Unicode counts these as letters, marks or symbols, but fonts draw nothing. */
    private static boolean isFiller(int character) {
        return switch (character) {
            case 0x034f, 0x115f, 0x1160, 0x17b4, 0x17b5, 0x2800, 0x3164, 0xffa0 -> true;
            default -> false;
        };
    }

    private static boolean isVariationSelector(int character) {
        return (character >= 0x180b && character <= 0x180f)
                || (character >= 0xfe00 && character <= 0xfe0f)
                || (character >= 0xe0100 && character <= 0xe01ef);
    }

    static String name(int character) {
        return switch (character) {
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> String.format(Locale.ROOT, "U+%04X", character);
        };
    }

    /** The text, or else its start and an ellipsis. */
    static String cut(String text, int longest) {
        return text.length() <= longest ? text : text.substring(0, boundary(text, longest - 1)) + "…";
    }

    /** As {@link #cut}, but keeps both ends, since paths and generated names often differ only in the last. */
    static String cutMiddle(String text, int longest) {
        return text.length() <= longest
                ? text
                : cut(text, longest / 2) + text.substring(boundary(text, text.length() - longest / 2));
    }

    /** A position, moved back if it would part a surrogate pair. */
    static int boundary(String text, int at) {
        return at > 0 && at < text.length() && Character.isLowSurrogate(text.charAt(at)) ? at - 1 : at;
    }
}
