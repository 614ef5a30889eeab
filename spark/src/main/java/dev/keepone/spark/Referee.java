package dev.keepone.spark;

import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Ascending$;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BaseOrdering;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.RowOrdering;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.types.UTF8String;

/** Compares two of a {@link Contest}'s entries, with the code that Spark generates for a sort. For one thread. */
final class Referee {
    /** A long. See {@link Contest#copies}. */
    static final int COPIES = 0;

    /** A boolean. See {@link Contest#tied}. */
    static final int TIED = 1;

    static final int FIRST_COLUMN = 2;

    private final UnsafeProjection hash;
    private final BaseOrdering key;
    private final BaseOrdering preferred;
    private final BaseOrdering tieBreak;

    /**
     * What a referee is made from, in any process.
     *
     * @param fields those of an entry, as far as the orders name them
     */
    record Terms(List<Expression> key, List<SortOrder> preferred, List<SortOrder> tieBreak, List<Attribute> fields)
            implements Serializable {
        Terms {
            key = List.copyOf(key);
            preferred = List.copyOf(preferred);
            tieBreak = List.copyOf(tieBreak);
            fields = List.copyOf(fields);
        }
    }

    Referee(Terms terms) {
        hash = UnsafeProjection.create(Sql.hashOf(terms.key()));
        key = ordering(
                terms.key().stream()
                        .map(term -> new SortOrder(term, Ascending$.MODULE$, NullsFirst$.MODULE$, Sql.seq(List.of())))
                        .toList(),
                terms);
        preferred = ordering(terms.preferred(), terms);
        tieBreak = ordering(terms.tieBreak(), terms);
    }

    private static BaseOrdering ordering(List<SortOrder> order, Terms terms) {
        return RowOrdering.create(Sql.seq(order), Sql.seq(terms.fields()));
    }

    long hash(UnsafeRow entry) {
        return hash.apply(entry).getLong(0);
    }

    boolean sameKey(UnsafeRow one, UnsafeRow other) {
        return key.compare(one, other) == 0;
    }

    /** Whether an entry beats another of its key. Afterwards the better one stands for the rows of both. */
    boolean beats(UnsafeRow challenger, UnsafeRow holder) {
        long copies = challenger.getLong(COPIES) + holder.getLong(COPIES);
        challenger.setLong(COPIES, copies);
        holder.setLong(COPIES, copies);
        int order = preferred.compare(challenger, holder);
        if (order != 0) {
            return order < 0;
        }
        challenger.setBoolean(TIED, true);
        holder.setBoolean(TIED, true);
        order = tieBreak.compare(challenger, holder);
        // Where the rule allows either, the job for the survivors and that for the losers must still choose alike.
        return (order != 0 ? order : bytes(challenger).binaryCompare(bytes(holder))) < 0;
    }

    private static UTF8String bytes(UnsafeRow entry) {
        return UTF8String.fromAddress(entry.getBaseObject(), entry.getBaseOffset(), entry.getSizeInBytes());
    }
}
