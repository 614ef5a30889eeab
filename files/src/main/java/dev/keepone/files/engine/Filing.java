package dev.keepone.files.engine;

import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import dev.keepone.files.io.Progress;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A table's rows in partitions, but for the keyless ones and those that their hash has shown to be unique.
 *
 * <p>Where entries are long, holding them all would take as much room as the input. A first round then files only
 * hashes, and a second reads again just the rows whose hash is repeated.
 */
record Filing(Partitions partitions, long rows, long keylessRows, long uniqueRows) {
    /** Whether an input of this many bytes is large enough for two rounds to save anything. */
    static boolean repaysSifting(long inputSize, Tuning tuning) {
        return inputSize >= 16L * tuning.partitionInput();
    }

    /** Takes this for the first round, and gives the second the rows to file in partitions of its own. */
    Filing sift(Function<RowSet, Partitions> secondRound, Progress progress) {
        RowSet suspects = resolve(() -> Resolver.Listener.NONE, progress).losers();
        return new Filing(secondRound.apply(suspects), rows, keylessRows, rows - keylessRows - suspects.size());
    }

    Partitions.Outcome resolve(Supplier<Resolver.Listener> listeners, Progress progress) {
        return partitions.resolve(rows, listeners, progress);
    }

    Summary summary(Rule rule, Partitions.Outcome outcome) {
        return outcome.summary(rule, rows, keylessRows, uniqueRows);
    }
}
