package dev.keepone.formats.cdap;

import static dev.keepone.core.Wording.quote;

import dev.keepone.formats.JobOutline;
import dev.keepone.formats.RuleFile;
import dev.keepone.formats.document.Documents;
import dev.keepone.formats.document.Field;
import dev.keepone.formats.document.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Stages and their connections. A plugin or a stage that stands alone is a pipeline of one. */
final class Pipeline {
    private static final int LARGEST_MEGABYTES = 64;

    private final String name;
    private final Map<String, Stage> stages = new LinkedHashMap<>();
    private final Map<String, List<Feed>> feeds = new HashMap<>();

    /** A connection into a stage, from one of a splitter's ports if it names one. */
    record Feed(Stage from, Optional<String> port) {}

    private Pipeline(String name) {
        this.name = name;
    }

    /** Reads a Studio export, a bare config, a source-control file, a stage or a plugin object. */
    static Pipeline read(RuleFile file) {
        Node.Mapping root = Documents.read(file, LARGEST_MEGABYTES);
        Optional<Node.Mapping> wrapped = root.given("config")
                .or(() -> root.given("configuration"))
                .map(field -> field.value() instanceof Node.Scalar ? Documents.embedded(field) : field.mapping());
        if (wrapped.isEmpty() && root.field("stages").isEmpty()) {
            Pipeline alone = new Pipeline(file.stem());
            alone.add(Stage.of(root));
            return alone;
        }
        Node.Mapping config = wrapped.orElse(root);
        Pipeline pipeline = new Pipeline(root.given("name").map(Field::text).orElse(file.stem()));
        config.required("stages").items().forEach(stage -> pipeline.add(Stage.of(stage.mapping())));
        config.given("connections").map(Field::items).orElse(List.of()).forEach(pipeline::connect);
        return pipeline;
    }

    private void add(Stage stage) {
        if (stages.put(stage.name(), stage) != null) {
            throw stage.definition().place().fault("a second stage is named " + quote(stage.name()) + ". Rename it.");
        }
    }

    private void connect(Field item) {
        Node.Mapping connection = item.mapping();
        Feed feed = new Feed(
                named(connection.required("from")), connection.given("port").map(Field::text));
        feeds.computeIfAbsent(named(connection.required("to")).name(), _ -> new ArrayList<>())
                .add(feed);
    }

    private Stage named(Field end) {
        return Optional.ofNullable(stages.get(end.text())).orElseThrow(() -> end.takes("the name of a stage"));
    }

    String name() {
        return name;
    }

    List<Stage> stages() {
        return List.copyOf(stages.values());
    }

    /** Between positions in {@link #stages}. */
    List<JobOutline.Connection> connections() {
        Map<String, Integer> positions = new HashMap<>();
        stages.keySet().forEach(stage -> positions.put(stage, positions.size()));
        List<JobOutline.Connection> connections = new ArrayList<>();
        int to = 0;
        for (Stage stage : stages.values()) {
            for (Feed feed : feeds(stage)) {
                int from = Objects.requireNonNull(positions.get(feed.from().name()));
                connections.add(new JobOutline.Connection(from, to, feed.port().orElse("")));
            }
            to++;
        }
        return connections;
    }

    List<Feed> feeds(Stage stage) {
        return feeds.getOrDefault(stage.name(), List.of());
    }
}
