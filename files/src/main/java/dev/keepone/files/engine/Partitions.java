package dev.keepone.files.engine;

import dev.keepone.core.Keep;
import dev.keepone.core.Key;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import dev.keepone.files.io.Progress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One round of the engine's work: threads fill the partitions, and then resolve them. It reuses the store's memory. */
final class Partitions {
    /** Beyond the size of a cache, it is quicker to partition first. */
    private static final int LARGEST_COMBINER = 8 << 20;

    private final PageStore store;
    private final Budget budget;
    private final long hashMask;
    private final int firstNumberSlots;
    private final Rule rule;
    private final RowSet losers = new RowSet(0);
    private final Holding holding;
    private final List<Partitioner> partitioners = new ArrayList<>();

    /** What is held of the rows. */
    enum Holding {
        /** A hash of each row's key. */
        FINGERPRINTS,
        /** A longer hash in place of each row's key, and its order. */
        HASHES_AND_ORDER,
        /** The key and order of each row that may yet win. */
        CONTENDERS,
        /** The same, where it is known that each key has few rows. */
        RARE_CONTENDERS,
        /** The key and order of every row. */
        KEYS,
        /** Those, and all its cells. */
        KEYS_AND_CONTENT;

        /** What it takes to tell exact copies from conflicts. */
        static Holding toCompareRows(Rule rule) {
            return rule.key().kind() == Key.Kind.WHOLE_ROW && rule.match().isExact() ? KEYS : KEYS_AND_CONTENT;
        }
    }

    record Outcome(RowSet losers, long keys, long duplicateKeys, long tiedKeys, long conflictingKeys) {
        /** Kept rows are counted from the keys and removed ones from the marks, so that Summary checks one by the other. */
        Summary summary(Rule rule, long rows, long keylessRows, long uniqueRows) {
            long winners = keys - (rule.keep() == Keep.NONE ? duplicateKeys : 0);
            boolean ordered = !rule.order().isEmpty() && rule.keep() != Keep.NONE;
            return new Summary(
                    rows,
                    keylessRows + uniqueRows + winners,
                    losers.size(),
                    duplicateKeys,
                    keylessRows,
                    ordered ? tiedKeys : 0);
        }
    }

    Partitions(PageStore store, Budget budget, Tuning tuning, Rule rule, Holding holding) {
        this.store = store;
        this.budget = budget;
        // Keeping none marks every row whose hash is repeated.
        this.rule =
                holding == Holding.FINGERPRINTS ? Rule.builder().keep(Keep.NONE).build() : rule;
        hashMask = tuning.hashMask();
        firstNumberSlots = tuning.partitionInput() / 8;
        this.holding = holding;
        store.reset();
        KeyHasher hasher = new KeyHasher(hashMask);
        for (int thread = 0; thread < budget.threads(); thread++) {
            Chain[] chains = Chain.array(budget.partitions(), store, budget.pageSize());
            Combiner combiner = combines()
                    ? new Combiner(
                            newTable(Math.min(budget.workMemory() / 2, LARGEST_COMBINER)),
                            losers,
                            tuning.partitionInput() / 32 + 1)
                    : null;
            partitioners.add(new Partitioner(hasher, chains, holding, combiner));
        }
    }

    private boolean combines() {
        return holding == Holding.CONTENDERS && budget.partitions() > 1;
    }

    /** Null unless there are such rows, and this round settles repeats as they are read. */
    @Nullable
    NumberCombiner newCombiner(NumberCombiner.@Nullable Numbers numbers, Partitioner partitioner) {
        if (numbers == null || !combines()) {
            return null;
        }
        NumberCombiner combiner = new NumberCombiner(
                numbers, new TieBreak(rule), partitioner, losers, firstNumberSlots, budget.workMemory());
        partitioner.drainsLast(combiner);
        return combiner;
    }

    private GroupTable newTable(int memory) {
        return new GroupTable(memory, new TieBreak(rule), holding);
    }

    /** One for each thread. */
    List<Partitioner> partitioners() {
        return partitioners;
    }

    Outcome resolve(long rows, Supplier<Resolver.Listener> listeners, Progress progress) {
        losers.growTo(rows);
        IntConsumer finisher = thread -> partitioners.get(thread).finish();
        new Crew(partitioners.size()).run(Collections.nCopies(partitioners.size(), finisher));
        List<Resolver> resolvers = new ArrayList<>();
        List<IntConsumer> workers = new ArrayList<>();
        for (int thread = 0; thread < partitioners.size(); thread++) {
            GroupTable groups = newTable(budget.workMemory());
            Resolver resolver = new Resolver(groups, rule.keep(), losers, store, budget, hashMask, listeners.get());
            resolvers.add(resolver);
            workers.add(index -> {
                resolver.resolve(partition(index));
                progress.report("Choosing", index + 1, budget.partitions());
            });
        }
        new Crew(budget.partitions()).run(workers);
        Outcome total = new Outcome(losers, 0, 0, 0, 0);
        for (Resolver resolver : resolvers) {
            total = new Outcome(
                    losers,
                    total.keys + resolver.keys(),
                    total.duplicateKeys + resolver.duplicateKeys(),
                    total.tiedKeys + resolver.tiedKeys(),
                    total.conflictingKeys + resolver.conflictingKeys());
        }
        return total;
    }

    private List<Chain> partition(int index) {
        List<Chain> chains = new ArrayList<>();
        for (Partitioner partitioner : partitioners) {
            chains.add(partitioner.partition(index));
        }
        return chains;
    }
}
