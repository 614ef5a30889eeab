package dev.keepone.core.sql;

import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills in {@code {name}} in one pass, so that a value which looks like a placeholder stays as it is. */
final class Template {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{([a-z_]*)}");

    private Template() {}

    static String fill(String template, String value) {
        return template.replace("{}", value);
    }

    static String fill(String template, Map<String, String> values) {
        return PLACEHOLDER
                .matcher(template)
                .replaceAll(found ->
                        Matcher.quoteReplacement(Objects.requireNonNull(values.get(found.group(1)), found.group())));
    }
}
