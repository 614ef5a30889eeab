package dev.keepone.formats.cdap;

import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.Schema;
import dev.keepone.formats.document.Documents;
import dev.keepone.formats.document.Field;
import dev.keepone.formats.document.Node;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the columns that reach a stage. */
final class InputSchema {
    private final Pipeline pipeline;
    private final Map<String, String> arguments;

    InputSchema(Pipeline pipeline, Map<String, String> arguments) {
        this.pipeline = pipeline;
        this.arguments = arguments;
    }

    /** What a stage says of its own input goes stale when the stages before it change, so they are asked first. */
    Optional<Schema> of(Stage stage) {
        return upstream(stage)
                .or(() -> stage.definition().given("inputSchema").flatMap(field -> listed(field, Optional.empty())))
                .or(() -> passesRowsOn(stage) ? output(stage, Optional.empty()) : Optional.empty());
    }

    /** CDAP requires all of a stage's inputs to have one schema, so the nearest will do. */
    private Optional<Schema> upstream(Stage stage) {
        Deque<Pipeline.Feed> waiting = new ArrayDeque<>(pipeline.feeds(stage));
        Set<String> seen = new HashSet<>();
        while (!waiting.isEmpty()) {
            Pipeline.Feed feed = waiting.remove();
            Stage from = feed.from();
            boolean carriesRows = !from.type().equals("action") && !from.type().equals("condition");
            Optional<Schema> schema = carriesRows ? output(from, feed.port()) : Optional.empty();
            if (schema.isPresent()) {
                return schema;
            }
            if (passesRowsOn(from) && seen.add(from.name())) {
                waiting.addAll(pipeline.feeds(from));
            }
        }
        return Optional.empty();
    }

    private static boolean passesRowsOn(Stage stage) {
        return stage.type().equals("condition")
                || (stage.removesDuplicates() && stage.property("fields").isEmpty());
    }

    private Optional<Schema> output(Stage stage, Optional<String> port) {
        return stage.definition()
                .given("outputSchema")
                .flatMap(field -> listed(field, port))
                .or(() -> port.isEmpty() ? stage.property("schema").flatMap(this::schema) : Optional.empty());
    }

    /** Takes a schema, or a list of named ones. */
    private Optional<Schema> listed(Field field, Optional<String> port) {
        if (!(field.value() instanceof Node.Items)) {
            return schema(field);
        }
        return field.items().stream()
                .map(Field::mapping)
                .filter(named ->
                        port.isEmpty() || port.equals(named.given("name").map(Field::text)))
                .flatMap(named -> named.given("schema").flatMap(this::schema).stream())
                .findFirst();
    }

    /** A schema that is blank, or a macro with no value, is one that CDAP too would learn only as it runs. */
    private Optional<Schema> schema(Field field) {
        if (field.value() instanceof Node.Mapping record) {
            return schema(record);
        }
        try {
            Field expanded = Macros.expand(field, arguments);
            return expanded.text().isBlank() ? Optional.empty() : schema(Documents.embedded(expanded));
        } catch (Macros.Unfilled e) {
            return Optional.empty();
        }
    }

    /** Every column may hold nulls: the rule is applied to other data than the pipeline's, which may have some. */
    private static Optional<Schema> schema(Node.Mapping record) {
        List<Column> columns = record.given("fields").map(Field::items).orElse(List.of()).stream()
                .map(Field::mapping)
                .map(column -> Column.of(column.required("name").text(), type(column.required("type"))))
                .toList();
        return columns.isEmpty() ? Optional.empty() : Optional.of(record.place().blame(() -> Schema.of(columns)));
    }

    /** An Avro type as an SQL one. */
    private static String type(Field avro) {
        if (avro.value() instanceof Node.Items) {
            List<String> types = avro.items().stream()
                    .map(InputSchema::type)
                    .filter(type -> !type.equals("null"))
                    .toList();
            return types.size() == 1 ? types.getFirst() : "union";
        }
        if (!(avro.value() instanceof Node.Mapping details)) {
            return switch (avro.text()) {
                case "enum" -> "string";
                case "fixed" -> "bytes";
                case "null", "boolean", "int", "long", "float", "double", "bytes", "string", "array", "map" ->
                    avro.text();
                // Any other word names a record that was defined earlier.
                default -> "record";
            };
        }
        return switch (details.given("logicalType").map(Field::text).orElse("")) {
            case "date" -> "date";
            case "time-millis", "time-micros" -> "time";
            case "timestamp-millis", "timestamp-micros" -> "timestamp";
            case "datetime" -> "datetime";
            case "decimal" ->
                "decimal(" + details.given("precision").map(Field::text).orElse("38") + ","
                        + details.given("scale").map(Field::text).orElse("0") + ")";
            default -> type(details.required("type"));
        };
    }
}
