package dev.keepone.spark;

import dev.keepone.core.Rule;
import dev.keepone.files.TextSummary;
import dev.keepone.files.engine.Resources;
import dev.keepone.files.engine.SliceReader;
import dev.keepone.files.io.Scratch;
import dev.keepone.files.scan.Table;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import scala.Tuple2;

/** Which rows of some text files win. The rows themselves are never shuffled: each split is read again and filtered. */
final class TextVerdict implements Origin.Verdict {
    private final SparkSession spark;
    private final Table table;
    private final TextSplits splits;
    private final Deduplicator deduplicator;
    private final Rule rule;
    private final Subject entries;
    private final TextSummary counts;
    private final Broadcast<RowIds> winners;

    TextVerdict(Table table, TextSplits splits, Deduplicator deduplicator) {
        this.table = table;
        this.splits = splits;
        this.deduplicator = deduplicator;
        rule = deduplicator.rule();
        entries = splits.entries(deduplicator, Origin.Depth.KEYS);
        spark = entries.rows().sparkSession();
        Ranking ranking = Ranking.of(entries);
        counts = splits.counts(ranking.summary());
        winners = ranking.shareWinners(spark);
    }

    @Override
    public TextSummary counts() {
        return counts;
    }

    @Override
    public Dataset<Row> rows(Origin.Side side) {
        Subject cells = splits.cells(deduplicator);
        String id = cells.rowId().orElseThrow();
        if (side == Origin.Side.SURVIVORS && rule.writesAllRows()) {
            String rank = cells.terms().helper("rank");
            Dataset<Row> ranked = cells.rows().join(ranks().toDF(id, rank), id);
            return cells.with(ranked).projected(Sql.column(rank));
        }
        Column wins = Membership.of(Sql.column(id), winners);
        return side == Origin.Side.SURVIVORS
                ? cells.where(wins).asSurvivors()
                : cells.where(functions.not(wins)).asRead();
    }

    private Dataset<Row> ranks() {
        return Ranks.of(entries).rows().select(Sql.column(Entries.ID), Ranks.column(entries));
    }

    @Override
    public TextParts.Writer text(Origin.Side side, String name) {
        return new TextParts.Writer() {
            @Override
            public List<TextParts.Part> writeParts(TextParts parts, boolean withHeaders) {
                return write(parts, new TextForm(side, name, withHeaders));
            }

            @Override
            public void writeHeader(OutputStream out, boolean rowsFollow) {
                TextForm form = new TextForm(side, name, true);
                try (Scratch scratch = new Scratch(Resources.defaults().tempDirectory())) {
                    SliceReader reader = new SliceReader(table, table.files().getFirst(), scratch);
                    form.writeHeader(table, reader, form.writer(table, rule, out), rowsFollow);
                }
            }

            @Override
            public void endLine(OutputStream out) {
                new TextForm(side, name, false).writer(table, rule, out).endLine();
            }
        };
    }

    private List<TextParts.Part> write(TextParts parts, TextForm form) {
        if (splits.all().isEmpty()) {
            return List.of();
        }
        TextSplits.Opener opener = splits.opener();
        Broadcast<RowIds> won = winners;
        Parcel<TextForm> sent = Parcel.of(form);
        boolean allRows = rule.writesAllRows();
        return Parcel.openAll(TextJob.tasks(spark, splits.all())
                .zipPartitions(losersBySplit(), (parcels, losers) -> {
                    TextJob.Split split = parcels.next().open();
                    long[] behind =
                            new long[allRows ? Math.toIntExact(split.slice().rows()) : 0];
                    losers.forEachRemaining(loser -> behind[(int) (loser[0] - split.firstId())] = loser[1] - 1);
                    Optional<long[]> ranks = allRows ? Optional.of(behind) : Optional.empty();
                    return List.of(Parcel.of(parts.write(out ->
                                    opener.open(split.span()).write(split, won.value(), ranks, sent.open(), out))))
                            .iterator();
                })
                .collect());
    }

    /** A partition for each split. If all rows are written, it has the id and rank of each of the split's losers. */
    private JavaRDD<long[]> losersBySplit() {
        int count = splits.all().size();
        if (!rule.writesAllRows()) {
            return Sql.context(spark).parallelize(List.<long[]>of(), count);
        }
        TreeMap<Long, Integer> splitOfId = new TreeMap<>();
        for (int index = 0; index < count; index++) {
            splitOfId.put(splits.all().get(index).firstId(), index);
        }
        return Sql.internalRows(ranks())
                .filter(row -> row.getInt(1) > 1)
                .mapToPair(row -> new Tuple2<>(
                        splitOfId.floorEntry(row.getLong(0)).getValue(), new long[] {row.getLong(0), row.getInt(1)}))
                .partitionBy(new HashPartitioner(count))
                .values();
    }
}
