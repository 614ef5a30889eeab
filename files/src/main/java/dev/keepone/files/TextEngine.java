package dev.keepone.files;

import dev.keepone.core.Columns;
import dev.keepone.core.Findings;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import dev.keepone.files.engine.Audit;
import dev.keepone.files.engine.Decision;
import dev.keepone.files.engine.Judge;
import dev.keepone.files.engine.Listing;
import dev.keepone.files.engine.Resources;
import dev.keepone.files.engine.Tuning;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Input;
import dev.keepone.files.io.Output;
import dev.keepone.files.io.Outputs;
import dev.keepone.files.io.Progress;
import dev.keepone.files.io.Scratch;
import dev.keepone.files.order.OrderType;
import dev.keepone.files.scan.Fault;
import dev.keepone.files.scan.ReadOptions;
import dev.keepone.files.scan.Table;
import dev.keepone.files.write.Converter;
import dev.keepone.files.write.ResultWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Applies rules to CSV, TSV and JSON Lines. Immutable; failures are {@link KeeponeException}s. */
public final class TextEngine {
    private static final TextSummary NO_ROWS = new TextSummary(new Summary(0, 0, 0, 0, 0, 0));

    private final ReadOptions options;
    private final Map<String, OrderType> types;
    private final Resources resources;
    private final Progress progress;
    private final Tuning tuning;

    /** What a run did, the input's columns, and where the original is if it was replaced. */
    public record Result(TextSummary counts, Columns columns, Optional<Path> backup) {}

    /** What is duplicated. */
    public record Survey(TextSummary counts, Findings findings) {}

    /** Takes the stated types of order columns by name. The other order columns are typed from their values. */
    public TextEngine(ReadOptions options, Map<String, OrderType> types, Resources resources, Progress progress) {
        this(options, types, resources, progress, Tuning.DEFAULT);
    }

    TextEngine(
            ReadOptions options, Map<String, OrderType> types, Resources resources, Progress progress, Tuning tuning) {
        this.options = options;
        this.types = Map.copyOf(types);
        this.resources = resources;
        this.progress = progress;
        this.tuning = tuning;
    }

    /** Writes the survivors and, if asked, the other rows. No file changes unless all goes well. */
    public Result run(Rule rule, List<Input> inputs, Destination survivors, Optional<Destination> removed) {
        return run(rule, inputs, survivors, removed, Optional.empty());
    }

    /** The same, with any output that the converter takes in its format. */
    public Result run(
            Rule rule,
            List<Input> inputs,
            Destination survivors,
            Optional<Destination> removed,
            Optional<Converter> converter) {
        try (Outputs outputs = new Outputs(rule, inputs, survivors, removed)) {
            return withTable(rule, inputs, (table, scratch) -> {
                ResultWriter writer = new ResultWriter(table, rule, converter);
                writer.addSurvivors(survivors, outputs.survivors());
                Optional<Output> losers = outputs.removed();
                if (losers.isPresent()) {
                    writer.addRemoved(removed.orElseThrow(), losers.get());
                }
                TextSummary written = table.isEmpty()
                        ? writeNothing(writer)
                        : counts(table, write(rule, judge(rule, table, scratch), writer, outputs));
                outputs.finish();
                table.verifyUnchanged();
                // Windows cannot replace an input that is open.
                scratch.close();
                return new Result(written, table.columns(), outputs.commit());
            });
        }
    }

    private static TextSummary writeNothing(ResultWriter writer) {
        writer.writeNothing();
        return NO_ROWS;
    }

    private Decision write(Rule rule, Judge judge, ResultWriter writer, Outputs outputs) {
        Optional<Judge.Provisional> provisional = outputs.canRestart() ? judge.decideProvisionally() : Optional.empty();
        if (provisional.isPresent() && allows(rule, provisional.get().decision().summary())) {
            Audit audit = provisional.get().audit();
            writer.write(provisional.get().decision(), Optional.of(audit), progress);
            if (audit.passes(progress)) {
                return provisional.get().decision();
            }
            outputs.restart();
        }
        Decision decision = judge.decide();
        if (rule.maxRemoved().isPresent()) {
            rule.maxRemoved().get().enforce(decision.summary());
        }
        writer.write(decision, Optional.empty(), progress);
        return decision;
    }

    private static boolean allows(Rule rule, Summary summary) {
        return rule.maxRemoved().isEmpty() || rule.maxRemoved().get().allows(summary);
    }

    /** Lists the largest groups with their winners, and tells exact copies from rows that conflict. */
    public Survey find(Rule rule, List<Input> inputs, Listing listing) {
        return survey(rule, inputs, judge -> judge.inspectRows(listing));
    }

    /** Lists the most repeated keys. It looks at nothing but the key. */
    public Survey check(Rule rule, List<Input> inputs, Listing listing) {
        return survey(rule.keyOnly(), inputs, judge -> {
            judge.require(rule.namedColumns());
            return judge.inspectKeys(listing);
        });
    }

    private Survey survey(Rule rule, List<Input> inputs, Function<Judge, Judge.Inspection> inspect) {
        return withTable(rule, inputs, (table, scratch) -> {
            if (table.isEmpty()) {
                List<String> key = rule.key().names();
                return new Survey(
                        NO_ROWS, new Findings(NO_ROWS.summary(), OptionalLong.empty(), List.of(), key, List.of()));
            }
            Judge.Inspection inspection = inspect.apply(judge(rule, table, scratch));
            table.verifyUnchanged();
            return new Survey(counts(table, inspection.decision()), inspection.findings());
        });
    }

    private <T> T withTable(Rule rule, List<Input> inputs, BiFunction<Table, Scratch, T> work) {
        try (Scratch scratch = new Scratch(resources.tempDirectory())) {
            Table table = Table.open(inputs, options, rule.namedColumns(), scratch, progress);
            table.refuseRowNumbersIn(rule.key());
            try {
                return work.apply(table, scratch);
            } catch (Fault fault) {
                throw table.explain(fault);
            }
        }
    }

    private Judge judge(Rule rule, Table table, Scratch scratch) {
        return new Judge(table, rule, types, resources, tuning, scratch, progress);
    }

    private static TextSummary counts(Table table, Decision decision) {
        return new TextSummary(
                decision.summary(),
                decision.shortRows(),
                decision.blankLines() + table.underlines(),
                table.titleLines(),
                decision.emptyRows());
    }
}
