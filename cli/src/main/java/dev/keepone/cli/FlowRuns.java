package dev.keepone.cli;

import dev.keepone.core.RemovalLimit;
import dev.keepone.core.Rule;
import dev.keepone.core.Wording;
import dev.keepone.core.flow.Flow;
import dev.keepone.core.flow.Modify;
import dev.keepone.core.flow.Outlet;
import dev.keepone.core.flow.Plan;
import dev.keepone.files.TextEngine;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Input;
import dev.keepone.files.io.Output;
import dev.keepone.files.io.Progress;
import dev.keepone.files.scan.Format;
import dev.keepone.files.scan.ReadOptions;
import dev.keepone.flows.FlowEngine;
import dev.keepone.flows.FlowJob;
import dev.keepone.formats.Imported;
import dev.keepone.parquet.ParquetFiles;
import dev.keepone.parquet.TempFolder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** {@code keepone run} for a job's stages, or for a rule with {@code --modify}. */
final class FlowRuns {
    private final RunCommand command;
    private final RuleOptions options;
    private final Terminal terminal;

    FlowRuns(RunCommand command, Terminal terminal) {
        this.command = command;
        this.options = command.ruleOptions;
        this.terminal = terminal;
    }

    int execute() {
        return RuleImport.dispatch(options, this::ofRule, this::ofJob);
    }

    private int ofJob(RuleImport file, Imported.OfFlow imported) {
        FlowOverrides overrides = new FlowOverrides(options);
        Flow flow = overrides.apply(imported);
        Plan plan = FlowJob.declared(flow, imported.stage());
        FlowBindings bindings = new FlowBindings(command, plan, terminal);
        Map<String, Optional<Path>> targets = bindings.targets();
        List<Outlet> outlets = targets.keySet().stream().map(plan::outlet).toList();
        if (overrides.needRule() || isPlainRule(outlets)) {
            overrides.requireRule(outlets);
            plan.notes(outlets).forEach(options::warn);
            return ofRule(file.rule(outlets.getFirst()));
        }
        imported.warnings().forEach(options::warn);
        Map<String, List<Input>> sources = bindings.sources(outlets);
        List<Input> inputs = sources.values().stream().flatMap(List::stream).toList();
        Map<String, Destination> destinations = new LinkedHashMap<>();
        List<Path> outputs = new ArrayList<>();
        targets.forEach((name, path) -> {
            destinations.put(
                    name, path.map(terminal::destination).orElseGet(() -> command.survivors(inputs, terminal)));
            outputs.addAll(path.map(terminal::fileBehind)
                    .orElse(command.inPlace.get() ? List.of() : terminal.fileBehind(command.survivorsPath())));
        });
        Optional<Path> removed = Optional.ofNullable(command.removed.get());
        removed.ifPresent(path -> outputs.addAll(terminal.fileBehind(path)));
        command.startWriting(terminal);
        if (outputs.size() > 1) {
            terminal.out().outliveReader();
        }
        FlowJob job = new FlowJob(
                flow,
                imported.stage(),
                sources,
                destinations,
                overrides::finish,
                removed.map(terminal::destination),
                Optional.ofNullable(options.maxRemoved.get()).map(RemovalLimit::parse));
        return command.report(
                inputs,
                outputs,
                terminal,
                progress -> report(
                        engine(command.fileOptions.readOptions(), progress).run(job)));
    }

    /** The text engine is faster and rewrites nothing, but it neither converts nor sorts. */
    private boolean isPlainRule(List<Outlet> outlets) {
        Outlet outlet = outlets.getFirst();
        return outlets.size() == 1
                && command.sources.get().isEmpty()
                && command.targets.get().isEmpty()
                && outlet.format().isEmpty()
                && !outlet.isSorted()
                && outlet.asRule().isPresent()
                && outlet.inlets().stream()
                        .allMatch(inlet -> inlet.isOpen() && inlet.origin().isEmpty());
    }

    private FlowEngine engine(ReadOptions read, Progress progress) {
        return new FlowEngine(read, command.fileOptions.orderTypes(), command.fileOptions.resources(), progress);
    }

    private Report report(FlowEngine.Result result) {
        Report report = new Report(Report.headline(result.summary(), "kept", "removed"), result.summary());
        if (result.written().size() > 1
                || !result.written().containsValue(result.summary().rowsKept())) {
            result.written()
                    .forEach((name, rows) -> report.say(
                            "Wrote " + Wording.count(rows, "row") + " for " + Wording.printable(name) + "."));
        }
        report.field(
                "rows_written",
                result.written().values().stream().mapToLong(Long::longValue).sum());
        result.notes().forEach(report::say);
        return command.committed(report, result.backup());
    }

    private int ofRule(Rule rule) {
        command.refuseFlowOptions();
        if (options.modify.get() == null) {
            return command.execute(rule, terminal);
        }
        // A mistake in the specification should not wait for the deduplication.
        Modify.parse(options.modify.get());
        List<Input> inputs = command.fileOptions.inputs(terminal);
        return command.report(
                inputs, command.outputFiles(terminal), terminal, progress -> modified(rule, inputs, progress));
    }

    /** The rule's own engine decides, as on every other path, and the survivors are then converted. */
    private Report modified(Rule rule, List<Input> inputs, Progress progress) {
        command.startWriting(terminal);
        Destination survivors = command.survivors(inputs, terminal);
        Path removed = command.removed.get();
        ParquetFiles files = ParquetFiles.among(inputs);
        String extension = files.isParquet()
                ? ".parquet"
                : Format.ofName(inputs.getFirst().name())
                        .map(format -> "." + format.name().toLowerCase(Locale.ROOT))
                        .orElse("");
        try (TempFolder folder = new TempFolder(command.fileOptions.resources().tempDirectory());
                Output losers = removed == null ? null : Output.open(terminal.destination(removed))) {
            Path kept = folder.resolve("kept" + extension);
            Path lost = folder.resolve("removed-" + (removed == null ? "" : removed.getFileName()));
            // Looking at a stream has used its start, but a folder's name must stay for its partition columns.
            List<Input> read = inputs.stream().anyMatch(Input.Stream.class::isInstance) ? files.inputs() : inputs;
            TextEngine.Result result = command.fileOptions
                    .job(options.dedup(rule), read, progress)
                    .run(
                            new Destination.File(kept),
                            Optional.ofNullable(removed).map(_ -> new Destination.File(lost)));
            if (losers != null) {
                TempFolder.move(lost, losers);
                losers.finish();
            }
            FlowEngine.Result converted = engine(ofSurvivors(), progress)
                    .run(new FlowJob(
                            Flow.copying(),
                            Optional.empty(),
                            Map.of(Flow.INPUT, List.of(new Input.File("the survivors" + extension, kept))),
                            Map.of(Flow.INPUT, survivors),
                            outlet -> FlowOverrides.modified(outlet, options),
                            Optional.empty(),
                            Optional.empty()));
            Report report = command.committed(RunCommand.reportOf(rule, result.counts()), converted.backup());
            if (losers != null) {
                losers.commit();
            }
            converted.notes().forEach(report::say);
            return report;
        }
    }

    /** The survivors are written as the input was, but with no title above the header. */
    private ReadOptions ofSurvivors() {
        ReadOptions read = command.fileOptions.readOptions();
        return new ReadOptions(
                        read.format(),
                        read.separator(),
                        OptionalInt.of(read.hasHeader() ? 1 : ReadOptions.NO_HEADER),
                        read.quoted(),
                        read.encoding(),
                        read.nullValues())
                .withEscapes(read.escapes());
    }
}
