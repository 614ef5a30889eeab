package dev.keepone.report;

import static dev.keepone.core.Wording.count;

import java.text.Normalizer;

/** Writes a value so that two which differ never look alike for want of a visible character. */
final class CellText {
    static final int LONGEST = 100;
    private static final int CONTEXT = 30;

    private CellText() {}

    static void write(Html html, String text) {
        write(html, text, 0);
    }

    /** Of a long text, writes a part that takes in the given position, and points that out. */
    static void write(Html html, String text, int focus) {
        if (text.isEmpty()) {
            html.element("span.absent", "empty");
            return;
        }
        boolean fromStart = text.length() <= LONGEST || focus < LONGEST - CONTEXT;
        int from = fromStart ? 0 : Characters.boundary(text, Math.min(focus, text.length()) - CONTEXT);
        int to = Characters.boundary(text, Math.min(text.length(), from + LONGEST));
        // An accent of its own looks just like the accented letter that it does not equal.
        boolean spellsAccents = !Normalizer.isNormalized(text.substring(from, to), Normalizer.Form.NFC);
        html.open(to - from < text.length() ? "bdi.part" : "bdi");
        ellipsis(html, from > 0);
        for (int at = from; at < to; at += Character.charCount(text.codePointAt(at))) {
            int character = text.codePointAt(at);
            if (character == ' ' && !isBetweenWords(text, at)) {
                html.element("span.space", "·");
            } else if (Characters.isHidden(character)
                    || (spellsAccents && Character.getType(character) == Character.NON_SPACING_MARK)) {
                html.element("span.sign", Characters.name(character));
            } else if (at == focus && focus > CONTEXT) {
                html.element("mark", Character.toString(character));
            } else {
                html.text(Character.toString(character));
            }
        }
        ellipsis(html, to < text.length());
        html.close();
        if (to - from < text.length()) {
            html.text(" ").element("span.cut", "cut from " + count(text.codePointCount(0, text.length()), "character"));
        }
    }

    private static void ellipsis(Html html, boolean isCut) {
        if (isCut) {
            html.element("span.cut", "…");
        }
    }

    private static boolean isBetweenWords(String text, int space) {
        return space > 0 && space < text.length() - 1 && text.charAt(space - 1) != ' ' && text.charAt(space + 1) != ' ';
    }

    /** Where two texts part. */
    static int mismatch(String one, String other) {
        int at = 0;
        while (at < one.length() && at < other.length() && one.charAt(at) == other.charAt(at)) {
            at++;
        }
        return Characters.boundary(one, at);
    }
}
