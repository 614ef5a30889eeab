package dev.keepone.spark;

import static dev.keepone.core.sql.RuleTerms.BARE;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import dev.keepone.core.Keep;
import dev.keepone.core.sql.RuleTerms;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.KnownNotNull;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.optimizer.ReplaceExpressions;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.MapPartitions;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.classic.ExpressionUtils;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Plans that find each key's best row, by the generator's PARTITION BY and ORDER BY terms. A window would sort the rows
 * by those terms on both sides of the shuffle. Here a task drops the losers that it meets, and the rest are sorted once,
 * by a hash of the key, which takes no comparisons.
 *
 * <p>Each row travels as an entry: a struct of {@link Referee}'s two fields, the columns, and any computed key terms.
 */
final class Contest {
    private static final String ENTRY = "entry";

    private final Subject subject;
    private final List<Attribute> columns;
    private final Dataset<Row> entries;
    private final Column bucket;
    private final Referee.Terms referee;

    /** Carries the wanted columns, and those of the key and the order. The order starts with the rule's own. */
    Contest(Subject subject, List<String> wanted, List<String> order) {
        this.subject = subject;
        RuleTerms terms = subject.terms();
        List<String> key = terms.partition(BARE);
        // The generator orders by the key where nothing else is left to order by.
        List<SortOrder> sorting = order.isEmpty() || order.equals(key) ? List.of() : resolved(order);
        AttributeSet ordered = AttributeSet.fromAttributeSets(
                Sql.seq(sorting.stream().map(SortOrder::references).toList()));
        columns = CollectionConverters.asJava(
                        subject.rows().queryExecution().analyzed().output())
                .stream()
                .filter(column -> wanted.contains(column.name()) || ordered.contains(column))
                .toList();

        List<String> values = new ArrayList<>();
        columns.forEach(column -> values.add(subject.relation().name(column.name())));
        key.stream().filter(term -> !values.contains(term)).forEach(values::add);
        List<Column> fields = new ArrayList<>(List.of(
                functions.when(subject.keyless(), 0L).otherwise(1L).as(field(Referee.COPIES)),
                lit(false).as(field(Referee.TIED))));
        values.forEach(value -> fields.add(functions.expr(value).as(field(fields.size()))));
        entries = subject.rows()
                .select(functions.struct(fields.toArray(Column[]::new)).as(ENTRY));

        StructField[] layout = ((StructType) entries.schema().apply(0).dataType()).fields();
        List<Integer> keyFields = key.stream()
                .map(term -> Referee.FIRST_COLUMN + values.indexOf(term))
                .toList();
        bucket = functions
                .when(
                        copies().gt(0),
                        Sql.hash(keyFields.stream().map(Contest::get).toList()))
                .otherwise(copies());
        List<Attribute> places = new ArrayList<>();
        IntStream.range(0, Referee.FIRST_COLUMN).forEach(index -> places.add(DataTypeUtils.toAttribute(layout[index])));
        places.addAll(columns);
        int preferred = Math.min(sorting.size(), terms.preferred(BARE).size());
        referee = new Referee.Terms(
                keyFields.stream()
                        .<Expression>map(index -> new BoundReference(index, layout[index].dataType(), true))
                        .toList(),
                sorting.subList(0, preferred),
                sorting.subList(preferred, sorting.size()),
                places);
    }

    /** ORDER BY terms as expressions on the rows' columns, ready to be evaluated. */
    private List<SortOrder> resolved(List<String> order) {
        LogicalPlan query = Sql.over(
                        subject.rows(), view -> "SELECT * FROM " + view + " SORT BY " + String.join(", ", order))
                .queryExecution()
                .analyzed();
        return CollectionConverters.asJava(((Sort) ReplaceExpressions.apply(query)).order());
    }

    /** The number of rows that an entry stands for, or at most 0 if it takes no part: it has no key, or has lost. */
    static Column copies() {
        return get(Referee.COPIES);
    }

    /** Whether another row of the entry's key is as good by the rule's own order. */
    static Column tied() {
        return get(Referee.TIED);
    }

    /** One of the wanted columns, in an entry. */
    Column column(String name) {
        return get(Referee.FIRST_COLUMN
                + columns.stream().map(Attribute::name).toList().indexOf(name));
    }

    /** An entry for each key, and one for each row with no key. */
    Dataset<Row> winners() {
        return round(byBucket(shuffled(round(entries, Round.Kind.HEAT))), Round.Kind.FINAL);
    }

    Subject survivors() {
        return unpacked(subject.rule().keep() == Keep.NONE ? winners().where(copies().leq(1)) : winners());
    }

    /**
     * The rows that do not survive, of a subject whose rows all have keys. Those that lose within their task stay
     * together, away from their key. A heat would not do for that: whom it drops depends on the order of the rows, so a
     * task that ran again could send a row to a second place.
     */
    Subject losers() {
        Dataset<Row> marked = round(byBucket(entries), Round.Kind.FINAL_WITH_LOSERS);
        Dataset<Row> all = round(byBucket(shuffled(marked)), Round.Kind.FINAL_WITH_LOSERS);
        return unpacked(all.where(subject.rule().keep() == Keep.NONE ? copies().notEqual(1) : copies().leq(0)));
    }

    private Dataset<Row> shuffled(Dataset<Row> some) {
        return subject.partitions().isPresent()
                ? some.repartition(subject.partitions().getAsInt(), bucket)
                : some.repartition(bucket);
    }

    private Dataset<Row> byBucket(Dataset<Row> some) {
        return some.sortWithinPartitions(bucket);
    }

    /** Spark's own node for a function of objects, which here are the structs as it holds them. The plan stays lazy. */
    private Dataset<Row> round(Dataset<Row> some, Round.Kind kind) {
        LogicalPlan input = some.queryExecution().analyzed();
        Attribute entry = input.output().head().newInstance();
        // A shuffle takes only rows that a projection wrote, and the optimiser would remove a plain one.
        return org.apache.spark.sql.classic.Dataset.ofRows(
                        (org.apache.spark.sql.classic.SparkSession) some.sparkSession(),
                        new MapPartitions(new Round.Starter(kind, referee), entry, input))
                .select(ExpressionUtils.column(new KnownNotNull(entry)).as(ENTRY));
    }

    private Subject unpacked(Dataset<Row> some) {
        return subject.with(some.select(columns.stream()
                .map(column -> column(column.name()).as(column.name(), column.metadata()))
                .toArray(Column[]::new)));
    }

    private static String field(int index) {
        return "f" + index;
    }

    private static Column get(int index) {
        return col(ENTRY).getField(field(index));
    }
}
