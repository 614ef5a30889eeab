package dev.keepone.spark;

import dev.keepone.core.Keep;
import dev.keepone.core.Key;
import dev.keepone.core.OrderTerm;
import dev.keepone.core.Preference;
import dev.keepone.core.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/**
 * Text rows as Spark ranks them: an id that follows file order, and the text engine's encodings of the key, of the whole
 * row if rows are compared, and of each order term. An order value sorts lowest for the winner.
 */
final class Entries {
    static final String ID = "id";
    static final String CONTENT = "content";
    static final int FIRST_TERM = 3;
    private static final String KEY = "key";

    private Entries() {}

    static Subject of(SparkSession spark, JavaRDD<InternalRow> entries, Deduplicator deduplicator) {
        Rule rule = deduplicator.rule();
        StructType own =
                new StructType().add(KEY, DataTypes.BinaryType, false).add(CONTENT, DataTypes.BinaryType, false);
        List<OrderTerm> order = new ArrayList<>();
        for (Preference preference : rule.preferences()) {
            String name = "term_" + order.size();
            own = own.add(name, DataTypes.BinaryType, true);
            order.add(lowestWins(name, preference, rule.keep()));
        }
        StructType all = new StructType().add(ID, DataTypes.LongType, false).merge(own, true);
        Rule encoded = Rule.builder()
                .key(Key.of(List.of(KEY)))
                .order(order)
                .keep(rule.keep())
                .ties(rule.ties())
                .build();
        return new Subject(
                Sql.dataset(spark, entries, all),
                encoded,
                Sql.relation("The input", own).withRowOrder(List.of(ID)),
                Optional.of(ID),
                deduplicator.partitions());
    }

    private static OrderTerm lowestWins(String column, Preference preference, Keep keep) {
        if (!preference.nullWins()) {
            return OrderTerm.of(column, OrderTerm.Kind.MIN);
        }
        return keep == Keep.LAST
                ? new OrderTerm(column, OrderTerm.Kind.DESCENDING, OrderTerm.Nulls.LAST)
                : new OrderTerm(column, OrderTerm.Kind.ASCENDING, OrderTerm.Nulls.FIRST);
    }
}
