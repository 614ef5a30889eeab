package dev.keepone.report;

import static dev.keepone.core.Wording.count;
import static dev.keepone.core.Wording.number;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The frame of every page, and the parts that pages share. */
final class Page {
    static final String DOCTYPE = "<!DOCTYPE html";
    static final int LONGEST_NAME = 80;
    static final int LONGEST_SENTENCE = 600;

    private static final int MOST_SOURCES = 5;
    private static final double THINNEST_BAR = 0.6;

    private Page() {}

    /** The policy lets a browser apply the page's own style sheet, and neither run nor fetch anything. */
    static String of(String command, String subject, List<String> sources, Consumer<Html> content) {
        String title = subject + " in " + briefly(sources);
        Html body = new Html().open("body").open("main");
        body.element("p.brand", "keepone " + command + " · " + inFull(sources)).element("h1", title);
        content.accept(body);
        String now =
                ZonedDateTime.now(ZoneOffset.UTC).format(DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT));
        body.element("footer", "Written by keepone " + command + " on " + now + " UTC. It changed nothing.");
        String style = style();
        return """
                %s>
                <html lang="en"><head><meta charset="utf-8">
                <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-%s'; base-uri 'none'; form-action 'none'">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                %s
                <style>%s</style></head>
                %s</html>
                """.formatted(
                        DOCTYPE,
                        digest(style),
                        new Html().element("title", title),
                        style,
                        body.close().close());
    }

    /** On one line, so that its digest outlasts a mail program or a checkout that changes line ends. */
    private static String style() {
        try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream("page.css"))) {
            return new String(in.readAllBytes(), UTF_8).replaceAll("\\s+", " ");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String digest(String text) {
        try {
            return Base64.getEncoder()
                    .encodeToString(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    static String name(String name) {
        return Characters.cutMiddle(name, LONGEST_NAME);
    }

    /** Such as "a.csv and 2 more", with no folders. */
    private static String briefly(List<String> sources) {
        String first = name(sources.getFirst().replaceFirst("^.*[/\\\\](?=[^./\\\\])", ""));
        return sources.size() == 1 ? first : first + " and " + number(sources.size() - 1) + " more";
    }

    private static String inFull(List<String> sources) {
        return sources.stream().limit(MOST_SOURCES).map(Page::name).collect(Collectors.joining(", "))
                + (sources.size() > MOST_SOURCES ? " and " + number(sources.size() - MOST_SOURCES) + " more" : "");
    }

    /** One of the large figures at the top. Its tone is a class of the style sheet. */
    static void tile(Html html, String tone, String label, long figure, String remark) {
        html.open("div.tile." + tone).element("dt", label).element("dd.figure", number(figure));
        html.element("dd.remark", remark).close();
    }

    /** Writes sentences as a list, if there are any. */
    static void notes(Html html, String selector, List<String> sentences, int most) {
        if (!sentences.isEmpty()) {
            html.open(selector);
            sentences.stream().limit(most).forEach(note -> html.element("li", Characters.cut(note, LONGEST_SENTENCE)));
            if (sentences.size() > most) {
                html.element("li", "Not shown: " + count(sentences.size() - most, "more message") + ".");
            }
            html.close();
        }
    }

    /** Starts a table and its body. A heading that starts with # is that of a column of numbers. */
    static void openTable(Html html, String selector, String... headings) {
        html.open(selector).open("thead").open("tr");
        for (String heading : headings) {
            html.element(heading.startsWith("#") ? "th.number" : "th", heading.replace("#", ""));
        }
        html.close().close().open("tbody");
    }

    /** A bar that fills a share of its track. The policy forbids style attributes, so it is drawn in SVG. */
    static void bar(Html html, String tone, long part, long whole) {
        double share = 100.0 * part / Math.max(1, whole);
        // Neither the bar nor the rest of its track may vanish, unless it is nothing.
        double width = part == 0 || part == whole ? share : Math.clamp(share, THINNEST_BAR, 100 - THINNEST_BAR);
        html.open("svg.bar." + tone, "aria-hidden", true)
                .element("rect", "", "width", String.format(Locale.ROOT, "%.1f%%", width), "height", "100%")
                .close();
    }

    /** Never rounds some to none, or most to all. */
    static String percent(long part, long whole) {
        double share = 100.0 * part / Math.max(1, whole);
        if (part > 0 && share < 0.1) {
            return "<0.1%";
        }
        return part < whole && share > 99.9
                ? ">99.9%"
                : String.format(Locale.ROOT, "%.1f%%", share).replace(".0%", "%");
    }
}
