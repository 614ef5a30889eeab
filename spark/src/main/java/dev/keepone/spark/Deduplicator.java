package dev.keepone.spark;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Rule;
import dev.keepone.core.sql.Relation;
import dev.keepone.core.sql.TableName;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/**
 * Applies a rule to datasets. Immutable.
 *
 * <p>Parquet files, as read or under filters and projections, are judged by their key and order columns alone, and their
 * other columns are never shuffled. Any other dataset is shuffled whole. A tie goes by file order in files, by path
 * and then position, and by the remaining columns elsewhere.
 */
public final class Deduplicator {
    private final Rule rule;
    private final OptionalInt partitions;
    private final List<String> rowOrder;

    private Deduplicator(Rule rule, OptionalInt partitions, List<String> rowOrder) {
        this.rule = rule;
        this.partitions = partitions;
        this.rowOrder = List.copyOf(rowOrder);
    }

    public static Deduplicator of(Rule rule) {
        return new Deduplicator(rule, OptionalInt.empty(), List.of());
    }

    /** Sets the width of the shuffle by key, which never changes who survives. */
    public Deduplicator withPartitions(int count) {
        if (count < 1) {
            throw new KeeponeException("--partitions must be above zero.");
        }
        return new Deduplicator(rule, OptionalInt.of(count), rowOrder);
    }

    /** Names the columns that grow as rows arrive, which then say which row is the first and which the last. */
    public Deduplicator withRowOrder(List<String> columns) {
        return new Deduplicator(rule, partitions, columns);
    }

    public Rule rule() {
        return rule;
    }

    /** Runs jobs at once if the rows are Parquet files, or if the rule writes all rows or has a limit, which it enforces. */
    public Deduplicated apply(Dataset<Row> rows) {
        return apply(rows, "The dataset", Optional.empty());
    }

    /**
     * Merges a batch into a table that takes MERGE, such as Iceberg's. It adds new keys and replaces a row only with one
     * that beats it, so a second run changes nothing.
     */
    public Merge.Result merge(Dataset<Row> batch, TableName into, Merge.Mode mode) {
        return new Merge(new TypedOrigin("The batch", batch, List.of()).batch(this), into, this).run(mode, () -> {});
    }

    /** Takes the order of the files behind the rows, if it is not that of their paths. */
    Deduplicated apply(Dataset<Row> rows, String label, Optional<List<String>> fileOrder) {
        Subject subject = bind(rows, label, fileOrder);
        Deduplicated result =
                subject.rowId().isPresent() && !rule.writesAllRows() ? new ByRowId(subject) : new ByShuffle(subject);
        rule.maxRemoved().ifPresent(limit -> limit.enforce(result.summary()));
        return result;
    }

    Subject bind(Dataset<Row> rows, String label, Optional<List<String>> fileOrder) {
        if (rows.isStreaming()) {
            throw new KeeponeException("A stream has no last row. Apply the rule to each batch, in foreachBatch.");
        }
        Subject plain = bind(rows, Sql.relation(label, rows.schema()).orderedBy(rowOrder));
        Optional<ParquetScan> scan = ParquetScan.behind(rows);
        if (scan.isEmpty()) {
            return plain;
        }
        String id = plain.terms().helper("row_id");
        Relation relation = scan.get().isTable() || !rowOrder.isEmpty()
                ? plain.relation()
                : plain.relation().withRowOrder(List.of(id));
        return new Subject(
                Sql.withoutPushdown(scan.get().numbered(id, fileOrder)), rule, relation, Optional.of(id), partitions);
    }

    Subject bind(Dataset<Row> rows, Relation relation) {
        return new Subject(Sql.withoutPushdown(rows), rule, relation, Optional.empty(), partitions);
    }

    /** The same settings under another rule. */
    Deduplicator under(Rule other) {
        return new Deduplicator(other, partitions, rowOrder);
    }

    OptionalInt partitions() {
        return partitions;
    }

    List<String> rowOrder() {
        return rowOrder;
    }
}
