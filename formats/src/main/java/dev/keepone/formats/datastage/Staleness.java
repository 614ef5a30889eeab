package dev.keepone.formats.datastage;

import static dev.keepone.core.Wording.quote;
import static java.util.stream.Collectors.toSet;

import dev.keepone.core.flow.Operation;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Finds where a job's design has changed since its script was compiled. The script names a stage inside a container,
 * or one that is set on a link, with a dot.
 */
final class Staleness {
    private static final Set<String> COMPARED = Set.of("PxRemDup", "PxSort", "PxModify");

    private final Design design;
    private final List<Stage> scripted;
    private final Function<Stage, Operation> meaning;
    private final Map<String, Stage> byName = new HashMap<>();
    private final Map<String, Set<Operation>> linkSorts = new HashMap<>();

    Staleness(Design design, List<Stage> scripted, Function<Stage, Operation> meaning) {
        this.design = design;
        this.scripted = scripted;
        this.meaning = meaning;
        scripted.forEach(stage -> byName.putIfAbsent(Stage.lastName(stage.name()), stage));
        for (Stage stage : scripted) {
            byName.put(stage.name(), stage);
            int dot = stage.name().lastIndexOf('.');
            if (dot > 0 && stage.name().endsWith("_Sort") && stage.operator().equals("tsort")) {
                linkSorts
                        .computeIfAbsent(Stage.lastName(stage.name().substring(0, dot)), _ -> new HashSet<>())
                        .add(sorting(stage));
            }
        }
    }

    Optional<String> difference() {
        Set<String> designed = new HashSet<>();
        for (Design.Box box : design.boxes()) {
            designed.add(box.name());
            Stage stage = byName.get(box.name());
            if (box.container().isPresent()) {
                continue;
            }
            if (stage == null) {
                return Optional.of("it lacks the stage " + quote(box.name()));
            }
            if (COMPARED.contains(box.type()) && !isSetUpAlike(box, stage)) {
                return Optional.of("the stage " + quote(box.name()) + " is set up differently");
            }
            if (!linkSorts.getOrDefault(box.name(), Set.of()).equals(designedSorts(box))) {
                return Optional.of("a link into " + quote(box.name()) + " is sorted differently");
            }
        }
        if (design.boxes().stream().anyMatch(box -> box.container().isPresent())) {
            return Optional.empty();
        }
        return scripted.stream()
                .filter(stage -> !stage.name().contains(".") && !designed.contains(stage.name()))
                .findFirst()
                .map(stage -> "the design has no stage " + quote(stage.name()))
                .or(this::movedStage);
    }

    private boolean isSetUpAlike(Design.Box box, Stage stage) {
        String options = box.type().equals("PxModify")
                ? DesignOptions.specification(box.properties())
                : DesignOptions.of(box.properties());
        return meaning.apply(stage).equals(meaning.apply(stage.as(stage.name(), options)));
    }

    private Set<Operation> designedSorts(Design.Box box) {
        return box.inputs().stream()
                .map(Design.Pin::sort)
                .filter(command -> !command.isBlank())
                .map(command -> sorting(Stage.of(box.name(), command, box.line())))
                .collect(toSet());
    }

    /** A design need not say whether a link's sort is stable. */
    private Operation sorting(Stage stage) {
        Operation operation = meaning.apply(stage);
        return operation instanceof Operation.Sort sort
                ? new Operation.Sort(sort.keys(), false, sort.unique(), List.of())
                : operation;
    }

    /** What is set on a link keeps the name of the link's producer in its output. */
    private Optional<String> movedStage() {
        Map<String, String> names = new HashMap<>();
        design.boxes().forEach(box -> names.put(box.id(), box.name()));
        for (Design.Box box : design.boxes()) {
            Stage stage = byName.get(box.name());
            if (stage != null
                    && COMPARED.contains(box.type())
                    && box.inputs().size() == 1
                    && stage.inputs().size() == 1) {
                String producer = names.get(box.inputs().getFirst().partner());
                Stage.Port port = stage.inputs().getFirst();
                if (producer != null && !port.isStored() && !port.producer().equals(producer)) {
                    return Optional.of("the stage " + quote(box.name()) + " follows another stage");
                }
            }
        }
        return Optional.empty();
    }
}
