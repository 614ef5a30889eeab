package dev.keepone.formats.datastage;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.flow.Flow;
import dev.keepone.core.flow.Link;
import dev.keepone.core.flow.Modify;
import dev.keepone.core.flow.Operation;
import dev.keepone.core.flow.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** A job as a flow, from its script if that is up to date, and else from its design. */
final class Translation {
    private static final Set<String> STAND_ALONE = Set.of("remdup", "tsort", "modify", "hash", "group");

    private final Export export;
    private final Job job;
    private final Parameters parameters;
    private final List<String> warnings = new ArrayList<>();

    Translation(Export export, Job job, Map<String, String> given) {
        this.export = export;
        this.job = job;
        this.parameters = job.parameters().with(export.parameterSets(), given);
    }

    List<String> warnings() {
        return warnings;
    }

    Flow flow() {
        List<Step> steps = new ArrayList<>();
        stages().forEach(stage -> parts(stage).forEach(part -> steps.add(step(part))));
        return new Flow(job.name(), steps);
    }

    private List<Stage> stages() {
        if (job.script().isEmpty()) {
            return DesignStages.of(export, job.design());
        }
        if (job.design().boxes().isEmpty()) {
            return withLooseEnds(job.script().get().stages());
        }
        String fault;
        try {
            List<Stage> scripted = job.script().get().stages();
            Optional<String> difference =
                    new Staleness(job.design(), scripted, stage -> operation(stage, note -> {})).difference();
            if (difference.isEmpty()) {
                return withDeclaredColumns(scripted);
            }
            fault = "is older than its design: " + difference.get() + ".";
        } catch (Malformed e) {
            fault = "cannot be read, at " + e.getMessage();
        }
        warnings.add("The compiled script of the job " + quote(job.name()) + " " + fault + " The design is used.");
        return DesignStages.of(export, job.design());
    }

    /** A stage that is given by itself may leave out its links. */
    private static List<Stage> withLooseEnds(List<Stage> stages) {
        List<Stage> complete = new ArrayList<>();
        for (Stage stage : stages) {
            boolean transforms = STAND_ALONE.contains(stage.operator());
            boolean lacksInput = transforms && stage.inputs().isEmpty() && complete.isEmpty();
            boolean lacksOutput = transforms && stage.outputs().isEmpty();
            complete.add(stage.with(
                    lacksInput ? List.of(Stage.Port.of("input_table", "rows")) : stage.inputs(),
                    lacksOutput ? List.of(Stage.Port.of(stage.name(), "rows")) : stage.outputs()));
        }
        return complete;
    }

    /** Only the design knows the columns that come out of a transformer or a connector. */
    private List<Stage> withDeclaredColumns(List<Stage> scripted) {
        Map<String, Design.Pin> pins = new HashMap<>();
        for (Design.Box box : job.design().boxes()) {
            box.container()
                    .flatMap(export::container)
                    .ifPresent(shared -> shared.design().boxes().forEach(inner -> addPins(inner, pins)));
        }
        job.design().boxes().forEach(box -> addPins(box, pins));
        List<Stage> stages = new ArrayList<>();
        for (Stage stage : scripted) {
            List<Stage.Port> outputs = stage.outputs().stream()
                    .map(port -> Optional.ofNullable(pins.get(Stage.lastName(stage.name()) + ":" + port.link()))
                            .map(port::with)
                            .orElse(port))
                    .toList();
            stages.add(stage.with(stage.inputs(), outputs));
        }
        return stages;
    }

    private static void addPins(Design.Box box, Map<String, Design.Pin> pins) {
        box.outputs().forEach(pin -> pins.put(box.name() + ":" + pin.link(), pin));
    }

    /** A file's reject link, and each link into a connector, is a stage of its own. */
    private static List<Stage> parts(Stage stage) {
        int ownOutputs = stage.operator().equals("import") ? 1 : 0;
        if ((ownOutputs == 1 || stage.operator().equals("export"))
                && stage.outputs().size() > ownOutputs) {
            List<Stage.Port> rejects =
                    stage.outputs().subList(ownOutputs, stage.outputs().size());
            return List.of(
                    stage.with(stage.inputs(), stage.outputs().subList(0, ownOutputs)),
                    new Stage(stage.name() + ".rejects", "reject", "", stage.line(), List.of(), rejects));
        }
        if (Operators.isConnector(stage.operator())
                && stage.inputs().size() > 1
                && stage.outputs().isEmpty()) {
            return stage.inputs().stream()
                    .map(port -> stage.as(stage.name() + "." + port.link(), "").with(List.of(port), List.of()))
                    .toList();
        }
        return List.of(stage);
    }

    private Operation operation(Stage stage, Consumer<String> notes) {
        try {
            return new Operators(stage, parameters, job.sortsItself(), notes).operation();
        } catch (KeeponeException e) {
            return new Operation.Refused(String.valueOf(e.getMessage()));
        }
    }

    private Step step(Stage stage) {
        List<String> notes = new ArrayList<>();
        List<String> faults = new ArrayList<>();
        Operation operation = operation(stage, notes::add);
        List<Link> inputs = operation instanceof Operation.Read
                ? List.of()
                : stage.inputs().stream().map(port -> link(port, faults)).toList();
        List<Link> outputs = operation instanceof Operation.Write
                ? List.of()
                : stage.outputs().stream().map(port -> link(port, faults)).toList();
        if (!faults.isEmpty() && !(operation instanceof Operation.Boundary || operation instanceof Operation.Refused)) {
            operation = new Operation.Refused(faults.getFirst());
        }
        return new Step(stage.name(), stage.operator(), "line " + stage.line(), operation, inputs, outputs, notes);
    }

    private Link link(Stage.Port port, List<String> faults) {
        Modify adapter = Modify.NOTHING;
        try {
            adapter = port.adapter().isEmpty() ? adapter : Modify.parse(parameters.resolve(port.adapter()));
        } catch (KeeponeException e) {
            faults.add(String.valueOf(e.getMessage()));
        }
        List<Design.Column> columns = port.pin().map(Design.Pin::columns).orElse(List.of());
        Map<String, String> copies = new HashMap<>();
        columns.forEach(column -> DesignOptions.copied(column)
                .ifPresent(source -> copies.put(column.field().name(), source)));
        boolean isMapped =
                columns.stream().anyMatch(column -> !column.derivation().isEmpty());
        return new Link(
                port.producer() + ":" + port.link(),
                port.producer(),
                port.link(),
                adapter,
                columns.stream().map(Design.Column::field).toList(),
                columns.isEmpty() || port.pin().orElseThrow().propagates(),
                isMapped ? Optional.of(copies) : Optional.empty());
    }
}
