package dev.keepone.spark;

import static dev.keepone.core.sql.RuleTerms.BARE;

import dev.keepone.core.sql.RuleTerms;
import dev.keepone.core.sql.SqlText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.RowOrdering;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Gives every row its place among the rows of its key. That is the generator's window, but for {@link Crowds}: their
 * rows are sorted across many tasks, each of which counts on from where those before it end.
 */
final class Ranks {
    /** A task's rows of one key. */
    private record Run(InternalRow key, int rows) {}

    private Ranks() {}

    /** The rows with one more column, {@link #column}. Runs jobs at once. */
    static Subject of(Subject subject) {
        RuleTerms terms = subject.terms();
        // A rule that does not fit the columns fails here, before any job.
        subject.asSurvivors();
        Column place =
                functions.expr(terms.sparingKeyless(terms.rowNumber(BARE)).toString());
        List<Long> crowds = Crowds.among(subject);
        Column isCrowded = subject.keyHash().isInCollection(crowds);
        Subject few = crowds.isEmpty() ? subject : subject.where(functions.not(isCrowded));
        Dataset<Row> ranked = few.spread().rows().withColumn(name(subject), place);
        return subject.with(crowds.isEmpty() ? ranked : ranked.unionByName(acrossTasks(subject.where(isCrowded))));
    }

    static Column column(Subject subject) {
        return Sql.column(name(subject));
    }

    private static String name(Subject subject) {
        return subject.terms().helper("rank");
    }

    private static Dataset<Row> acrossTasks(Subject crowds) {
        RuleTerms terms = crowds.terms();
        String key = terms.helper("key");
        String origin = terms.helper("origin");
        Dataset<Row> keyed = crowds.rows()
                .select(
                        functions.struct(Sql.expressions(terms.partition(BARE))).as(key),
                        functions.spark_partition_id().as(origin),
                        functions.col("*"));
        // Without their origin, exact copies could not be parted.
        List<String> order = new ArrayList<>(terms.partition(BARE));
        order.addAll(terms.order(BARE));
        order.add(origin);
        Dataset<Row> sorted =
                Sql.over(keyed, view -> "SELECT * FROM " + view + " ORDER BY " + String.join(", ", order));

        // Both jobs run on this one RDD, so they cut the rows at the same places.
        JavaRDD<InternalRow> rows = Sql.internalRows(sorted);
        StructType keyType = (StructType) sorted.schema().apply(0).dataType();
        int[] earlier = earlierRows(rows, keyType);
        JavaRDD<InternalRow> numbered =
                rows.mapPartitionsWithIndex((task, own) -> new Numbering(own, keyType, earlier[task]), true);
        String place = name(crowds);
        return Sql.dataset(keyed.sparkSession(), numbered, sorted.schema().add(place, DataTypes.IntegerType, false))
                .withColumn(
                        place,
                        functions.expr(terms.sparingKeyless(SqlText.of(place)).toString()))
                .drop(key, origin);
    }

    /** For each task, how many rows of its first key the tasks before it have. */
    private static int[] earlierRows(JavaRDD<InternalRow> rows, StructType keyType) {
        List<List<Run>> tasks = Parcel.collect(rows, own -> new Numbering(own, keyType, 0).runs());
        Map<InternalRow, Integer> totals = new TreeMap<>(byKey(keyType));
        int[] earlier = new int[tasks.size()];
        for (int task = 0; task < earlier.length; task++) {
            List<Run> runs = tasks.get(task);
            earlier[task] =
                    runs.isEmpty() ? 0 : totals.getOrDefault(runs.getFirst().key(), 0);
            runs.forEach(run -> totals.merge(run.key(), run.rows(), Math::addExact));
        }
        return earlier;
    }

    private static Comparator<InternalRow> byKey(StructType keyType) {
        return RowOrdering.createNaturalAscendingOrdering(
                Sql.seq(Stream.of(keyType.fields()).map(StructField::dataType).toList()));
    }

    /** Adds their places to sorted rows, whose first column is their key. */
    private static final class Numbering implements Iterator<InternalRow> {
        private final Iterator<InternalRow> rows;
        private final Comparator<InternalRow> byKey;
        private final int keyTerms;
        private final List<Run> ended = new ArrayList<>();
        private final GenericInternalRow added = new GenericInternalRow(1);
        private final JoinedRow joined = new JoinedRow();
        private @Nullable InternalRow key;
        private int place;

        Numbering(Iterator<InternalRow> rows, StructType keyType, int earlier) {
            this.rows = rows;
            byKey = byKey(keyType);
            keyTerms = keyType.size();
            place = earlier;
        }

        @Override
        public boolean hasNext() {
            return rows.hasNext();
        }

        @Override
        public InternalRow next() {
            InternalRow row = rows.next();
            InternalRow own = row.getStruct(0, keyTerms);
            if (key == null || byKey.compare(key, own) != 0) {
                endRun();
                key = own.copy();
            }
            place = Math.incrementExact(place);
            added.update(0, place);
            return joined.apply(row, added);
        }

        private void endRun() {
            if (key != null) {
                ended.add(new Run(key, place));
                place = 0;
            }
        }

        /** Reads all the rows. */
        List<Run> runs() {
            forEachRemaining(row -> {});
            endRun();
            return ended;
        }
    }
}
