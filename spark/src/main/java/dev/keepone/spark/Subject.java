package dev.keepone.spark;

import static dev.keepone.core.sql.RuleTerms.BARE;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;

import dev.keepone.core.Columns;
import dev.keepone.core.Projection;
import dev.keepone.core.Rule;
import dev.keepone.core.sql.Relation;
import dev.keepone.core.sql.RuleTerms;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;

/**
 * Rows with the rule that is to judge them.
 *
 * @param relation the rows' own columns and their order; {@code rows} may have more
 * @param rowId the column, if any, that gives a row the same number however often it is read
 */
record Subject(Dataset<Row> rows, Rule rule, Relation relation, Optional<String> rowId, OptionalInt partitions) {
    RuleTerms terms() {
        return new RuleTerms(rule, relation);
    }

    Subject with(Dataset<Row> others) {
        return new Subject(others, rule, relation, rowId, partitions);
    }

    Subject where(Column condition) {
        return with(rows.where(condition));
    }

    /** The condition for a row that is nobody's duplicate. */
    Column keyless() {
        return terms().keyless(BARE).map(functions::expr).orElse(lit(false));
    }

    Subject keyed() {
        return where(functions.not(keyless()));
    }

    Column keyHash() {
        return Sql.hash(List.of(Sql.expressions(terms().partition(BARE))));
    }

    /** The rows in as many partitions by key as were asked for, if any were. */
    Subject spread() {
        return partitions.isEmpty()
                ? this
                : with(rows.repartition(partitions.getAsInt(), Sql.expressions(terms().partition(BARE))));
    }

    /** Each key's first rows in an order. Spark drops the rest before the shuffle, so a crowded key stalls no task. */
    Subject top(int count, List<String> order) {
        RuleTerms terms = terms();
        String place = terms.helper("place");
        return with(rows.withColumn(
                        place, expr(terms.over("ROW_NUMBER()", BARE, order).toString()))
                .where(place + " <= " + count)
                .drop(place));
    }

    /** Each key's best rows. */
    Subject best(int count) {
        return top(count, terms().order(BARE));
    }

    /** The relation's own columns. */
    Dataset<Row> asRead() {
        return rows.select(terms().names().names().stream().map(Sql::column).toArray(Column[]::new));
    }

    /** The rows as survivors are written, each with rank 1. */
    Dataset<Row> asSurvivors() {
        return projected(lit(1));
    }

    Dataset<Row> projected(Column rank) {
        Columns names = terms().names();
        List<Column> outputs = new ArrayList<>();
        for (Projection.Output output : rule.outputs(names)) {
            outputs.add(Sql.column(names.names().get(output.source())).as(output.name()));
        }
        rule.rank().ifPresent(column -> outputs.add(rank.as(column.column())));
        return rows.select(outputs.toArray(Column[]::new));
    }
}
