package dev.keepone.report;

import java.util.ArrayDeque;
import java.util.Deque;

/** Markup being written. Every text and attribute value is escaped here, and there is no way round. Not thread-safe. */
final class Html {
    private static final int FULL_SIZE = 800_000;

    private final StringBuilder markup = new StringBuilder();
    private final Deque<String> openTags = new ArrayDeque<>();
    private long size;

    /**
     * Starts an element.
     *
     * @param selector the tag, then perhaps classes, as in {@code td.number.dim}
     * @param attributes names and values in turn
     */
    Html open(String selector, Object... attributes) {
        String[] parts = selector.split("\\.", 2);
        openTags.push(parts[0]);
        add("<" + parts[0]);
        if (parts.length > 1) {
            add(" class=\"" + parts[1].replace('.', ' ') + "\"");
        }
        for (int index = 0; index < attributes.length; index += 2) {
            add(" " + attributes[index] + "=\"")
                    .text(attributes[index + 1].toString())
                    .add("\"");
        }
        return add(">");
    }

    /** Ends the element that was started last. */
    Html close() {
        return add("</" + openTags.pop() + ">");
    }

    Html element(String selector, String text, Object... attributes) {
        return open(selector, attributes).text(text).close();
    }

    /** Adds text, with the characters that do not show spelt out. */
    Html text(String text) {
        text.codePoints()
                .forEach(character -> add(
                        switch (character) {
                            case '&' -> "&amp;";
                            case '<' -> "&lt;";
                            case '>' -> "&gt;";
                            case '"' -> "&quot;";
                            default ->
                                Characters.isHidden(character)
                                        ? "[" + Characters.name(character) + "]"
                                        : Character.toString(character);
                        }));
        return this;
    }

    Html add(Html part) {
        return add(part.toString());
    }

    private Html add(String piece) {
        markup.append(piece);
        for (int index = 0; index < piece.length(); index++) {
            size += piece.charAt(index) < 0x80 ? 1 : 3;
        }
        return this;
    }

    /** Whether the page has reached the size at which its lists stop. What is under way is still finished. */
    boolean isFull() {
        return size > FULL_SIZE;
    }

    @Override
    public String toString() {
        if (!openTags.isEmpty()) {
            throw new IllegalStateException("Still open: " + openTags);
        }
        return markup.toString();
    }
}
