package dev.keepone.formats.cdap;

import dev.keepone.formats.document.Field;
import dev.keepone.formats.document.Node;
import java.util.Optional;

/**
 * A plugin in a pipeline.
 *
 * @param kind the plugin's name, such as Deduplicate; the stage's own name is free text
 * @param type the plugin's type, such as batchsource
 */
record Stage(String name, String kind, String type, Node.Mapping definition, Node.Mapping plugin) {
    static final String DEDUPLICATE = "Deduplicate";
    static final String DISTINCT = "Distinct";

    /** Takes a stage, or a plugin object that stands alone. */
    static Stage of(Node.Mapping definition) {
        Node.Mapping plugin = definition.given("plugin").map(Field::mapping).orElse(definition);
        String kind = plugin.required("name").text();
        return new Stage(
                definition.given("name").map(Field::text).orElse(kind),
                kind,
                plugin.given("type").map(Field::text).orElse(""),
                definition,
                plugin);
    }

    boolean removesDuplicates() {
        return (kind.equals(DEDUPLICATE) || kind.equals(DISTINCT))
                && (type.isEmpty() || type.equals("batchaggregator"));
    }

    Optional<Node.Mapping> properties() {
        return plugin.given("properties").map(Field::mapping);
    }

    Optional<Field> property(String property) {
        return properties().flatMap(properties -> properties.given(property));
    }
}
