package dev.keepone.spark;

import java.io.Serializable;
import java.util.function.LongPredicate;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Tests numbers against a set that the executors share. Public only because Spark's generated code calls it. */
public final class Membership implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Broadcast<? extends LongPredicate> shared;

    /** Asking the broadcast takes a lock. */
    private transient @Nullable LongPredicate set;

    private Membership(Broadcast<? extends LongPredicate> shared) {
        this.shared = shared;
    }

    /** The condition that a number, which is never null, is in the set. */
    static Column of(Column number, Broadcast<? extends LongPredicate> set) {
        return Sql.call(new Membership(set), "contains", DataTypes.BooleanType, number);
    }

    public boolean contains(long number) {
        LongPredicate known = set;
        if (known == null) {
            known = shared.value();
            set = known;
        }
        return known.test(number);
    }
}
