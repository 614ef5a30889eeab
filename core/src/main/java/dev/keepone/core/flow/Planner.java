package dev.keepone.core.flow;

import dev.keepone.core.KeeponeException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Walks a flow from its sources, and makes the nodes of each stage. */
final class Planner {
    private final Flow flow;
    private final Plan.Settings settings;
    private final Inlets inlets;
    private final Map<String, Node> onLink = new HashMap<>();
    private final Set<String> consumed = new HashSet<>();
    private final List<Outlet> outlets = new ArrayList<>();
    private final List<Plan.Verdict> verdicts = new ArrayList<>();

    Planner(Flow flow, Plan.Settings settings) {
        this.flow = flow;
        this.settings = settings;
        this.inlets = new Inlets(flow, settings);
        flow.steps().forEach(step -> step.inputs().forEach(link -> consumed.add(link.id())));
    }

    Plan plan() {
        Optional<Step> only = settings.stage().map(flow::step);
        for (Step step : flow.steps()) {
            List<Node> inputs = new ArrayList<>();
            for (Link link : step.inputs()) {
                inputs.add(onLink.computeIfAbsent(link.id(), _ -> inlets.loose(link)));
            }
            if (only.equals(Optional.of(step))) {
                return alone(step, inputs);
            }
            add(step, inputs);
        }
        return new Plan(inlets.all(), List.copyOf(outlets), List.copyOf(verdicts), settings);
    }

    private Plan alone(Step step, List<Node> inputs) {
        inlets.forget();
        outlets.clear();
        verdicts.clear();
        consumed.clear();
        List<Node> given = new ArrayList<>();
        for (int index = 0; index < inputs.size(); index++) {
            given.add(inlets.inPlaceOf(inputs.get(index), step.inputs().get(index)));
        }
        add(step, given);
        if (!verdicts.getFirst().translated()) {
            throw new KeeponeException(
                    Inlets.untranslated(step, verdicts.getFirst().reason()));
        }
        return new Plan(inlets.all(), List.copyOf(outlets), List.copyOf(verdicts), settings);
    }

    private void add(Step step, List<Node> inputs) {
        Set<String> notes = new LinkedHashSet<>(step.notes());
        String reason = "";
        if (step.operation() instanceof Operation.Boundary boundary) {
            reason = boundary.reason();
            addBoundary(step, inputs, boundary);
        } else {
            try {
                addTranslated(step, inputs, notes::add);
            } catch (KeeponeException e) {
                reason = String.valueOf(e.getMessage());
                addRefused(step, inputs, reason);
            }
        }
        verdicts.add(
                new Plan.Verdict(step.name(), step.kind(), reason, reason.isEmpty() ? List.copyOf(notes) : List.of()));
    }

    private void addTranslated(Step step, List<Node> arriving, Consumer<String> notes) {
        if (step.operation() instanceof Operation.Refused refused) {
            throw new KeeponeException(refused.reason());
        }
        if (step.operation() instanceof Operation.Read read) {
            List<Node> sources = step.outputs().stream()
                    .map(link -> inlets.source(step, read, link, notes))
                    .toList();
            publish(step, sources);
            return;
        }
        List<Node> inputs = new ArrayList<>();
        for (int index = 0; index < arriving.size(); index++) {
            Link link = step.inputs().get(index);
            inputs.add(
                    link.adapter().changesNothing()
                            ? arriving.get(index)
                            : Reshaper.after(arriving.get(index), link.adapter(), step.name(), notes)
                                    .named(step.name() + "_" + link.name()));
        }
        Node own = new Stages(step, settings, notes).node(inputs);
        if (step.outputs().isEmpty()) {
            Optional<FileFormat> format =
                    step.operation() instanceof Operation.Write write ? write.format() : Optional.empty();
            outlets.add(new Outlet(step.name(), List.of(step.inputs().getFirst().name()), false, format, own));
        }
        publish(
                step,
                step.outputs().stream()
                        .map(link -> adapted(step, own, link, notes))
                        .toList());
    }

    private static Node adapted(Step step, Node own, Link link, Consumer<String> notes) {
        if (link.adapter().changesNothing()) {
            return own;
        }
        String linkName = step.name() + "_" + link.name();
        if (step.outputs().size() > 1) {
            return Reshaper.after(own, link.adapter(), step.name(), notes).named(linkName);
        }
        Node node = Reshaper.within(own, link.adapter(), notes);
        return node.inputs.contains(own) ? node.named(linkName) : node;
    }

    private void publish(Step step, List<Node> nodes) {
        for (int index = 0; index < nodes.size(); index++) {
            Link link = step.outputs().get(index);
            onLink.put(link.id(), nodes.get(index));
            if (!consumed.contains(link.id()) && !(step.operation() instanceof Operation.Boundary)) {
                String name = nodes.size() == 1 ? step.name() : step.name() + "_" + link.name();
                outlets.add(
                        new Outlet(name, Inlets.aliases(step.name(), link), false, Optional.empty(), nodes.get(index)));
            }
        }
    }

    private void addBoundary(Step step, List<Node> inputs, Operation.Boundary boundary) {
        for (int index = 0; index < inputs.size(); index++) {
            Link link = step.inputs().get(index);
            if (doesWork(inputs.get(index))) {
                outlets.add(new Outlet(
                        step.name() + "_" + link.name(),
                        Inlets.aliases(step.name(), link),
                        true,
                        Optional.empty(),
                        inputs.get(index)));
            }
        }
        publish(
                step,
                step.outputs().stream()
                        .map(link -> inlets.after(step, link, inputs, boundary))
                        .toList());
    }

    /** Whether a query for the node would do more than read a table. */
    private boolean doesWork(Node node) {
        Node first = node;
        while (first.work.equals(new Node.Compute(Map.of())) && first.cells.equals(first.input().cells)) {
            first = first.input();
        }
        return !(first.work instanceof Node.Scan scan) || scan.inlet().isRefused();
    }

    private void addRefused(Step step, List<Node> inputs, String reason) {
        if (step.outputs().isEmpty()) {
            Node nothing = inlets.refused(step, Link.of(step.name(), "rows"), inputs, reason);
            outlets.add(new Outlet(step.name(), List.of(), false, Optional.empty(), nothing));
        }
        publish(
                step,
                step.outputs().stream()
                        .map(link -> inlets.refused(step, link, inputs, reason))
                        .toList());
    }
}
