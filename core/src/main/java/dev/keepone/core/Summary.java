package dev.keepone.core;

/**
 * What a rule did, or would do, to its input.
 *
 * @param duplicateKeys keys that more than one row has
 * @param keylessRows rows kept because all their key columns are null
 * @param tiedKeys keys whose best rows are equal in every order term, so that the tie-break chose; zero when the rule
 *     has no order or keeps none
 */
public record Summary(
        long rowsRead, long rowsKept, long rowsRemoved, long duplicateKeys, long keylessRows, long tiedKeys) {
    public Summary {
        if (rowsKept + rowsRemoved != rowsRead) {
            throw new IllegalStateException(
                    rowsKept + " rows kept and " + rowsRemoved + " removed are not the " + rowsRead + " read");
        }
    }
}
