package dev.keepone.xlsx;

import java.util.Locale;
import java.util.regex.Pattern;

/** Tells from a format code, such as {@code d-mmm-yy} or {@code 00000}, what a number stands for. */
final class FormatCodes {
    /** Excel takes no longer one. */
    private static final int LONGEST_CODE = 255;

    /** Quoted and escaped text, padding, and brackets other than those of elapsed time. */
    private static final Pattern DECORATION = Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?!(?:h+|m+|s+)])[^]]*]");

    private FormatCodes() {}

    /** The codes of these are not in the file. From 27 on, most are those of Asian locales. */
    static NumberFormat builtIn(int id, boolean from1904) {
        return switch (id) {
            case 14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58, 71, 72, 73, 74, 77, 81 ->
                new DateFormat(DateFormat.Kind.DATE, from1904);
            case 18, 19, 20, 21, 32, 33, 34, 35, 45, 47, 52, 53, 55, 56, 75, 76, 78, 80 ->
                new DateFormat(DateFormat.Kind.TIME, from1904);
            case 46, 79 -> new DateFormat(DateFormat.Kind.ELAPSED, from1904);
            default -> PlainFormat.INSTANCE;
        };
    }

    static NumberFormat parse(String code, boolean from1904) {
        if (code.length() > LONGEST_CODE) {
            return PlainFormat.INSTANCE;
        }
        String all = DECORATION.matcher(code.toLowerCase(Locale.ROOT)).replaceAll("");
        String letters = all.split(";", -1)[0].replaceFirst("(s]?)[.,]0+", "$1");
        if (letters.matches(".*[0#?].*")) {
            return PaddedFormat.parse(code).orElse(PlainFormat.INSTANCE);
        }
        if (letters.contains("[")) {
            return new DateFormat(DateFormat.Kind.ELAPSED, from1904);
        }
        boolean time = letters.contains("h") || letters.contains("s");
        if (letters.contains("y") || letters.contains("d") || (letters.contains("m") && !time)) {
            // LibreOffice calls General "Standard" in some languages.
            return letters.equals("standard") ? PlainFormat.INSTANCE : new DateFormat(DateFormat.Kind.DATE, from1904);
        }
        return time ? new DateFormat(DateFormat.Kind.TIME, from1904) : PlainFormat.INSTANCE;
    }
}
