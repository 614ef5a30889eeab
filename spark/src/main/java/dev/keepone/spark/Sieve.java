package dev.keepone.spark;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Summary;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.functions;
import scala.Tuple2;

/**
 * Which keys may repeat, from a shuffle of eight bytes a row. A hash only ever clears a row: equal hashes send their rows
 * on to be compared.
 *
 * @param uncontestedKeys the keys that the filter stops, each of which has one row
 * @param isUnique whether no key repeats
 */
record Sieve(KeyFilter filter, long rows, long keylessRows, long uncontestedKeys, boolean isUnique) {
    private static final int SEGMENTS_PER_SPLIT = 4;
    private static final int MOST_SEGMENTS = 1 << 14;
    /** 256 MiB in all. */
    private static final int MOST_FILTER_WORDS = 1 << 25;

    // A batch of hashes starts with these counts.
    private static final int ROWS = 0;
    private static final int KEYLESS = 1;
    private static final int HEADER = 2;

    @SuppressWarnings("ArrayRecordComponent") // Only carried, never compared.
    private record Segment(long[] words, long[] counts, long stopped, boolean isUnique) {}

    static Sieve of(Subject subject) {
        JavaRDD<InternalRow> hashes = Sql.internalRows(
                subject.rows().select(functions.when(functions.not(subject.keyless()), subject.keyHash())));
        int count = Math.clamp((long) SEGMENTS_PER_SPLIT * hashes.getNumPartitions(), 1, MOST_SEGMENTS);
        JavaRDD<long[]> batches = hashes.mapPartitionsToPair(rows -> new Batches(rows, count))
                .partitionBy(new HashPartitioner(count))
                .values();
        List<Segment> segments = Parcel.collect(batches, own -> tally(own, MOST_FILTER_WORDS / count));

        long rows = total(segments, ROWS);
        long keyless = total(segments, KEYLESS);
        return new Sieve(
                new KeyFilter(segments.stream().map(Segment::words).toArray(long[][]::new)),
                rows,
                keyless,
                segments.stream().mapToLong(Segment::stopped).sum(),
                segments.stream().allMatch(Segment::isUnique));
    }

    /** The counts of all the rows, from those of the contested. One that was never ranked would pass for a loser. */
    Summary complete(Summary ranked) {
        long spared = keylessRows + uncontestedKeys;
        if (ranked.rowsRead() != rows - spared) {
            throw new KeeponeException("Two readings of the input gave different rows. Run again once nothing writes to"
                    + " it, and with --conf spark.sql.parquet.filterPushdown=false in case its statistics are wrong.");
        }
        return Ranking.sum(ranked, new Summary(spared, spared, 0, 0, keylessRows, 0));
    }

    private static long total(List<Segment> segments, int count) {
        return segments.stream().mapToLong(segment -> segment.counts()[count]).sum();
    }

    private static Segment tally(Iterator<long[]> batches, int mostWords) {
        HashTally tally = new HashTally();
        long[] counts = new long[HEADER];
        while (batches.hasNext()) {
            long[] batch = batches.next();
            Arrays.setAll(counts, index -> counts[index] + batch[index]);
            for (int index = HEADER; index < batch.length; index++) {
                tally.add(batch[index]);
            }
        }
        long[] words = tally.segment(mostWords);
        return new Segment(words, counts, tally.stoppedBy(words), tally.isUnique());
    }

    /** Sorts a task's hashes into batches by segment. A hash that was just sent twice is an echo, and is dropped. */
    private static final class Batches implements Iterator<Tuple2<Integer, long[]>> {
        private static final int BUFFERED_HASHES = 1 << 19;
        private static final int RECENT = 1 << 12;

        private final Iterator<InternalRow> rows;
        private final long[][] batches;
        private final int[] lengths;
        private final long[] recent = new long[RECENT];
        private final byte[] timesSent = new byte[RECENT];
        private final long[] counts = new long[HEADER];
        private int flushed;

        Batches(Iterator<InternalRow> rows, int segments) {
            this.rows = rows;
            batches = new long[segments][HEADER + Math.clamp(BUFFERED_HASHES / segments, 128, 1 << 13)];
            lengths = new int[segments];
            Arrays.fill(lengths, HEADER);
        }

        @Override
        public boolean hasNext() {
            return flushed < batches.length;
        }

        @Override
        public Tuple2<Integer, long[]> next() {
            while (flushed == 0 && rows.hasNext()) {
                InternalRow row = rows.next();
                counts[ROWS]++;
                if (row.isNullAt(0)) {
                    counts[KEYLESS]++;
                } else if (!isEcho(row.getLong(0))) {
                    int segment = KeyFilter.segmentOf(row.getLong(0), batches.length);
                    batches[segment][lengths[segment]++] = row.getLong(0);
                    if (lengths[segment] == batches[segment].length) {
                        return take(segment);
                    }
                }
            }
            return take(flushed++);
        }

        private boolean isEcho(long hash) {
            int slot = (int) hash & (RECENT - 1);
            if (recent[slot] != hash) {
                recent[slot] = hash;
                timesSent[slot] = 0;
            }
            if (timesSent[slot] == 2) {
                return true;
            }
            timesSent[slot]++;
            return false;
        }

        private Tuple2<Integer, long[]> take(int segment) {
            long[] batch = Arrays.copyOf(batches[segment], lengths[segment]);
            System.arraycopy(counts, 0, batch, 0, HEADER);
            Arrays.fill(counts, 0);
            lengths[segment] = HEADER;
            return new Tuple2<>(segment, batch);
        }
    }
}
