package dev.keepone.formats.datastage;

import static java.util.stream.Collectors.joining;

import dev.keepone.core.Wording;
import dev.keepone.core.flow.Flow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns a design into the stages that compiling it would give, with its containers opened. */
final class DesignStages {
    private static final int DEEPEST_CONTAINER = 16;

    /** Stands for the start of a link that enters a container. */
    private static final String OUTSIDE = "outside";

    private static final Pattern CONNECTOR =
            Pattern.compile("(?i).*Connector.*|Px(Oracle|DB2|Odbc|Teradata|Informix|Sybase|SqlServer|Netezza).*");
    private static final Map<String, String> OPERATORS = Map.of(
            "PxRemDup", "remdup",
            "PxSort", "tsort",
            "PxDataSet", "copy",
            "PxAggregator", "group",
            "PxRowGenerator", "generator",
            "PxColumnGenerator", "generator",
            "PxJoin", "innerjoin",
            "CTransformerStage", "transform");

    private static final Set<String> FILES =
            Set.of("PxSequentialFile", "PxFileSet", "PxExternalSource", "PxExternalTarget");

    /** The translated operators whose output links map columns. */
    private static final Set<String> MAPPING =
            Set.of("remdup", "tsort", "copy", "group", "funnel", "sortfunnel", "sequence");

    private final Export export;
    private final Design design;
    private final int depth;
    private final Map<String, Design.Box> boxes = new HashMap<>();
    private final List<Stage> stages = new ArrayList<>();

    /** The ends of the links that cross the edge of a container, seen from inside. */
    private final List<Stage.Port> entries = new ArrayList<>();

    private final List<Stage.Port> exits = new ArrayList<>();

    private DesignStages(Export export, Design design, int depth) {
        this.export = export;
        this.design = design;
        this.depth = depth;
        design.boxes().forEach(box -> boxes.put(box.id(), box));
    }

    static List<Stage> of(Export export, Design design) {
        return new DesignStages(export, design, 0).convert().stages;
    }

    private DesignStages convert() {
        design.boxes().stream().filter(box -> box.container().isEmpty()).forEach(this::add);
        design.boxes().stream().filter(box -> box.container().isPresent()).forEach(this::open);
        return this;
    }

    private void add(Design.Box box) {
        String operator = operator(box);
        List<Stage.Port> inputs = inputs(box);
        List<Stage.Port> outputs =
                outputs(box, MAPPING.contains(operator) && !box.type().equals("PxDataSet"));
        String options = switch (operator) {
            case "modify" -> DesignOptions.specification(box.properties());
            case "import" ->
                box.outputs().stream()
                        .findFirst()
                        .map(pin -> DesignOptions.ofFile(pin, pin.columns()))
                        .orElse("");
            case "export" ->
                DesignOptions.ofFile(
                        box.inputs().getFirst(),
                        start(box.inputs().getFirst()).map(Design.Pin::columns).orElse(List.of()));
            case "pxbridge" ->
                Stream.concat(
                                Stream.of(box.properties()),
                                box.outputs().stream().map(Design.Pin::properties))
                        .map(properties -> properties.getOrDefault("XMLProperties", ""))
                        .collect(joining());
            case "transform" -> "";
            default -> DesignOptions.of(box.properties());
        };
        if (box.type().equals("PxDataSet")) {
            List<Stage.Port> stored = List.of(new Stage.Port(box.name(), "stored", "", true, Optional.empty()));
            stages.add(new Stage(
                    box.name(),
                    operator,
                    "",
                    box.line(),
                    inputs.isEmpty() ? stored : inputs,
                    inputs.isEmpty() ? outputs : stored));
        } else {
            stages.add(new Stage(box.name(), operator, options, box.line(), inputs, outputs));
        }
    }

    private static String operator(Design.Box box) {
        String type = box.type();
        if (FILES.contains(type)) {
            return box.inputs().isEmpty() ? "import" : "export";
        }
        if (CONNECTOR.matcher(type).matches()) {
            return "pxbridge";
        }
        String usual = OPERATORS.getOrDefault(
                type, type.startsWith("Px") ? type.substring(2).toLowerCase(Locale.ROOT) : type);
        return type.equals("PxJoin") || type.equals("PxFunnel")
                ? box.properties().getOrDefault("operator", usual)
                : usual;
    }

    /** The other end of a link that comes in. */
    private Optional<Design.Pin> start(Design.Pin input) {
        return Optional.ofNullable(boxes.get(input.partner()))
                .flatMap(producer -> producer.outputs().stream()
                        .filter(pin -> pin.link().equals(input.link()))
                        .findFirst());
    }

    private List<Stage.Port> inputs(Design.Box box) {
        List<Stage.Port> ports = new ArrayList<>();
        for (Design.Pin pin : box.inputs()) {
            Design.Box producer = boxes.get(pin.partner());
            Stage.Port port = Stage.Port.of(producer == null ? OUTSIDE + pin.partner() : producer.name(), pin.link());
            if (producer == null) {
                port = port.with(pin);
                entries.add(port);
            }
            port = onLink(box, port, pin.link() + "_Part", pin.engine().getOrDefault("Part/Col", ""));
            ports.add(onLink(box, port, pin.link() + "_Sort", pin.sort()));
        }
        return ports;
    }

    /** Adds the partitioner or the sort that is set on a link, if one is, and returns the link's new end. */
    private Stage.Port onLink(Design.Box box, Stage.Port port, String name, String command) {
        if (command.isBlank()) {
            return port;
        }
        Stage.Port next = Stage.Port.of(port.producer(), name);
        stages.add(Stage.of(box.name() + "." + name, command, box.line()).with(List.of(port), List.of(next)));
        return next;
    }

    private List<Stage.Port> outputs(Design.Box box, boolean mapped) {
        List<Stage.Port> ports = new ArrayList<>();
        for (Design.Pin pin : box.outputs()) {
            ports.add(new Stage.Port(
                    box.name(), pin.link(), mapped ? DesignOptions.adapter(box, pin) : "", false, Optional.of(pin)));
            if (!boxes.containsKey(pin.partner())) {
                exits.add(Stage.Port.of(box.name(), pin.link()));
            }
        }
        return ports;
    }

    /** Joins a container's links to those inside it. One whose inside is not in the export stays a boundary. */
    private void open(Design.Box box) {
        Stage whole = new Stage(box.name(), "container", "", box.line(), inputs(box), outputs(box, false));
        Optional<Job> shared = box.container().flatMap(export::container);
        if (shared.isEmpty()) {
            boolean isLocal = box.container().orElseThrow().isEmpty();
            stages.addAll(isLocal ? joins(box, whole, entries, exits).orElse(List.of(whole)) : List.of(whole));
            return;
        }
        if (depth == DEEPEST_CONTAINER || stages.size() > Flow.MOST_STAGES) {
            throw new Malformed(
                    box.line(),
                    "containers are nested deeper than the limit of " + DEEPEST_CONTAINER + ", or hold more than "
                            + Wording.count(Flow.MOST_STAGES, "stage") + ".");
        }
        DesignStages inner = new DesignStages(export, shared.get().design(), depth + 1).convert();
        Optional<List<Stage>> joins = joins(box, whole, within(box, inner.entries), within(box, inner.exits));
        stages.addAll(joins.orElse(List.of(whole)));
        if (joins.isPresent()) {
            Parameters given = shared.get().parameters().with(Map.of(), box.properties());
            for (Stage stage : inner.stages) {
                stages.add(stage.as(box.name() + "." + stage.name(), given.substitute(stage.options()))
                        .with(within(box, stage.inputs()), within(box, stage.outputs())));
            }
        }
    }

    private static List<Stage.Port> within(Design.Box box, List<Stage.Port> ports) {
        return ports.stream().map(port -> port.within(box.name())).toList();
    }

    /** A copy for each of the container's links, if each has its match inside. */
    private static Optional<List<Stage>> joins(
            Design.Box box, Stage whole, List<Stage.Port> entries, List<Stage.Port> exits) {
        List<Stage> joins = new ArrayList<>();
        for (int index = 0; index < box.inputs().size(); index++) {
            String link = box.inputs().get(index).link();
            List<Stage.Port> outer = List.of(whole.inputs().get(index));
            match(link, box.inputs().size(), entries)
                    .ifPresent(inner -> joins.add(
                            new Stage(box.name() + "." + link, "copy", "", box.line(), outer, List.of(inner))));
        }
        for (Stage.Port outer : whole.outputs()) {
            match(outer.link(), box.outputs().size(), exits)
                    .ifPresent(inner -> joins.add(new Stage(
                            box.name() + "." + outer.link(), "copy", "", box.line(), List.of(inner), List.of(outer))));
        }
        return joins.size() == box.inputs().size() + box.outputs().size() ? Optional.of(joins) : Optional.empty();
    }

    /** The link of the same name, or else the only one on either side. */
    private static Optional<Stage.Port> match(String link, int outerCount, List<Stage.Port> inner) {
        List<Stage.Port> named =
                inner.stream().filter(port -> port.link().equals(link)).toList();
        List<Stage.Port> candidates = named.isEmpty() && outerCount == 1 ? inner : named;
        return candidates.size() == 1 ? Optional.of(candidates.getFirst()) : Optional.empty();
    }
}
