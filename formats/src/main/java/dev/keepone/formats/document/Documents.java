package dev.keepone.formats.document;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.KeeponeException;
import dev.keepone.formats.RuleFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a file of YAML, JSON or TOML. Nothing in one names a class or runs code. */
public final class Documents {
    static final int DEEPEST = 100;

    private static final Pattern JSON_START = Pattern.compile("\\s*+\\{\\s*+[\"}]");
    private static final Pattern NAMED_LINE =
            Pattern.compile("([ \\t]*+)(?:[\"']?+([\\w$][\\w$ -]*+)[\"']?+\\s*+([:=])|\\[[\\w.]++])");
    private static final Pattern FLOW_NAME = Pattern.compile("[{,]\\s*+[\"']?+([\\w-]++)[\"']?+\\s*+:");

    private Documents() {}

    /** The mapping that the file must consist of. */
    public static Node.Mapping read(RuleFile file, int mostMegabytes) {
        String name = file.path().toString();
        String text = file.text(mostMegabytes);
        if (isJson(file)) {
            return mapping(JsonReader.read(text, line -> new Place(name, line)));
        }
        return mapping(isToml(file) ? TomlReader.read(text, name) : YamlReader.read(text, name));
    }

    /** Reads a field whose text is itself a JSON object. All of it lies on the field's line. */
    public static Node.Mapping embedded(Field field) {
        return mapping(JsonReader.read(field.text(), line -> field.place()));
    }

    private static Node.Mapping mapping(Node node) {
        if (node instanceof Node.Mapping mapping) {
            return mapping;
        }
        throw node.place().fault("fields with names and values were expected here.");
    }

    /** The names of the outermost fields in the file's head. It never fails, so it can tell what a broken file is. */
    public static List<String> outerNames(RuleFile file) {
        if (isJson(file)) {
            return JsonReader.outerNames(file.head());
        }
        List<String> lines = content(file);
        if (!lines.isEmpty() && lines.getFirst().stripLeading().startsWith("{")) {
            return FLOW_NAME
                    .matcher(String.join(" ", lines))
                    .results()
                    .map(found -> found.group(1))
                    .toList();
        }
        List<String> names = new ArrayList<>();
        String margin = null;
        for (String line : lines) {
            Matcher named = NAMED_LINE.matcher(line);
            if (!named.lookingAt()) {
                if (margin == null) {
                    break;
                }
                continue;
            }
            if (named.group(2) == null) {
                // What follows a TOML table's heading belongs to the table.
                break;
            }
            margin = margin == null ? named.group(1) : margin;
            if (named.group(1).equals(margin)) {
                names.add(named.group(2).strip());
            }
        }
        return List.copyOf(names);
    }

    /** The head's lines, without comments and YAML's markers. */
    private static List<String> content(RuleFile file) {
        return file.head()
                .lines()
                .filter(line -> !line.isBlank() && "#%!".indexOf(line.strip().charAt(0)) < 0 && !line.startsWith("---"))
                .toList();
    }

    private static boolean isJson(RuleFile file) {
        return JSON_START.matcher(file.head()).lookingAt();
    }

    private static boolean isToml(RuleFile file) {
        Matcher first = NAMED_LINE.matcher(content(file).stream().findFirst().orElse(""));
        return file.path().toString().toLowerCase(Locale.ROOT).endsWith(".toml")
                || (first.lookingAt() && "=".equals(first.group(3)));
    }

    static KeeponeException notPlainData(Place place, String tag) {
        return place.fault(
                quote(tag) + " asks for an object to be built, and keepone reads only plain data. Give names,"
                        + " lists and true or false; for an ascending order or a place for nulls, add --order-by.");
    }

    static void requireShallow(int depth, Place place) {
        if (depth > DEEPEST) {
            throw place.fault("values are nested deeper than the limit of " + DEEPEST + " levels.");
        }
    }
}
