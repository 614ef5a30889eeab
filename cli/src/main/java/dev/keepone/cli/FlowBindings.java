package dev.keepone.cli;

import static dev.keepone.core.Wording.quote;
import static dev.keepone.core.Wording.quoteAll;
import static java.util.stream.Collectors.joining;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Wording;
import dev.keepone.core.flow.Inlet;
import dev.keepone.core.flow.Outlet;
import dev.keepone.core.flow.Plan;
import dev.keepone.files.io.Input;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Which files the command line binds to a flow's ends. The paths in the job itself are never used. */
final class FlowBindings {
    private final RunCommand command;
    private final Plan plan;
    private final Terminal terminal;

    FlowBindings(RunCommand command, Plan plan, Terminal terminal) {
        this.command = command;
        this.plan = plan;
        this.terminal = terminal;
    }

    /** By an outlet's name. No path stands for -o, --in-place or standard output. */
    Map<String, Optional<Path>> targets() {
        Map<String, Optional<Path>> targets = new LinkedHashMap<>();
        RuleImport.pairs("--target", command.targets.get()).forEach((name, path) -> {
            if (targets.put(plan.outlet(name).name(), Optional.of(Path.of(path))) != null) {
                throw new KeeponeException("--target names the output " + quote(name) + " twice.");
            }
        });
        if (targets.isEmpty() || command.output.get() != null || command.inPlace.get()) {
            List<Outlet> rest = plan.outlets().stream()
                    .filter(outlet -> !targets.containsKey(outlet.name()))
                    .toList();
            List<Outlet> own = rest.size() == 1
                    ? rest
                    : rest.stream().filter(outlet -> !outlet.feedsBoundary()).toList();
            if (own.size() != 1) {
                throw new KeeponeException(
                        rest.isEmpty()
                                ? "The job has no output left to write. keepone inspect says which stages translate."
                                : "The job has the outputs "
                                        + quoteAll(
                                                rest.stream().map(Outlet::name).toList())
                                        + ". Give --target NAME=PATH for each that you want, or run one stage with --stage.");
            }
            targets.put(own.getFirst().name(), Optional.empty());
        }
        return targets;
    }

    /** By an inlet's name. The FILE arguments go to the one that no --source names. */
    Map<String, List<Input>> sources(List<Outlet> outlets) {
        Map<String, List<Input>> given = new LinkedHashMap<>();
        for (String pair : command.sources.get()) {
            RuleImport.pairs("--source", List.of(pair))
                    .forEach((name, path) -> given.computeIfAbsent(
                                    plan.inlet(name).name(), _ -> new ArrayList<>())
                            .add(path.equals("-") ? terminal.input() : Input.of(Path.of(path))));
        }
        List<Inlet> needed = outlets.stream()
                .flatMap(outlet -> outlet.inlets().stream())
                .distinct()
                .toList();
        List<Inlet> unbound = needed.stream()
                .filter(inlet -> !given.containsKey(inlet.name()))
                .toList();
        unbound.forEach(Inlet::requireTranslated);
        if (unbound.size() == 1 && unbound.getFirst().origin().isEmpty()) {
            given.put(unbound.getFirst().name(), command.fileOptions.inputs(terminal));
        } else if (!unbound.isEmpty()) {
            throw new KeeponeException(unbound.stream()
                            .flatMap(inlet -> inlet.origin().stream())
                            .map(origin -> origin + " ")
                            .distinct()
                            .collect(joining())
                    + "Give the rows of each input: "
                    + unbound.stream()
                            .map(inlet -> "--source " + Wording.printable(inlet.name()) + "=PATH")
                            .collect(joining(" "))
                    + ", or run one stage with --stage.");
        } else if (!command.fileOptions.files.get().isEmpty()) {
            throw new KeeponeException("--source binds every input, so nothing would read "
                    + command.fileOptions.files.get().getFirst() + ".");
        }
        for (String name : List.copyOf(given.keySet())) {
            if (needed.stream().noneMatch(inlet -> inlet.name().equals(name))) {
                command.ruleOptions.warn(
                        "No output of this run needs the input " + quote(name) + ", so it is not read.");
                given.remove(name);
            }
        }
        if (given.values().stream()
                        .flatMap(List::stream)
                        .filter(Input.Stream.class::isInstance)
                        .count()
                > 1) {
            throw new KeeponeException("Standard input can be read only once. Give one -.");
        }
        return given;
    }
}
