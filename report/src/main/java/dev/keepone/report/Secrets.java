package dev.keepone.report;

import java.util.regex.Pattern;

/** Tells the values that have no place on a page that is passed around. */
final class Secrets {
    /** How their names end. */
    private static final String SECRET_NAME = "(?i)(pass(word|wd|phrase)|pwd|secret"
            + "|(api|access|auth|bearer|private|refresh|secret|session|user)[ _-]?token|(api|access|private|secret)[ _-]?key)"
            + "s?[ _-]?(hash|digest|salt|plain|text|enc|encrypted|old|new|confirm|confirmation|\\d+)?";

    private static final Pattern SECRET = Pattern.compile(SECRET_NAME + "\\s*$");

    /** A member of JSON or of a struct, or a setting of a connection string. */
    private static final Pattern SECRET_MEMBER = Pattern.compile(SECRET_NAME + "(\\\\*[\"'] ?:| ?=)");

    private Secrets() {}

    static boolean isName(String column) {
        return SECRET.matcher(Page.name(column)).find();
    }

    static boolean areIn(String text) {
        return SECRET_MEMBER.matcher(text).find();
    }
}
