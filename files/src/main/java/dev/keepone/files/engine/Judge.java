package dev.keepone.files.engine;

import dev.keepone.core.Columns;
import dev.keepone.core.Findings;
import dev.keepone.core.Key;
import dev.keepone.core.Match;
import dev.keepone.core.Profile;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import dev.keepone.files.engine.Partitions.Holding;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Progress;
import dev.keepone.files.io.Scratch;
import dev.keepone.files.order.OrderEncoder;
import dev.keepone.files.order.OrderType;
import dev.keepone.files.order.Ordering;
import dev.keepone.files.scan.Rows;
import dev.keepone.files.scan.Table;
import dev.keepone.files.scan.TextFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntConsumer;

/** Applies a rule to a table: reads every row into a {@link Filing}, then resolves each partition. */
public final class Judge {
    private static final int SAMPLE_SIZE = 8 << 10;

    /** Entries that take more of the input's size than this cost more to hold than to make twice. */
    private static final double LARGE_SHARE = 0.5;

    /** From so many rows for each repeated key, it pays to settle them as they are read. */
    private static final int CROWDED = 4;

    private final Table table;
    private final Rule rule;
    private final Tuning tuning;
    private final Progress progress;
    private final long inputSize;
    private final Budget budget;
    private final PageStore entries;
    private final PageStore rowLengths;
    private final Columns columns;
    private final Ordering ordering;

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
        inputSize = table.size();
        budget = Budget.of(resources, tuning, inputSize);
        entries = new PageStore(budget.pageMemory(), scratch.companion());
        rowLengths = new PageStore(budget.pageMemory() / 16, scratch);
        columns = columnsFor(rule.namedColumns());
        ordering = new Ordering(table, columns, rule.preferences(), types);
    }

    /** Throws unless the table has these columns. */
    public void require(List<String> names) {
        columnsFor(names);
    }

    /** In JSON Lines a member may first appear anywhere, so a name not yet met exactly takes a look at every row. */
    private Columns columnsFor(List<String> names) {
        if (table.isJson() && !table.columns().names().containsAll(names)) {
            scan(Collections.<BlockScanner.Handler>nCopies(budget.threads(), (rows, firstRow) -> true));
        }
        Columns known = table.columns();
        for (String name : names) {
            known.indexOf(name);
        }
        return known;
    }

    /** A decision that stands only if its audit passes. If not, it removes too much. */
    public record Provisional(Decision decision, Audit audit) {}

    /**
     * Decides on hashes, where keys are too long to hold cheaply. The audit can then share a reading of the input with the
     * writing of the result. Empty unless that pays and the audit's keys seem to fit in memory.
     */
    public Optional<Provisional> decideProvisionally() {
        refuseClashingNames();
        double share = longEntryShare(Holding.CONTENDERS);
        if (rule.writesAllRows() || share <= LARGE_SHARE || share * inputSize > budget.pageMemory()) {
            return Optional.empty();
        }
        Rounds rounds = new Rounds();
        Filing filing = rounds.fileAll(Holding.HASHES_AND_ORDER);
        RowSet sharingRows = new RowSet(filing.rows());
        Partitions.Outcome outcome = filing.resolve(() -> Audit.addingWinnersTo(sharingRows), progress);
        sharingRows.addAll(outcome.losers());
        Summary summary = filing.summary(rule, outcome);

        Holding holding =
                sharingRows.size() < CROWDED * summary.duplicateKeys() ? Holding.RARE_CONTENDERS : Holding.CONTENDERS;
        Partitions keys = new Partitions(entries, budget, tuning, Rule.builder().build(), holding);
        Ordering none = new Ordering(table, columns, List.of(), Map.of());
        return Optional.of(new Provisional(
                new Decision(
                        table, rounds.scan, rowLengths, outcome.losers(), summary, Optional.empty(), budget.threads()),
                new Audit(sharingRows, summary, keys, feeders(keys, holding, none))));
    }

    /** Those of JSON Lines are known only at the end. */
    private void refuseClashingNames() {
        if (!table.isJson()) {
            rule.outputs(columns);
        }
    }

    public Decision decide() {
        refuseClashingNames();
        Rounds rounds = new Rounds();
        Filing filing = rounds.file(rule.writesAllRows() ? Holding.KEYS : Holding.CONTENDERS);
        if (!rule.writesAllRows()) {
            return rounds.decision(filing, filing.resolve(() -> Resolver.Listener.NONE, progress), Optional.empty());
        }
        Ranks ranks = new Ranks(filing.rows(), new TieBreak(rule), entries, rowLengths.scratch(), budget);
        Partitions.Outcome outcome = filing.resolve(ranks::newListener, progress);
        ranks.finish();
        return rounds.decision(filing, outcome, Optional.of(ranks));
    }

    /** A decision with its largest groups. */
    public record Inspection(Decision decision, Findings findings) {}

    /** Also tells exact copies from conflicts. */
    public Inspection inspectRows(Listing listing) {
        Rounds rounds = new Rounds();
        return describe(rounds, Inquest.ofRows(rounds, rule, listing, progress));
    }

    public Inspection inspectKeys(Listing listing) {
        Rounds rounds = new Rounds();
        return describe(rounds, Inquest.ofKeys(rounds, listing, progress));
    }

    private Inspection describe(Rounds rounds, Inquest inquest) {
        Decision decision = rounds.decision(inquest.filing(), inquest.outcome(), Optional.empty());
        List<String> indexed = table.namesAsIndexed();
        Columns all = table.columns();
        Optional<Profile> profile = inquest.profile();
        if (table.isJson() && profile.isPresent()) {
            profile = Optional.of(GroupProfiler.reordered(profile.get(), indexed, all.names()));
        }
        List<Integer> key = rule.key().indexesIn(all);
        GroupDescriber describer = new GroupDescriber(decision.newReader(), table, key, ordering, rule.keep());
        return new Inspection(
                decision,
                new Findings(
                        decision.summary(),
                        inquest.conflictingKeys(),
                        all.names(),
                        key.stream().map(all.names()::get).toList(),
                        describer.describe(inquest.largest()),
                        table.unit(),
                        profile));
    }

    private final class Rounds implements Inquest.Rounds {
        /** Where the first round found the rows. */
        private BlockScanner.Scan scan = new BlockScanner.Scan(List.of(), 0, 0, 0, 0);

        @Override
        public Filing file(Holding holding) {
            return isWorthSifting(holding)
                    ? fileAll(Holding.FINGERPRINTS)
                            .sift(suspects -> fileOnly(suspects, holding).partitions(), progress)
                    : fileAll(holding);
        }

        /** Reads again whenever an order column turns out to need another reading, which only narrows them. */
        private Filing fileAll(Holding holding) {
            while (true) {
                Partitions partitions = newPartitions(holding);
                List<RowFeeder> feeders = feeders(partitions, holding, ordering);
                scan = scan(feeders);
                table.verifyUnchanged();
                List<OrderEncoder> orders = new ArrayList<>();
                long keylessRows = 0;
                for (RowFeeder feeder : feeders) {
                    orders.add(feeder.encoder().order());
                    keylessRows += feeder.encoder().keylessRows();
                }
                if (ordering.confirm(orders)) {
                    return new Filing(partitions, scan.rows(), keylessRows, 0);
                }
            }
        }

        @Override
        public Filing fileOnly(RowSet wanted, Holding holding) {
            Partitions partitions = newPartitions(holding);
            List<Block> blocks = scan.blocks();
            List<IntConsumer> workers = new ArrayList<>();
            for (RowFeeder feeder : feeders(partitions, holding, ordering)) {
                BlockReader reader = new BlockReader(table, blocks, rowLengths);
                workers.add(block -> {
                    reader.select(block);
                    reader.feed(wanted, feeder);
                    progress.report("Comparing", block + 1, blocks.size());
                });
            }
            new Crew(blocks.size()).run(workers);
            return new Filing(partitions, scan.rows(), 0, 0);
        }

        @Override
        public boolean prefersTwoRounds() {
            return isWorthSifting(Holding.KEYS_AND_CONTENT) && !isWorthSifting(Holding.KEYS);
        }

        @Override
        public Inspectors newInspectors(Listing listing) {
            return new Inspectors(listing, table.namesAsIndexed().size(), table.isJson());
        }

        Decision decision(Filing filing, Partitions.Outcome outcome, Optional<Ranks> ranks) {
            // Frees the disk before the output needs it.
            entries.scratch().close();
            Summary summary = filing.summary(rule, outcome);
            return new Decision(table, scan, rowLengths, outcome.losers(), summary, ranks, budget.threads());
        }
    }

    private boolean isWorthSifting(Holding holding) {
        double share = longEntryShare(holding);
        return share > LARGE_SHARE || share * inputSize > budget.pageMemory();
    }

    /** How large the entries would be beside the input, going by its first rows. Zero if they or the input are small. */
    private double longEntryShare(Holding holding) {
        if (!Filing.repaysSifting(inputSize, tuning)) {
            return 0;
        }
        Rows rows = firstRows();
        EntryEncoder encoder = newEncoder(holding, ordering, rows);
        Bytes sample = new Bytes();
        for (int row = 0; row < rows.count(); row++) {
            encoder.add(rows, row, row, sample);
        }
        return sample.length() > (long) tuning.longEntry() * rows.count()
                ? (double) sample.length() / Math.max(1, rows.end())
                : 0;
    }

    private Rows firstRows() {
        TextFile file = table.files().get(0);
        Rows rows = table.newRows();
        file.index(rows, file.layout().rowsStart(), file.layout().rowsStart() + SAMPLE_SIZE);
        return rows;
    }

    private BlockScanner.Scan scan(List<? extends BlockScanner.Handler> handlers) {
        rowLengths.reset();
        return new BlockScanner(table, tuning.blockSize(), rowLengths, progress).scan(handlers);
    }

    private Partitions newPartitions(Holding holding) {
        return new Partitions(entries, budget, tuning, rule, holding);
    }

    private List<RowFeeder> feeders(Partitions partitions, Holding holding, Ordering order) {
        List<RowFeeder> feeders = new ArrayList<>();
        Rows sample = Filing.repaysSifting(inputSize, tuning) ? firstRows() : table.newRows();
        for (Partitioner partitioner : partitions.partitioners()) {
            feeders.add(new RowFeeder(newEncoder(holding, order, sample), partitions, partitioner));
        }
        return feeders;
    }

    private EntryEncoder newEncoder(Holding holding, Ordering order, Rows sample) {
        KeyEncoder keys = KeyEncoder.of(table, columns, rule);
        keys.shortenLike(sample);
        return new EntryEncoder(
                keys,
                order.newEncoder(),
                holding == Holding.KEYS_AND_CONTENT ? new KeyEncoder(table, columns, Key.WHOLE_ROW, Match.EXACT) : null,
                rule.sparesKeylessRows());
    }
}
