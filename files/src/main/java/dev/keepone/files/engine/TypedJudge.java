package dev.keepone.files.engine;

import dev.keepone.core.Columns;
import dev.keepone.core.Keep;
import dev.keepone.core.Key;
import dev.keepone.core.OrderTerm;
import dev.keepone.core.Rule;
import dev.keepone.files.engine.Partitions.Holding;
import dev.keepone.files.io.Progress;
import dev.keepone.files.io.Scratch;
import dev.keepone.files.order.TypedOrderEncoder;
import dev.keepone.files.scan.TypedTable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A {@link Judge} for a typed table. Only the reading differs: the same partitions choose the winners. */
public final class TypedJudge {
    /** Partitions are sized by the text that a row would take, of which an entry is only a part. */
    private static final int UNREAD_WIDTH = 64;

    private final TypedTable table;
    private final Rule rule;
    private final Resources resources;
    private final Tuning tuning;
    private final Progress progress;

    public TypedJudge(TypedTable table, Rule rule, Resources resources, Tuning tuning, Progress progress) {
        this.table = table;
        this.rule = rule;
        this.resources = resources;
        this.tuning = tuning;
        this.progress = progress;
    }

    /** The columns of the key and the order, and some more. */
    public static List<Integer> columnsOf(Rule rule, Columns all, List<Integer> more) {
        Set<Integer> columns = new LinkedHashSet<>(rule.key().indexesIn(all));
        for (String name : rule.namedColumns()) {
            all.indexOf(name);
        }
        for (OrderTerm term : rule.order()) {
            columns.add(all.indexOf(term.column()));
        }
        columns.addAll(more);
        return List.copyOf(columns);
    }

    /** How many threads there is memory for to read some columns, which may be none. */
    public static int readers(TypedTable table, List<Integer> columns, Resources resources) {
        long affordable = resources.memory() / 4 / Math.max(1, table.readerMemory(columns));
        return (int) Math.min(resources.threads(), affordable);
    }

    public Verdict decide() {
        Verdict verdict = judge(Holding.CONTENDERS, () -> Resolver.Listener.NONE).verdict;
        Heap.trim(table.rows() * UNREAD_WIDTH);
        return verdict;
    }

    /** Also tells exact copies from conflicts, for which whole rows have to be held. */
    public Overview inspectRows(Listing listing) {
        return inspect(listing, Holding.toCompareRows(rule), true);
    }

    public Overview inspectKeys(Listing listing) {
        return inspect(listing, Holding.KEYS, false);
    }

    private Overview inspect(Listing listing, Holding holding, boolean countsConflicts) {
        Inspectors inspectors = new Inspectors(listing, table.columns().size(), false);
        Judged judged = judge(holding, inspectors);
        List<Overview.Group> groups = new ArrayList<>();
        for (LargestGroups.Group group : inspectors.largest()) {
            boolean hasWinner = rule.keep() != Keep.NONE;
            if (hasWinner) {
                group.rows.add(group.winner);
            }
            groups.add(new Overview.Group(
                    group.size,
                    group.conflicting,
                    List.copyOf(group.rows),
                    hasWinner ? OptionalLong.of(group.winner) : OptionalLong.empty(),
                    hasWinner ? TypedOrderEncoder.termsBeyond(group.sharedOrder, group.order) : 0));
        }
        return new Overview(
                judged.verdict.summary(),
                countsConflicts ? OptionalLong.of(judged.conflictingKeys) : OptionalLong.empty(),
                groups,
                inspectors.profile());
    }

    private record Judged(Verdict verdict, long conflictingKeys) {}

    private Judged judge(Holding holding, Supplier<Resolver.Listener> listeners) {
        List<Integer> contents =
                holding == Holding.KEYS_AND_CONTENT ? Key.WHOLE_ROW.indexesIn(table.columns()) : List.of();
        List<Integer> columns = columnsOf(rule, table.columns(), contents);
        long rows = table.rows();
        int width = table.width(columns);
        long size = rows * Math.max(width, UNREAD_WIDTH);
        Budget budget = Budget.of(resources, tuning, size);
        int readers = Math.max(1, readers(table, columns, resources));
        try (Scratch scratch = new Scratch(resources.tempDirectory())) {
            PageStore store = new PageStore(budget.pageMemory(), scratch);
            RowSet suspects = null;
            long keyless = 0;
            if (width > tuning.longEntry() && size >= 16L * tuning.partitionInput()) {
                Partitions hashed = new Partitions(store, budget, tuning, rule, Holding.FINGERPRINTS);
                keyless = file(hashed, Holding.FINGERPRINTS, null, readers);
                suspects = hashed.resolve(rows, () -> Resolver.Listener.NONE, progress)
                        .losers();
            }
            long unique = suspects == null ? 0 : rows - keyless - suspects.size();
            Partitions partitions = new Partitions(store, budget, tuning, rule, holding);
            keyless += file(partitions, holding, suspects, readers);
            Partitions.Outcome outcome = partitions.resolve(rows, listeners, progress);
            return new Judged(
                    new Verdict(outcome.summary(rule, rows, keyless, unique), outcome.losers()),
                    outcome.conflictingKeys());
        }
    }

    /** Returns the number of keyless rows, which are not filed. */
    private long file(Partitions partitions, Holding holding, @Nullable RowSet wanted, int readers) {
        List<TypedFeeder> feeders = new ArrayList<>();
        List<IntConsumer> workers = new ArrayList<>();
        for (Partitioner partitioner : partitions.partitioners()) {
            if (feeders.size() < readers) {
                TypedFeeder feeder = new TypedFeeder(table, rule, holding, partitioner, wanted);
                feeders.add(feeder);
                workers.add(block -> {
                    feeder.feed(block);
                    progress.report(wanted == null ? "Reading" : "Comparing", block + 1, table.blocks());
                });
            }
        }
        new Crew(table.blocks()).run(workers);
        long keyless = 0;
        for (TypedFeeder feeder : feeders) {
            keyless += feeder.keylessRows();
        }
        return keyless;
    }
}
