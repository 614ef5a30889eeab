package dev.keepone.spark;

import static dev.keepone.core.sql.RuleTerms.BARE;

import dev.keepone.core.Keep;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.functions;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** The ids of a contest's winners, and its counts. Only the id, key and order columns are shuffled. */
record Ranking(Roaring64NavigableMap winners, Summary summary) {
    static Ranking none() {
        return new Ranking(new Roaring64NavigableMap(), new Summary(0, 0, 0, 0, 0, 0));
    }

    /** Takes rows that have ids. */
    static Ranking of(Subject subject) {
        String id = subject.rowId().orElseThrow();
        Contest contest = new Contest(subject, List.of(id), subject.terms().order(BARE));
        return run(contest, contest.column(id), subject.rule());
    }

    /** Takes any rows. The tie-break changes no count, and might bring every column into the shuffle. */
    static Summary count(Subject subject) {
        Contest contest = new Contest(subject, List.of(), subject.terms().preferred(BARE));
        return run(contest, functions.lit(null).cast("bigint"), subject.rule()).summary;
    }

    private static Ranking run(Contest contest, Column id, Rule rule) {
        boolean keepsOne = rule.keep() != Keep.NONE;
        Column tied = keepsOne && !rule.order().isEmpty() ? Contest.tied() : functions.lit(false);
        JavaRDD<Parcel<Ranking>> parts = Parcel.ofPartitions(
                Sql.internalRows(contest.winners().select(id, Contest.copies(), tied)), rows -> read(rows, keepsOne));
        return parts.getNumPartitions() == 0
                ? none()
                : parts.treeReduce((one, other) -> Parcel.of(one.open().plus(other.open())))
                        .open();
    }

    private static Ranking read(Iterator<InternalRow> entries, boolean keepsOne) {
        Roaring64NavigableMap winners = new Roaring64NavigableMap();
        long rows = 0;
        long kept = 0;
        long duplicateKeys = 0;
        long keylessRows = 0;
        long tiedKeys = 0;
        while (entries.hasNext()) {
            InternalRow entry = entries.next();
            long copies = entry.getLong(1);
            rows += Math.max(1, copies);
            duplicateKeys += copies > 1 ? 1 : 0;
            keylessRows += copies < 1 ? 1 : 0;
            tiedKeys += entry.getBoolean(2) ? 1 : 0;
            if (keepsOne || copies <= 1) {
                kept++;
                if (!entry.isNullAt(0)) {
                    winners.addLong(entry.getLong(0));
                }
            }
        }
        return new Ranking(winners, new Summary(rows, kept, rows - kept, duplicateKeys, keylessRows, tiedKeys));
    }

    private Ranking plus(Ranking other) {
        winners.or(other.winners);
        return new Ranking(winners, sum(summary, other.summary));
    }

    /** The counts of two sets of rows that share no key. */
    static Summary sum(Summary one, Summary other) {
        return new Summary(
                one.rowsRead() + other.rowsRead(),
                one.rowsKept() + other.rowsKept(),
                one.rowsRemoved() + other.rowsRemoved(),
                one.duplicateKeys() + other.duplicateKeys(),
                one.keylessRows() + other.keylessRows(),
                one.tiedKeys() + other.tiedKeys());
    }

    Broadcast<RowIds> shareWinners(SparkSession spark) {
        RowIds ids = new RowIds();
        winners.forEach(ids::add);
        return Sql.context(spark).broadcast(ids);
    }
}
