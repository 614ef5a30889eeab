package dev.keepone.formats.datastage;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.flow.Field;
import dev.keepone.core.flow.FileFormat;
import dev.keepone.core.flow.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A file's {@code record {properties} (fields)}. */
record RecordSchema(List<Field> fields, FileFormat format) {
    private static final int DEEPEST = 16;

    /** The properties that are understood, or that do not change what a good line means. */
    private static final Set<String> SUPPORTED = Set.of(("delim delim_string final_delim quote null_field record_delim"
                    + " record_delim_string date_format time_format timestamp_format drop default padchar text ascii"
                    + " max_width fix_zero nofix_zero cycle random null print_field native_endian")
            .split(" ", -1));

    private record Entry(Field field, Map<String, String> properties) {}

    static RecordSchema parse(String text, boolean header) {
        Words words = new Words(text, "the schema");
        if (!words.take("record")) {
            throw words.expected("\"record\"");
        }
        Map<String, String> record = properties(words, Map.of());
        List<Entry> entries = new ArrayList<>();
        addFields(words, "", record, entries, 0);
        List<Field> fields = entries.stream()
                .filter(entry -> !entry.properties().containsKey("drop"))
                .map(Entry::field)
                .toList();
        return new RecordSchema(fields, format(record, entries, header));
    }

    private static void addFields(
            Words words, String prefix, Map<String, String> inherited, List<Entry> entries, int depth) {
        if (depth > DEEPEST) {
            throw new KeeponeException("Its subrecords are nested deeper than the limit of " + DEEPEST + ".");
        }
        words.expect('(');
        while (!words.take(')')) {
            String name = prefix + words.name("a column");
            if (words.sees('[')) {
                throw new KeeponeException("Its column " + quote(name) + " is a vector, which has no translation.");
            }
            words.expect(':');
            boolean nullable = words.take("nullable");
            words.take("not_nullable");
            if (words.take("subrec")) {
                addFields(words, name + ".", properties(words, inherited), entries, depth + 1);
            } else {
                entries.add(new Entry(new Field(name, words.type(), nullable), properties(words, inherited)));
            }
            words.take(';');
        }
    }

    private static Map<String, String> properties(Words schema, Map<String, String> inherited) {
        Optional<String> list = schema.enclosed('{', '}');
        if (list.isEmpty()) {
            return inherited;
        }
        Map<String, String> properties = new LinkedHashMap<>(inherited);
        Words words = new Words(list.get(), "the schema's properties");
        while (!words.atEnd()) {
            if (!words.take(',')) {
                String name = words.name("a property").toLowerCase(Locale.ROOT);
                boolean hasValue = words.take('=');
                properties.put(name, hasValue ? words.enclosed('{', '}').orElseGet(() -> words.value(",")) : "");
            }
        }
        return properties;
    }

    private static FileFormat format(Map<String, String> record, List<Entry> entries, boolean header) {
        List<String> problems = new ArrayList<>();
        String delimiter = delimiter(record);
        List<FileFormat.Cell> cells = new ArrayList<>();
        for (Entry entry : entries) {
            Map<String, String> properties = entry.properties();
            properties.keySet().stream()
                    .filter(name -> !SUPPORTED.contains(name))
                    .forEach(name -> problems.add("it has the property " + quote(name)));
            if (!delimiter(properties).equals(delimiter) && cells.size() < entries.size() - 1) {
                problems.add("its columns have different delimiters");
            }
            String quote = character(properties.getOrDefault("quote", "none"));
            String pattern = entry.field().type().kind().name().toLowerCase(Locale.ROOT) + "_format";
            cells.add(new FileFormat.Cell(
                    entry.field().name(),
                    quote.length() == 1 ? Optional.of(quote.charAt(0)) : Optional.empty(),
                    Optional.ofNullable(properties.get("null_field")),
                    Optional.ofNullable(properties.get(pattern))));
        }
        if (delimiter.length() != 1 && entries.size() > 1) {
            problems.add("its columns are not separated by one character");
        }
        String last = character(record.getOrDefault("final_delim", "end"));
        if (last.length() == 1 && !last.equals(delimiter) && !last.equals("\n")) {
            problems.add("its lines end with a delimiter of their own");
        }
        String lineEnd = record.getOrDefault("record_delim_string", record.getOrDefault("record_delim", "\n"));
        if (!lineEnd.equals("\n") && !lineEnd.equals("\r\n")) {
            problems.add("its records are not lines");
        }
        // A lone column needs no delimiter, and no text holds the unit separator.
        char separator = delimiter.length() == 1 ? delimiter.charAt(0) : '\u001f';
        return new FileFormat(
                separator,
                lineEnd,
                header,
                last.equals(delimiter) && last.length() == 1,
                cells,
                problems.stream().findFirst());
    }

    private static String delimiter(Map<String, String> properties) {
        return properties.getOrDefault("delim_string", character(properties.getOrDefault("delim", "none")));
    }

    private static String character(String value) {
        return switch (value) {
            case "comma" -> ",";
            case "tab" -> "\t";
            case "double" -> "\"";
            case "single" -> "'";
            default -> value;
        };
    }
}
