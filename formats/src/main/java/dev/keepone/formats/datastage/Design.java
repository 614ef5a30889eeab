package dev.keepone.formats.datastage;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.flow.Field;
import dev.keepone.core.flow.FieldType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A job as it was drawn: its stages, their settings, and the columns of their links. */
record Design(List<Box> boxes) {
    /**
     * A stage on the canvas.
     *
     * @param container for a container, the name of the shared one that it uses; empty for a local one
     */
    record Box(
            String id,
            String name,
            String type,
            long line,
            Optional<String> container,
            Map<String, String> properties,
            List<Pin> inputs,
            List<Pin> outputs) {}

    /**
     * One end of a link.
     *
     * @param partner the id of the stage at the other end
     * @param engine the settings that are the engine's rather than the stage's
     */
    record Pin(
            String link,
            String partner,
            Map<String, String> properties,
            Map<String, String> engine,
            List<Column> columns) {
        /** The command of the sort that is set on an input link; perhaps empty. */
        String sort() {
            String sort = engine.getOrDefault("Sort", "");
            return sort.isBlank() ? "" : sort + " " + engine.getOrDefault("SortAdv", "");
        }

        boolean propagates() {
            return "1".equals(engine.get("RTColumnProp"));
        }
    }

    /** @param format its properties in a file's schema */
    record Column(Field field, String derivation, String format) {}

    private static final Set<String> ENGINE_SETTINGS =
            Set.of("RTColumnProp", "Part/Col", "Sort", "SortAdv", "SchemaFormat");

    /** Takes the types made so far, so that a large export holds each once. */
    static Design of(Block job, Map<String, FieldType> types) {
        Map<String, Block> records = new HashMap<>();
        job.children.forEach(record -> records.put(record.get("Identifier"), record));
        List<Box> boxes = new ArrayList<>();
        for (Block record : job.children) {
            String kind = record.get("OLEType");
            if (kind.endsWith("Stage")) {
                boxes.add(new Box(
                        record.get("Identifier"),
                        record.get("Name"),
                        record.get("StageType").isEmpty() ? kind : record.get("StageType"),
                        record.line,
                        kind.contains("Container") ? Optional.of(record.get("ContainerName")) : Optional.empty(),
                        properties(record),
                        pins(record.get("InputPins"), records, types),
                        pins(record.get("OutputPins"), records, types)));
            }
        }
        return new Design(boxes);
    }

    private static List<Pin> pins(String ids, Map<String, Block> records, Map<String, FieldType> types) {
        List<Pin> pins = new ArrayList<>();
        for (String id : new LinkedHashSet<>(Arrays.asList(ids.split("\\|", -1)))) {
            Block record = records.get(id);
            if (record != null && !id.isEmpty()) {
                Map<String, String> engine = new HashMap<>();
                List<Column> columns = new ArrayList<>();
                for (Block child : record.children) {
                    if (child.has("SqlType")) {
                        Field field = new Field(
                                child.get("Name"),
                                type(child, types),
                                !child.get("Nullable").equals("0"));
                        columns.add(new Column(field, child.get("Derivation"), child.get("APTFieldProp")));
                    } else if (ENGINE_SETTINGS.contains(child.get("Name"))) {
                        engine.put(child.get("Name"), child.get("Value"));
                    }
                }
                pins.add(new Pin(
                        record.get("Name"),
                        record.get("Partner").split("\\|", -1)[0],
                        properties(record),
                        Map.copyOf(engine),
                        List.copyOf(columns)));
            }
        }
        return pins;
    }

    private static Map<String, String> properties(Block record) {
        Map<String, String> properties = new LinkedHashMap<>();
        for (Block child : record.children) {
            if (!child.has("Owner") && !child.get("Value").isBlank()) {
                properties.put(child.get("Name").strip(), child.get("Value"));
            }
        }
        return properties.isEmpty() ? Map.of() : properties;
    }

    /** From an ODBC type code. What "extended" means depends on the type. */
    private static FieldType type(Block column, Map<String, FieldType> types) {
        boolean extended = column.get("ExtendedPrecision").equals("1");
        String prefix = extended ? "u" : "";
        String size = column.get("Precision");
        String type = switch (column.get("SqlType")) {
            case "1" -> prefix + "string[" + size + "]";
            case "12", "-1" -> prefix + "string[max=" + size + "]";
            case "-8" -> "ustring[" + size + "]";
            case "-9", "-10" -> "ustring[max=" + size + "]";
            case "-6" -> prefix + "int8";
            case "5" -> prefix + "int16";
            case "4" -> prefix + "int32";
            case "-5" -> prefix + "int64";
            case "-7" -> "uint16";
            case "2", "3" ->
                size.isEmpty() || size.equals("0") ? "decimal" : "decimal[" + size + ",0" + column.get("Scale") + "]";
            case "6", "7" -> "sfloat";
            case "8" -> "dfloat";
            case "9" -> "date";
            case "10" -> extended ? "time[microseconds]" : "time";
            case "11" -> extended ? "timestamp[microseconds]" : "timestamp";
            case "-2", "-3", "-4" -> "raw";
            default -> "";
        };
        return types.computeIfAbsent(type, Design::typeOrUnknown);
    }

    private static FieldType typeOrUnknown(String type) {
        try {
            return FieldType.parse(type);
        } catch (KeeponeException e) {
            return FieldType.UNKNOWN;
        }
    }
}
