package dev.keepone.files.write;

import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import dev.keepone.files.engine.Audit;
import dev.keepone.files.engine.BlockReader;
import dev.keepone.files.engine.Crew;
import dev.keepone.files.engine.Decision;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Output;
import dev.keepone.files.io.Progress;
import dev.keepone.files.scan.Table;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;

/** The last pass: threads render blocks at once, and take turns to write them in input order. */
public final class ResultWriter {
    private final Table table;
    private final Rule rule;
    private final List<Outlet> outlets = new ArrayList<>();
    private final Optional<Converter> converter;
    private final Map<Selection, Output> converted = new EnumMap<>(Selection.class);

    private record Outlet(Output output, Selection selection, Target target) {}

    public ResultWriter(Table table, Rule rule, Optional<Converter> converter) {
        this.converter = converter;
        this.table = table;
        this.rule = rule;
    }

    public void addSurvivors(Destination destination, Output output) {
        Selection selection = rule.writesAllRows() ? Selection.ALL : Selection.KEPT;
        add(selection, destination, output);
    }

    public void addRemoved(Destination destination, Output output) {
        add(Selection.REMOVED, destination, output);
    }

    private void add(Selection selection, Destination destination, Output output) {
        if (converter.isPresent() && converter.get().takes(destination)) {
            converted.put(selection, output);
        } else {
            outlets.add(new Outlet(output, selection, Target.of(table, destination)));
        }
    }

    /** Writes the outputs of a table that has neither rows nor a header. */
    public void writeNothing() {
        if (!converted.isEmpty()) {
            throw converter.orElseThrow().withoutColumns();
        }
        for (Outlet outlet : outlets) {
            new Sink(outlet.output, outlet.selection, Shape.unchanged(table.columns()), outlet.target)
                    .writeHeader(new Bytes());
        }
    }

    /** Shows each block to the audit, if there is one, while it is at hand and the disk is busy. */
    public void write(Decision decision, Optional<Audit> audit, Progress progress) {
        for (Map.Entry<Selection, Output> entry : converted.entrySet()) {
            ChosenRows rows = new ChosenRows(table, decision, entry.getKey(), shapeOf(entry.getKey()));
            converter.orElseThrow().write(rows, entry.getValue());
        }
        List<Sink> sinks = new ArrayList<>();
        for (Outlet outlet : outlets) {
            sinks.add(new Sink(outlet.output, outlet.selection, shapeOf(outlet.selection), outlet.target));
        }
        Crew crew = new Crew(decision.blockCount());
        List<Worker> workers = new ArrayList<>();
        for (int thread = 0; thread < decision.threads(); thread++) {
            workers.add(new Worker(thread, crew, decision, audit, sinks, progress));
        }
        for (int sink = 0; sink < sinks.size(); sink++) {
            sinks.get(sink).writeHeader(workers.getFirst().renderers.get(sink).header());
        }
        crew.run(workers);
        for (int sink = 0; sink < sinks.size(); sink++) {
            long written = 0;
            for (Worker worker : workers) {
                written += worker.renderers.get(sink).rowsWritten();
            }
            verify(sinks.get(sink).selection(), written, decision.summary());
        }
    }

    private Shape shapeOf(Selection selection) {
        return selection == Selection.REMOVED ? Shape.unchanged(table.columns()) : Shape.of(rule, table.columns());
    }

    static void verify(Selection selection, long written, Summary summary) {
        long expected = switch (selection) {
            case KEPT -> summary.rowsKept();
            case REMOVED -> summary.rowsRemoved();
            case ALL -> summary.rowsRead();
        };
        if (written != expected) {
            throw new IllegalStateException(written + " rows were written of the " + expected + " chosen");
        }
    }

    private final class Worker implements IntConsumer {
        private final int thread;
        private final Crew crew;
        private final Optional<Audit> audit;
        private final List<Sink> sinks;
        private final Progress progress;
        private final int blockCount;
        private final BlockReader block;
        private final List<Renderer> renderers = new ArrayList<>();
        private final Bytes[] pieces;

        Worker(int thread, Crew crew, Decision decision, Optional<Audit> audit, List<Sink> sinks, Progress progress) {
            this.thread = thread;
            this.audit = audit;
            this.crew = crew;
            this.sinks = sinks;
            this.progress = progress;
            blockCount = decision.blockCount();
            block = decision.newReader();
            for (Sink sink : sinks) {
                renderers.add(new Renderer(table, decision, sink.selection(), sink.shape(), sink.target()));
            }
            pieces = new Bytes[sinks.size()];
        }

        @Override
        public void accept(int task) {
            block.select(task);
            for (int sink = 0; sink < pieces.length; sink++) {
                pieces[sink] = renderers.get(sink).render(block);
                if (pieces[sink].length() > 0) {
                    sinks.get(sink).pack(pieces[sink]);
                }
            }
            // Never keeps another thread waiting, and never waits while there is work.
            boolean early = !crew.isTurn(task);
            if (early) {
                examine();
            }
            crew.awaitTurn(task);
            for (int sink = 0; sink < pieces.length; sink++) {
                sinks.get(sink).write(pieces[sink]);
            }
            crew.passTurn(task);
            if (!early) {
                examine();
            }
            progress.report("Writing", task + 1, blockCount);
        }

        private void examine() {
            if (audit.isPresent()) {
                audit.get().examine(thread, block);
            }
        }
    }
}
