package dev.keepone.files.engine;

import dev.keepone.core.Profile;
import dev.keepone.core.Rule;
import dev.keepone.files.engine.Partitions.Holding;
import dev.keepone.files.io.Progress;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What {@code find} and {@code check} learn of a table's groups, whatever kind of table it is.
 *
 * @param filing the round that took in every row
 * @param outcome that round's
 */
record Inquest(
        Filing filing,
        Partitions.Outcome outcome,
        OptionalLong conflictingKeys,
        List<LargestGroups.Group> largest,
        Optional<Profile> profile) {

    /** Readings of a table, each of which takes over the memory of the one before. */
    interface Rounds {
        Filing file(Holding holding);

        /** Follows a reading of every row. */
        Filing fileOnly(RowSet wanted, Holding holding);

        /** Whether holding every row whole would cost more than reading some of them twice. */
        boolean prefersTwoRounds();

        /** Is asked once the table has been read, since only then are all its columns known. */
        Inspectors newInspectors(Listing listing);
    }

    static Inquest ofKeys(Rounds rounds, Listing listing, Progress progress) {
        return inOneGo(rounds, Holding.KEYS, listing, false, progress);
    }

    /** Also tells exact copies from conflicts, for which the rows of repeated keys may have to be held whole. */
    static Inquest ofRows(Rounds rounds, Rule rule, Listing listing, Progress progress) {
        Holding holding = Holding.toCompareRows(rule);
        boolean orderTells =
                holding == Holding.KEYS_AND_CONTENT && !rule.order().isEmpty() && !listing.profiled();
        return orderTells && rounds.prefersTwoRounds()
                ? comparingTies(rounds, listing, progress)
                : inOneGo(rounds, holding, listing, true, progress);
    }

    private static Inquest inOneGo(
            Rounds rounds, Holding holding, Listing listing, boolean countsConflicts, Progress progress) {
        Filing filing = rounds.file(holding);
        Inspectors inspectors = rounds.newInspectors(listing);
        Partitions.Outcome outcome = filing.resolve(inspectors, progress);
        OptionalLong conflicting = countsConflicts ? OptionalLong.of(outcome.conflictingKeys()) : OptionalLong.empty();
        return new Inquest(filing, outcome, conflicting, inspectors.largest(), inspectors.profile());
    }

    /** Reads the other columns only for groups in which the order alone shows no difference from the winner. */
    private static Inquest comparingTies(Rounds rounds, Listing listing, Progress progress) {
        Filing filing = rounds.file(Holding.KEYS);
        Inspectors inspectors = rounds.newInspectors(listing);
        RowSet tiedRows = new RowSet(filing.rows());
        Partitions.Outcome outcome = filing.resolve(new TiedRows(tiedRows, inspectors), progress);
        long conflicting = outcome.duplicateKeys() - outcome.tiedKeys();
        if (outcome.tiedKeys() > 0) {
            conflicting += rounds.fileOnly(tiedRows, Holding.KEYS_AND_CONTENT)
                    .resolve(inspectors, progress)
                    .conflictingKeys();
        }
        return new Inquest(filing, outcome, OptionalLong.of(conflicting), inspectors.largest(), Optional.empty());
    }
}
