package dev.keepone.files.engine;

import dev.keepone.core.Columns;
import dev.keepone.core.Findings;
import dev.keepone.core.Keep;
import dev.keepone.core.Key;
import dev.keepone.core.Match;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import dev.keepone.files.io.Progress;
import dev.keepone.files.io.Scratch;
import dev.keepone.files.order.OrderEncoder;
import dev.keepone.files.order.OrderType;
import dev.keepone.files.order.Ordering;
import dev.keepone.files.scan.Table;
import dev.keepone.files.scan.TextFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** Applies a rule to a table, once: reads every row into partitions, then resolves each partition. */
public final class Judge {
    private final Table table;
    private final Rule rule;
    private final Tuning tuning;
    private final Progress progress;
    private final Budget budget;
    private final PageStore store;
    private final Columns columns;
    private final Ordering ordering;
    private final List<Partitioner> partitioners = new ArrayList<>();
    private final List<Resolver> resolvers = new ArrayList<>();
    private boolean comparesRows;

    /** Checks every name that the rule uses, before the costly part. */
    public Judge(
            Table table,
            Rule rule,
            Map<String, OrderType> types,
            Resources resources,
            Tuning tuning,
            Scratch scratch,
            Progress progress) {
        this.table = table;
        this.rule = rule;
        this.tuning = tuning;
        this.progress = progress;
        long size = 0;
        for (TextFile file : table.files()) {
            size += file.source().size();
        }
        budget = Budget.of(resources, tuning, size);
        store = new PageStore(budget.pageMemory(), scratch);
        columns = columnsFor(rule.namedColumns());
        ordering = new Ordering(table, columns, rule.preferences(), types);
    }

    /** In JSON Lines a member may first appear anywhere, so a name not yet met exactly takes a look at every row. */
    private Columns columnsFor(List<String> names) {
        if (table.isJson() && !table.columns().names().containsAll(names)) {
            newScanner().scan(Collections.<BlockScanner.Handler>nCopies(budget.threads(), (rows, firstRow) -> true));
        }
        Columns known = table.columns();
        for (String name : names) {
            known.indexOf(name);
        }
        return known;
    }

    public Decision decide() {
        BlockScanner.Scan scan = partition();
        if (!rule.writesAllRows()) {
            return resolve(scan, () -> Resolver.Listener.NONE, Optional.empty());
        }
        Ranks ranks = new Ranks(scan.rows(), rule.keep(), store, budget);
        Decision decision = resolve(scan, ranks::newListener, Optional.of(ranks));
        ranks.finish();
        return decision;
    }

    /** A decision with its largest groups. */
    public record Inspection(Decision decision, Findings findings) {}

    /** Also tells exact copies from conflicts, for which whole rows have to be held. */
    public Inspection inspectRows(Listing listing) {
        comparesRows = rule.key().kind() != Key.Kind.WHOLE_ROW
                || rule.match().ignoreCase()
                || rule.match().trim();
        return inspect(listing, true);
    }

    public Inspection inspectKeys(Listing listing) {
        return inspect(listing, false);
    }

    private Inspection inspect(Listing listing, boolean countsConflicts) {
        List<LargestGroups> largest = new ArrayList<>();
        Supplier<Resolver.Listener> listeners = () -> {
            largest.add(new LargestGroups(listing));
            return largest.get(largest.size() - 1);
        };
        Decision decision = resolve(partition(), listeners, Optional.empty());
        Columns all = table.columns();
        List<Integer> key = rule.key().indexesIn(all);
        GroupDescriber describer = new GroupDescriber(decision.newReader(), all, key, ordering, rule.keep());
        long conflicting =
                resolvers.stream().mapToLong(Resolver::conflictingKeys).sum();
        return new Inspection(
                decision,
                new Findings(
                        decision.summary(),
                        countsConflicts ? OptionalLong.of(conflicting) : OptionalLong.empty(),
                        all.names(),
                        key.stream().map(all.names()::get).toList(),
                        describer.describe(LargestGroups.of(largest, listing))));
    }

    private BlockScanner newScanner() {
        store.reset();
        return new BlockScanner(table, tuning.blockSize(), store, progress);
    }

    /** Reads again whenever an order column turns out to need another reading, which only narrows them. */
    private BlockScanner.Scan partition() {
        while (true) {
            BlockScanner scanner = newScanner();
            KeyHasher hasher = new KeyHasher(tuning.hashMask());
            List<OrderEncoder> encoders = new ArrayList<>();
            partitioners.clear();
            for (int thread = 0; thread < budget.threads(); thread++) {
                encoders.add(ordering.newEncoder());
                partitioners.add(new Partitioner(
                        new KeyEncoder(table, columns, rule.key(), rule.match()),
                        encoders.get(thread),
                        comparesRows ? new KeyEncoder(table, columns, Key.WHOLE_ROW, Match.EXACT) : null,
                        rule.sparesKeylessRows(),
                        hasher,
                        Chain.array(budget.partitions(), store, budget.pageSize())));
            }
            BlockScanner.Scan scan = scanner.scan(partitioners);
            table.verifyUnchanged();
            if (ordering.confirm(encoders)) {
                return scan;
            }
        }
    }

    private Decision resolve(BlockScanner.Scan scan, Supplier<Resolver.Listener> listeners, Optional<Ranks> ranks) {
        RowSet losers = new RowSet(scan.rows());
        List<IntConsumer> workers = new ArrayList<>();
        for (int thread = 0; thread < budget.threads(); thread++) {
            GroupTable groups = new GroupTable(budget.workMemory(), rule.keep() == Keep.LAST, comparesRows);
            Resolver resolver =
                    new Resolver(groups, rule.keep(), losers, store, budget, tuning.hashMask(), listeners.get());
            resolvers.add(resolver);
            workers.add(index -> {
                resolver.resolve(partition(index));
                progress.report("Choosing", index + 1, budget.partitions());
            });
        }
        new Crew(budget.partitions()).run(workers);
        return new Decision(table, scan, store, losers, summarize(scan, losers), ranks, budget.threads());
    }

    private List<Chain> partition(int index) {
        List<Chain> chains = new ArrayList<>();
        for (Partitioner partitioner : partitioners) {
            chains.add(partitioner.partition(index));
        }
        return chains;
    }

    private Summary summarize(BlockScanner.Scan scan, RowSet losers) {
        long keyless = 0;
        for (Partitioner partitioner : partitioners) {
            keyless += partitioner.keylessRows();
        }
        long keys = 0;
        long duplicateKeys = 0;
        long tiedKeys = 0;
        for (Resolver resolver : resolvers) {
            keys += resolver.keys();
            duplicateKeys += resolver.duplicateKeys();
            tiedKeys += resolver.tiedKeys();
        }
        // Kept rows are counted from the keys and removed ones from the marks, so that Summary checks one by the other.
        long kept = keyless + keys - (rule.keep() == Keep.NONE ? duplicateKeys : 0);
        boolean ordered = !rule.order().isEmpty() && rule.keep() != Keep.NONE;
        return new Summary(scan.rows(), kept, losers.size(), duplicateKeys, keyless, ordered ? tiedKeys : 0);
    }
}
