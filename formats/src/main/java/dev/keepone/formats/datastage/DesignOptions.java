package dev.keepone.formats.datastage;

import static java.util.stream.Collectors.joining;

import dev.keepone.core.flow.Field;
import dev.keepone.core.flow.FieldType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes a designed stage's settings as the options that compiling it would give. */
final class DesignOptions {
    private static final char ENTRY = '\u0001';
    private static final char PART = '\u0002';
    private static final char LEVEL = '\u0003';
    private static final Pattern COPIED = Pattern.compile("[\\w$#]+\\.([\\w$#.]+)");
    private static final Pattern CALCULATED = Pattern.compile("(\\w+)\\((?:[\\w$#]+\\.)?([\\w$#.]*)\\)");
    private static final Map<String, String> OPTION_OF_FUNCTION = Map.of(
            "reccount", "countfield",
            "missingvalcount", "missing",
            "variance", "var",
            "standarddeviation", "std",
            "standarderror", "ste",
            "pctcoeffvar", "cv",
            "correctedsumsquares", "css",
            "uncorrectedsumsquares", "uss");

    private static final Set<String> MODES = Set.of("countField", "reduce", "rereduce");
    private static final Set<String> TAKE_A_COLUMN =
            Set.of("key reduce countField count missing sum min max mean range uss css var std ste cv".split(" ", -1));
    private static final Pattern NOT_OF_A_WORD = Pattern.compile("\\W");

    private record Setting(String name, String value) {}

    private DesignOptions() {}

    static String of(Map<String, String> properties) {
        StringBuilder options = new StringBuilder();
        for (Setting setting : settings(properties)) {
            // A name such as asc\desc offers a choice, and the value is the option chosen.
            boolean isFlag = setting.name().contains("\\")
                    || (setting.name().equals(setting.value()) && !takesColumn(setting.name()))
                    || setting.name().equals("method");
            if (isFlag && !setting.value().isBlank()) {
                options.append(" -")
                        .append(NOT_OF_A_WORD.matcher(setting.value()).replaceAll(""));
            } else if (!isFlag && (!setting.value().isBlank() || takesColumn(setting.name()))) {
                options.append(" -")
                        .append(NOT_OF_A_WORD.matcher(setting.name()).replaceAll(""))
                        .append(' ')
                        .append(Tokens.quoted(setting.value()));
            }
        }
        return options.toString();
    }

    private static boolean takesColumn(String name) {
        return TAKE_A_COLUMN.contains(name);
    }

    static String specification(Map<String, String> properties) {
        return settings(properties).stream()
                .filter(setting -> setting.name().equals("modifyspec"))
                .map(Setting::value)
                .collect(joining(";\n", "'", "\n'"));
    }

    private static List<Setting> settings(Map<String, String> properties) {
        List<Setting> settings = new ArrayList<>();
        String selection = properties.getOrDefault("selection", "");
        properties.forEach((name, value) -> {
            // An aggregator remembers the settings of the modes that are not selected.
            boolean unselected = MODES.contains(name) && !selection.isEmpty() && !name.startsWith(selection);
            if (unselected || name.equals("operator") || name.equals("selection")) {
                return;
            }
            if (value.indexOf(PART) < 0) {
                settings.add(new Setting(name, value));
            }
            for (String entry : value.split(String.valueOf(ENTRY), -1)) {
                String[] parts = entry.replace(String.valueOf(LEVEL), "").split(String.valueOf(PART), -1);
                if (parts.length > 1 && !parts[0].isBlank()) {
                    settings.add(new Setting(parts[0].strip(), parts[1]));
                }
            }
        });
        return settings;
    }

    /** A sequential file's options. Its columns are on the output pin of its link, whichever end the file is at. */
    static String ofFile(Design.Pin pin, List<Design.Column> columns) {
        Map<String, String> properties = new LinkedHashMap<>(pin.properties());
        properties.remove("schema");
        StringBuilder options = new StringBuilder(of(properties));
        options.append(" -schema record {")
                .append(pin.engine().getOrDefault("SchemaFormat", ""))
                .append("} (");
        List<String> added = List.of(
                properties.getOrDefault("sourceNameField", ""), properties.getOrDefault("recordNumberField", ""));
        for (Design.Column column : columns) {
            if (added.contains(column.field().name())) {
                continue;
            }
            String type = column.field().type().equals(FieldType.UNKNOWN)
                    ? "string"
                    : column.field().type().toString();
            options.append(name(column.field().name()) + ":" + (column.field().nullable() ? "nullable " : "") + type
                    + " {" + column.format() + "};");
        }
        return options + ")";
    }

    /** The mapping of a stage's output link, as a Modify specification. */
    static String adapter(Design.Box box, Design.Pin pin) {
        StringBuilder specification = new StringBuilder();
        for (Design.Column column : pin.columns()) {
            Field field = column.field();
            String type =
                    field.type().equals(FieldType.UNKNOWN) ? "" : field.type().toString();
            specification.append(name(field.name()) + (field.nullable() ? ":nullable " : ":not_nullable ") + type + "="
                    + name(source(box, column)) + ";");
        }
        if (!pin.propagates() && !pin.columns().isEmpty()) {
            specification.append(pin.columns().stream()
                    .map(column -> name(column.field().name()))
                    .collect(joining(",", "keep ", ";")));
        }
        return specification.toString();
    }

    /** The input column of which this one is a plain copy. */
    static Optional<String> copied(Design.Column column) {
        Matcher copied = COPIED.matcher(column.derivation().strip());
        return copied.matches() ? Optional.of(copied.group(1)) : Optional.empty();
    }

    private static String source(Design.Box box, Design.Column column) {
        Matcher calculated = CALCULATED.matcher(column.derivation().strip());
        if (!column.derivation().contains("(") || !calculated.matches()) {
            return copied(column).orElse(column.field().name());
        }
        String function = calculated.group(1).toLowerCase(Locale.ROOT);
        if (function.endsWith("keychange")) {
            return function.equals("keychange") ? "keyChange" : "clusterKeyChange";
        }
        String reduced = "";
        for (Setting setting : settings(box.properties())) {
            reduced = setting.name().equals("reduce") ? setting.value() : reduced;
            if (setting.name().equalsIgnoreCase(OPTION_OF_FUNCTION.getOrDefault(function, function))
                    && reduced.equals(calculated.group(2))) {
                return setting.value();
            }
        }
        return column.field().name();
    }

    private static String name(String column) {
        return '"' + column.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
