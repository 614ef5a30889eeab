package dev.keepone.spark;

import static dev.keepone.core.sql.RuleTerms.BARE;

import dev.keepone.core.Keep;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import dev.keepone.core.sql.RuleTerms;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** The winners among rows that have ids and keys. Only the id, key and order columns are shuffled. */
record Ranking(Roaring64NavigableMap winners, long rankedRows, long rankedKeys, long duplicateKeys, long tiedKeys) {
    static Ranking none() {
        return new Ranking(new Roaring64NavigableMap(), 0, 0, 0, 0);
    }

    static Ranking of(Subject subject) {
        RuleTerms terms = subject.terms();
        Rule rule = subject.rule();
        boolean findsTies = !rule.order().isEmpty() && rule.keep() != Keep.NONE;
        Dataset<Row> ranked = subject.spread()
                .rows()
                .selectExpr(
                        subject.rowId().orElseThrow(),
                        terms.rowNumber(BARE).toString(),
                        rule.keep() == Keep.NONE ? terms.standing(BARE) + " = 1" : "true",
                        findsTies ? terms.over("RANK()", BARE, terms.preferred(BARE)) + " = 1" : "false");
        JavaRDD<Parcel<Ranking>> parts = Sql.internalRows(ranked)
                .mapPartitions(rows -> List.of(Parcel.of(read(rows))).iterator());
        return parts.getNumPartitions() == 0
                ? none()
                : parts.treeReduce((one, other) -> Parcel.of(one.open().plus(other.open())))
                        .open();
    }

    private static Ranking read(Iterator<InternalRow> rows) {
        Roaring64NavigableMap winners = new Roaring64NavigableMap();
        long rankedRows = 0;
        long rankedKeys = 0;
        long duplicateKeys = 0;
        long tiedKeys = 0;
        while (rows.hasNext()) {
            InternalRow row = rows.next();
            int place = row.getInt(1);
            rankedRows++;
            rankedKeys += place == 1 ? 1 : 0;
            if (place == 1 && row.getBoolean(2)) {
                winners.addLong(row.getLong(0));
            } else if (place == 2) {
                duplicateKeys++;
                tiedKeys += row.getBoolean(3) ? 1 : 0;
            }
        }
        return new Ranking(winners, rankedRows, rankedKeys, duplicateKeys, tiedKeys);
    }

    private Ranking plus(Ranking other) {
        winners.or(other.winners);
        return new Ranking(
                winners,
                rankedRows + other.rankedRows,
                rankedKeys + other.rankedKeys,
                duplicateKeys + other.duplicateKeys,
                tiedKeys + other.tiedKeys);
    }

    Broadcast<RowIds> shareWinners(SparkSession spark) {
        RowIds ids = new RowIds();
        winners.forEach(ids::add);
        return Sql.context(spark).broadcast(ids);
    }

    /** Takes the counts of all the rows, of which the keyless and the uncontested were not ranked. */
    Summary summary(long rows, long keylessRows, long uncontestedKeys) {
        long kept = keylessRows + uncontestedKeys + winners.getLongCardinality();
        return new Summary(rows, kept, rows - kept, duplicateKeys, keylessRows, tiedKeys);
    }
}
