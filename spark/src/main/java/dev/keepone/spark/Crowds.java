package dev.keepone.spark;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;

/** Guesses, from a sample of the keys, which have too many rows for one task. A wrong guess only costs time. */
final class Crowds {
    private static final int LEAST_ROWS = 10_000;
    private static final int FEWEST_SHARES = 8;
    private static final int MOST_SHARES = 1_000;
    private static final int SAMPLED = 64 * MOST_SHARES;

    private record Sample(long rows, List<Long> hashes) {}

    private Crowds() {}

    /** The hashes of the keys with more than one task's share of the rows. */
    static List<Long> among(Subject subject) {
        JavaRDD<InternalRow> hashes = Sql.internalRows(subject.rows().select(subject.keyHash()));
        int tasks = Math.max(1, hashes.getNumPartitions());
        int size = SAMPLED / tasks + 8;
        Map<Long, Double> estimates = new HashMap<>();
        long rows = 0;
        for (Sample sample : Parcel.collect(hashes, all -> sample(all, size))) {
            rows += sample.rows();
            double weight = (double) sample.rows() / sample.hashes().size();
            sample.hashes().forEach(hash -> estimates.merge(hash, weight, Double::sum));
        }
        int shares = Math.max(Math.max(FEWEST_SHARES, tasks), hashes.context().defaultParallelism());
        long most = Math.max(LEAST_ROWS, rows / Math.min(MOST_SHARES, shares));
        estimates.values().removeIf(estimate -> estimate <= most);
        return estimates.keySet().stream().sorted().toList();
    }

    private static Sample sample(Iterator<InternalRow> hashes, int size) {
        SplittableRandom random = new SplittableRandom(TaskContext.getPartitionId());
        List<Long> reservoir = new ArrayList<>();
        long rows = 0;
        while (hashes.hasNext()) {
            long hash = hashes.next().getLong(0);
            long slot = random.nextLong(++rows);
            if (rows <= size) {
                reservoir.add(hash);
            } else if (slot < size) {
                reservoir.set((int) slot, hash);
            }
        }
        return new Sample(rows, reservoir);
    }
}
