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
import java.util.function.Function;
import java.util.function.IntConsumer;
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
        return inRounds(rounds -> {
            Filing filing = rounds.file(Holding.CONTENDERS);
            Partitions.Outcome outcome = filing.resolve(() -> Resolver.Listener.NONE, progress);
            return new Verdict(filing.summary(rule, outcome), outcome.losers());
        });
    }

    /** Also tells exact copies from conflicts. */
    public Overview inspectRows(Listing listing) {
        return overview(inRounds(rounds -> Inquest.ofRows(rounds, rule, listing, progress)));
    }

    public Overview inspectKeys(Listing listing) {
        return overview(inRounds(rounds -> Inquest.ofKeys(rounds, listing, progress)));
    }

    private Overview overview(Inquest inquest) {
        return new Overview(
                inquest.filing().summary(rule, inquest.outcome()),
                inquest.conflictingKeys(),
                describe(inquest.largest()),
                inquest.profile());
    }

    private List<Overview.Group> describe(List<LargestGroups.Group> largest) {
        List<Overview.Group> groups = new ArrayList<>();
        for (LargestGroups.Group group : largest) {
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
        return groups;
    }

    private <T> T inRounds(Function<Rounds, T> work) {
        try (Scratch scratch = new Scratch(resources.tempDirectory())) {
            return work.apply(new Rounds(scratch));
        }
    }

    private final class Rounds implements Inquest.Rounds {
        private final PageStore store;

        Rounds(Scratch scratch) {
            store = new PageStore(Budget.of(resources, tuning, 0).pageMemory(), scratch);
        }

        /** Columns that are not wanted are not even read. */
        @Override
        public boolean prefersTwoRounds() {
            return true;
        }

        @Override
        public Inspectors newInspectors(Listing listing) {
            return new Inspectors(listing, table.columns().size(), false);
        }

        @Override
        public Filing file(Holding holding) {
            int width = table.width(columnsFor(holding));
            // Most rows' content would be held for nothing.
            boolean wide = width > tuning.longEntry() || holding == Holding.KEYS_AND_CONTENT;
            if (!wide || !Filing.repaysSifting(table.rows() * Math.max(width, UNREAD_WIDTH), tuning)) {
                return fileOnly(null, holding);
            }
            return fileOnly(null, Holding.FINGERPRINTS)
                    .sift(suspects -> fileOnly(suspects, holding).partitions(), progress);
        }

        /** Takes the rows to file, or null for all. */
        @Override
        public Filing fileOnly(@Nullable RowSet wanted, Holding holding) {
            List<Integer> columns = columnsFor(holding);
            int width = holding == Holding.FINGERPRINTS ? 0 : table.width(columns);
            long size = (wanted == null ? table.rows() : wanted.size()) * Math.max(width, UNREAD_WIDTH);
            Budget budget = Budget.of(resources, tuning, size);
            Partitions partitions = new Partitions(store, budget, tuning, rule, holding);
            int readers = Math.max(1, readers(table, columns, resources));
            List<TypedFeeder> feeders = new ArrayList<>();
            List<IntConsumer> workers = new ArrayList<>();
            for (Partitioner partitioner : partitions.partitioners()) {
                if (feeders.size() < readers) {
                    TypedFeeder feeder = new TypedFeeder(table, rule, holding, partitions, partitioner, wanted);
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
            return new Filing(partitions, table.rows(), keyless, 0);
        }

        private List<Integer> columnsFor(Holding holding) {
            Columns all = table.columns();
            return columnsOf(rule, all, holding == Holding.KEYS_AND_CONTENT ? Key.WHOLE_ROW.indexesIn(all) : List.of());
        }
    }
}
