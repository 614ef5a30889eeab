package dev.keepone.report;

import dev.keepone.formats.JobOutline.Connection;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/**
 * Places connected stages in layers from top to bottom. A link that passes a layer has a narrow place of its own there,
 * so that it never runs behind a box.
 */
final class FlowLayout {
    static final int BOX_WIDTH = 164;
    static final int BOX_HEIGHT = 43;

    private static final int LAYER_HEIGHT = BOX_HEIGHT + 33;
    private static final int GAP = 16;
    private static final int MARGIN = 2;
    private static final int SWEEPS = 6;

    /** How many layers all of a job's links may span together. It bounds both the work and the drawing. */
    private static final int MOST_SPANS = 1000;

    private final List<List<Place>> layers = new ArrayList<>();
    private final Map<Integer, Place> stages = new LinkedHashMap<>();
    private final List<Chain> chains = new ArrayList<>();

    /** The middle of the top edge of a box, or of a link's place in a layer. */
    record Point(int x, int y) {}

    record Route(Connection connection, List<Point> points) {}

    private record Chain(Connection connection, List<Place> places) {}

    private static final class Place {
        final int layer;
        final int width;
        final List<Place> above = new ArrayList<>();
        final List<Place> below = new ArrayList<>();
        double x;
        double wanted;

        Place(int layer, int width) {
            this.layer = layer;
            this.width = width;
        }

        Point point() {
            return new Point((int) Math.round(x), MARGIN + layer * LAYER_HEIGHT);
        }
    }

    private FlowLayout() {}

    /** A layout for each connected part of the first stages. It leaves out links that close a loop or are too many. */
    static List<FlowLayout> ofParts(int stages, List<Connection> connections) {
        List<Connection> within = connections.stream()
                .filter(link -> link.from() < stages && link.to() < stages)
                .limit(MOST_SPANS)
                .toList();
        int[] layerOf = Layers.of(stages, within);
        int[] partOf = new int[stages];
        Arrays.setAll(partOf, stage -> stage);
        List<Connection> drawn = new ArrayList<>();
        int spans = 0;
        for (Connection link : within) {
            int span = layerOf[link.to()] - layerOf[link.from()];
            if (span > 0 && spans + span <= MOST_SPANS) {
                spans += span;
                drawn.add(link);
                int joined = partOf[link.to()];
                int kept = partOf[link.from()];
                Arrays.setAll(partOf, stage -> partOf[stage] == joined ? kept : partOf[stage]);
            }
        }
        Map<Integer, Integer> firstLayers = new LinkedHashMap<>();
        for (int stage = 0; stage < stages; stage++) {
            firstLayers.merge(partOf[stage], layerOf[stage], Math::min);
        }
        List<FlowLayout> parts = new ArrayList<>();
        firstLayers.forEach((part, firstLayer) -> {
            FlowLayout layout = new FlowLayout();
            for (int stage = 0; stage < stages; stage++) {
                if (partOf[stage] == part) {
                    layout.stages.put(stage, layout.add(layerOf[stage] - firstLayer, BOX_WIDTH));
                }
            }
            drawn.stream().filter(link -> partOf[link.from()] == part).forEach(layout::connect);
            layout.arrange();
            parts.add(layout);
        });
        return parts;
    }

    private Place add(int layer, int width) {
        while (layers.size() <= layer) {
            layers.add(new ArrayList<>());
        }
        Place place = new Place(layer, width);
        layers.get(layer).add(place);
        return place;
    }

    private void connect(Connection link) {
        Place at = Objects.requireNonNull(stages.get(link.from()));
        Place end = Objects.requireNonNull(stages.get(link.to()));
        List<Place> places = new ArrayList<>(List.of(at));
        while (at.layer < end.layer) {
            Place next = at.layer + 1 == end.layer ? end : add(at.layer + 1, 0);
            at.below.add(next);
            next.above.add(at);
            places.add(next);
            at = next;
        }
        chains.add(new Chain(link, places));
    }

    /** Sweeps down and up, drawing each place towards its neighbours, which also untangles most crossings. */
    private void arrange() {
        layers.forEach(layer -> settle(layer, place -> List.of()));
        sweepDown();
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            for (int layer = layers.size() - 1; layer >= 0; layer--) {
                settle(layers.get(layer), place -> place.below.isEmpty() ? place.above : place.below);
            }
            sweepDown();
        }
        double left = layers.stream()
                .mapToDouble(layer -> layer.getFirst().x - layer.getFirst().width / 2.0)
                .min()
                .orElseThrow();
        layers.forEach(layer -> layer.forEach(place -> place.x += MARGIN - left));
    }

    private void sweepDown() {
        layers.forEach(layer -> settle(layer, place -> place.above.isEmpty() ? place.below : place.above));
    }

    /** Places that would overlap move as one run, which is centred on what its members want. */
    private static void settle(List<Place> layer, Function<Place, List<Place>> neighbours) {
        record Run(int first, int size, double shift) {}
        for (Place place : layer) {
            place.wanted = neighbours.apply(place).stream()
                    .mapToDouble(other -> other.x)
                    .average()
                    .orElse(place.x);
        }
        layer.sort(Comparator.comparingDouble(place -> place.wanted));
        Deque<Run> runs = new ArrayDeque<>();
        double edge = 0;
        for (int index = 0; index < layer.size(); index++) {
            Place place = layer.get(index);
            place.x = edge + place.width / 2.0;
            edge += place.width + GAP;
            Run run = new Run(index, 1, place.wanted - place.x);
            while (!runs.isEmpty() && runs.element().shift > run.shift) {
                Run before = runs.pop();
                int size = before.size + run.size;
                run = new Run(before.first, size, (before.shift * before.size + run.shift * run.size) / size);
            }
            runs.push(run);
        }
        runs.forEach(run -> layer.subList(run.first, run.first + run.size).forEach(place -> place.x += run.shift));
    }

    int width() {
        return MARGIN
                + layers.stream()
                        .map(layer -> layer.getLast())
                        .mapToInt(last -> last.point().x + last.width / 2)
                        .max()
                        .orElseThrow();
    }

    int height() {
        return 2 * MARGIN + (layers.size() - 1) * LAYER_HEIGHT + BOX_HEIGHT;
    }

    /** By each stage's position in its job. */
    Map<Integer, Point> boxes() {
        Map<Integer, Point> boxes = new LinkedHashMap<>();
        stages.forEach((stage, place) -> boxes.put(stage, place.point()));
        return boxes;
    }

    List<Route> routes() {
        return chains.stream()
                .map(chain -> new Route(
                        chain.connection,
                        chain.places.stream().map(Place::point).toList()))
                .toList();
    }
}
