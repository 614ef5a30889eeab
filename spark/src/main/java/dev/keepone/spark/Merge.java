package dev.keepone.spark;

import static dev.keepone.core.Wording.quote;
import static org.apache.spark.sql.functions.lit;

import dev.keepone.core.Columns;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import dev.keepone.core.Wording;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.Relation;
import dev.keepone.core.sql.RuleTerms;
import dev.keepone.core.sql.Scripts;
import dev.keepone.core.sql.TableName;
import dev.keepone.files.io.PartlyCommitted;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.storage.StorageLevel;

/** Merges a batch into a table that takes MERGE, such as Iceberg's: adds new keys, and replaces rows that lose. */
public final class Merge {
    private static final String ARRIVED = "src";
    private static final String STORED = "tgt";

    private final SparkSession spark;
    private final TableName table;
    private final Dataset<Row> target;
    private final Subject batch;

    /** Whether the table is changed. */
    public enum Mode {
        DRY_RUN,
        APPLY
    }

    /** The batch's own summary, and what became or would become of its survivors. */
    public record Result(Summary batch, long inserted, long updated, long unchanged) {}

    Merge(Origin.Batch arrived, TableName table, Deduplicator deduplicator) {
        Rule rule = deduplicator.rule();
        if (!rule.projection().changesNothing() || rule.rank().isPresent()) {
            throw new KeeponeException("A merge writes the batch's columns as they are, so it takes no --select,"
                    + " --drop, --rename or --rank-column.");
        }
        this.table = table;
        spark = arrived.rows().sparkSession();
        target = spark.table(table.sql(Dialect.SPARK));
        Dataset<Row> typed = inTargetTypes(arrived, rule);
        StructType own = typed.drop(arrived.rowOrder().toArray(String[]::new)).schema();
        Relation relation = Sql.relation(arrived.label(), own);
        batch = deduplicator.bind(
                typed,
                arrived.rowOrder().isEmpty()
                        ? relation.orderedBy(deduplicator.rowOrder())
                        : relation.withRowOrder(arrived.rowOrder()));
    }

    /** Keys and order are compared as the table will store them. A value that would not be stored whole stops it. */
    private Dataset<Row> inTargetTypes(Origin.Batch arrived, Rule rule) {
        Columns stored = new Columns("The table " + quote(table.toString()), List.of(target.columns()));
        Set<Integer> deciding = new HashSet<>(rule.key().indexesIn(stored));
        rule.order().forEach(term -> deciding.add(stored.indexOf(term.column())));
        List<Column> columns = new ArrayList<>();
        for (StructField field : arrived.rows().schema().fields()) {
            Column value = Sql.column(field.name());
            if (arrived.rowOrder().contains(field.name())) {
                columns.add(value);
                continue;
            }
            StructField wanted = target.schema().fields()[stored.indexOf(field.name())];
            if (field.dataType().sameType(wanted.dataType())) {
                columns.add(value.as(wanted.name()));
                continue;
            }
            if (!Nested.fieldsMatch(field.dataType(), wanted.dataType())) {
                throw new KeeponeException(arrived.label() + " has the column " + quote(field.name()) + " as "
                        + field.dataType().sql() + ", and the table has it as "
                        + wanted.dataType().sql()
                        + ". Give it the same fields in the same order.");
            }
            Column cast = value.try_cast(wanted.dataType());
            Column changed = rounded(value, cast, field.dataType(), wanted.dataType());
            if (deciding.contains(stored.indexOf(field.name()))) {
                changed = changed.or(losesDigits(value, cast, field.dataType(), wanted.dataType()));
            }
            Column spoiled = value.isNotNull().and(cast.isNull().or(changed));
            List<Row> example = Sql.withoutPushdown(arrived.rows())
                    .where(spoiled)
                    .select(Sql.asText(field))
                    .takeAsList(1);
            if (!example.isEmpty()) {
                throw new KeeponeException(
                        arrived.label() + " has " + quote(example.getFirst().getString(0))
                                + " in the column " + quote(field.name()) + ", which the table's type "
                                + wanted.dataType().sql() + " cannot hold. Correct the value or the type.");
            }
            columns.add(cast.as(wanted.name()));
        }
        return arrived.rows().select(columns.toArray(Column[]::new));
    }

    /** Even a strict cast drops decimals and times of day, and makes a null of a nested part that does not fit. */
    private static Column rounded(Column value, Column cast, DataType own, DataType type) {
        if (Nested.is(type)) {
            return Sql.asJson(value, own).notEqual(Sql.asJson(cast.try_cast(own.asNullable()), own));
        }
        DataType exact = DataTypes.createDecimalType(38, 18);
        return switch (type) {
            case DateType _ -> value.try_cast(DataTypes.TimestampType).notEqual(cast.cast(DataTypes.TimestampType));
            case DecimalType _, IntegralType _ -> value.try_cast(exact).notEqual(cast.try_cast(exact));
            default -> lit(false);
        };
    }

    /** Floats are expected to round, but a key that did so could take another key's row. */
    private static Column losesDigits(Column value, Column cast, DataType own, DataType type) {
        if (own instanceof FloatType || !(type instanceof FloatType || type instanceof DoubleType)) {
            return lit(false);
        }
        // 0.1 is held as well as a float can; 16777217 is not.
        Column shown = cast.cast(DataTypes.StringType);
        Column moved = lit(false);
        Column misshown = lit(false);
        for (DataType exact : List.of(DataTypes.createDecimalType(38, 18), DataTypes.DoubleType)) {
            Column wanted = value.try_cast(exact);
            moved = moved.or(wanted.notEqual(cast.try_cast(exact)));
            misshown = misshown.or(wanted.notEqual(shown.try_cast(exact)));
        }
        return moved.and(misshown);
    }

    Result run(Mode mode, Runnable beforeChange) {
        Rule rule = batch.rule();
        Relation stored = batch.relation().withRowOrder(List.of()).from(table.sql(Dialect.SPARK));
        RuleTerms terms = new RuleTerms(rule, stored);
        // Written first, since it refuses what no merge can do.
        Scripts scripts = new Scripts(rule, table, stored);
        scripts.mergeStatement(table);

        Deduplicated chosen = new ByShuffle(batch);
        Summary summary = chosen.summary();
        rule.maxRemoved().ifPresent(limit -> limit.enforce(summary));
        if (summary.keylessRows() > 0) {
            throw new KeeponeException(batch.relation().label() + " has " + Wording.count(summary.keylessRows(), "row")
                    + " with no key, which each merge would add again. Give them keys, or give --null-keys equal.");
        }
        Dataset<Row> winners = chosen.survivors().persist(StorageLevel.MEMORY_AND_DISK());
        try (Sql.View view = Sql.View.of(winners)) {
            String matches = "SELECT COUNT(*) AS copies, COUNT_IF(" + terms.replaces(ARRIVED, STORED) + ") AS beaten"
                    + " FROM " + stored.sql() + " " + STORED + " JOIN " + view.name() + " " + ARRIVED + " ON "
                    + terms.sameKey(STORED, ARRIVED) + " GROUP BY " + String.join(", ", terms.partition(STORED));
            String totals = "SELECT COUNT(*), COUNT_IF(copies > 1), COUNT_IF(beaten > 0) FROM (" + matches + ")";
            Row before = spark.sql(totals).head();
            if (before.getLong(1) > 0) {
                throw new KeeponeException("The table " + quote(table.toString()) + " has more than one row for "
                        + Wording.count(before.getLong(1), "key") + " of the batch. Deduplicate it first.");
            }
            Result result = new Result(
                    summary,
                    summary.rowsKept() - before.getLong(0),
                    before.getLong(2),
                    before.getLong(0) - before.getLong(2));
            if (mode == Mode.APPLY && result.inserted() + result.updated() > 0) {
                beforeChange.run();
                spark.sql(scripts.mergeStatement(TableName.parse(view.name())).toString());
                Row after = spark.sql(totals).head();
                if (after.getLong(0) != summary.rowsKept() || after.getLong(1) > 0) {
                    throw new PartlyCommitted(
                            "The merge was committed, but " + quote(table.toString()) + " does not now have each key of"
                                    + " the batch once. Look in its history for another writer.");
                }
            }
            return result;
        } finally {
            winners.unpersist();
        }
    }
}
