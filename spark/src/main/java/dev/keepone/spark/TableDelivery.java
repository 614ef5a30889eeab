package dev.keepone.spark;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Wording;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.TableName;
import dev.keepone.files.io.PartlyCommitted;
import java.util.Objects;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;

/** A new catalog table. Not every catalog can rename one, so its rows are held on the executors' disks until verified. */
final class TableDelivery implements Delivery {
    private final SparkSession spark;
    private final String table;
    private @Nullable Dataset<Row> held;
    private long count;

    TableDelivery(SparkSession spark, TableName name) {
        this.spark = spark;
        table = name.sql(Dialect.SPARK);
        if (spark.catalog().tableExists(table)) {
            throw new KeeponeException("The table " + quote(name.toString())
                    + " exists. Give --into a new name, or add to it with keepone merge.");
        }
    }

    @Override
    public long stage(Origin.Verdict verdict, Origin.Side side) {
        held = verdict.rows(side).persist(StorageLevel.DISK_ONLY());
        count = held.count();
        return count;
    }

    @Override
    public void commit() {
        Objects.requireNonNull(held).write().saveAsTable(table);
        long stored = spark.table(table).count();
        if (stored != count) {
            throw new PartlyCommitted("The new table " + table + " has " + Wording.count(stored, "row") + " where "
                    + Wording.number(count)
                    + " were written. Drop it, and run again once nothing else writes to it or to the input.");
        }
    }

    @Override
    public void close() {
        if (held != null) {
            held.unpersist();
        }
    }
}
