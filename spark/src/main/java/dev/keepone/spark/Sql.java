package dev.keepone.spark;

import dev.keepone.core.Summary;
import dev.keepone.core.sql.ColumnType;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.Relation;
import dev.keepone.core.sql.Schema;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.KnownNotNull;
import org.apache.spark.sql.catalyst.expressions.KnownNullable;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.XxHash64;
import org.apache.spark.sql.catalyst.expressions.objects.Invoke;
import org.apache.spark.sql.classic.ExpressionUtils;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Joins datasets to the generator's SQL. */
final class Sql {
    private Sql() {}

    /** A dataset's name in SQL, for as long as it takes to analyse a query. */
    record View(SparkSession spark, String name) implements AutoCloseable {
        static View of(Dataset<Row> rows) {
            String name = "keepone_" + UUID.randomUUID().toString().replace("-", "");
            rows.createOrReplaceTempView(name);
            return new View(rows.sparkSession(), name);
        }

        @Override
        public void close() {
            // The public catalog would also uncache the caller's dataset.
            spark.sessionState().catalog().dropTempView(name);
        }
    }

    /** Runs a query that is written for the name of a view of the rows. */
    static Dataset<Row> over(Dataset<Row> rows, Function<String, Object> query) {
        try (View view = View.of(rows)) {
            return rows.sparkSession().sql(query.apply(view.name()).toString());
        }
    }

    static Relation relation(String label, StructType type) {
        return Relation.of(Dialect.SPARK, label, "unbound")
                .withSchema(schema(type))
                .withExactNames();
    }

    static Schema schema(StructType type) {
        return Schema.of(Stream.of(type.fields())
                .map(field ->
                        new dev.keepone.core.sql.Column(field.name(), columnType(field.dataType()), field.nullable()))
                .toList());
    }

    private static ColumnType columnType(DataType type) {
        ColumnType parsed = ColumnType.parse(type.sql());
        return Nested.comparable(type).map(parsed::comparedAs).orElse(parsed);
    }

    /** A column by its exact name, in which a dot is no separator. */
    static Column column(String name) {
        return functions.col(Dialect.SPARK.quoted(name));
    }

    /**
     * The same rows, behind expressions through which no later filter reaches the source. A reader skips by the file's
     * statistics, which may be wrong: Polars marks a page with a NaN as all null.
     */
    static Dataset<Row> withoutPushdown(Dataset<Row> rows) {
        return rows.select(Stream.of(rows.schema().fields())
                .map(field -> {
                    // Spark generates no code for these marks.
                    Expression value = ExpressionUtils.expression(column(field.name()));
                    return ExpressionUtils.column(field.nullable() ? new KnownNullable(value) : new KnownNotNull(value))
                            .as(field.name(), field.metadata());
                })
                .toArray(Column[]::new));
    }

    /**
     * A call of a public method that never gives a null, on each task's own copy of an object. Unlike a UDF it takes
     * values as Spark holds them, neither boxed nor converted.
     */
    static Column call(Serializable target, String method, DataType result, Column argument) {
        return ExpressionUtils.column(new Invoke(
                Literal.fromObject(target),
                method,
                result,
                seq(List.of(ExpressionUtils.expression(argument))),
                seq(List.of()),
                /* propagateNull= */ false,
                /* returnNullable= */ false,
                /* isDeterministic= */ true));
    }

    /** A number that is equal for equal keys, and seldom for others. Spark's hash alone would skip the nulls. */
    static Expression hashOf(List<Expression> key) {
        Stream<Expression> nulls =
                key.size() == 1 ? Stream.empty() : key.stream().map(IsNull::new);
        return new XxHash64(seq(Stream.concat(key.stream(), nulls).toList()));
    }

    static Column hash(List<Column> key) {
        return ExpressionUtils.column(
                hashOf(key.stream().map(ExpressionUtils::expression).toList()));
    }

    static <T> Seq<T> seq(List<T> items) {
        return CollectionConverters.asScala(items).toList();
    }

    static Column[] expressions(List<String> sql) {
        return sql.stream().map(functions::expr).toArray(Column[]::new);
    }

    /** A value as it is written in a cell. */
    static Column asText(StructField field) {
        return asText(column(field.name()), field.dataType());
    }

    static Column asText(Column value, DataType type) {
        if (Nested.is(type)) {
            return asJson(value, type);
        }
        return type instanceof BinaryType ? functions.hex(value) : value.cast(DataTypes.StringType);
    }

    /** By default Spark drops nulls and microseconds. */
    static Column asJson(Column value, DataType type) {
        return functions.to_json(
                Nested.withTextKeys(value, type),
                Map.of(
                        "ignoreNullFields", "false",
                        "timestampFormat", "yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXX",
                        "timestampNTZFormat", "yyyy-MM-dd'T'HH:mm:ss.SSSSSS"));
    }

    /** Reads the row of {@link Counts#summary}. */
    static Summary summary(Row totals) {
        long[] counts = IntStream.range(0, totals.size())
                .mapToLong(index -> ((Number) totals.get(index)).longValue())
                .toArray();
        return new Summary(counts[0], counts[0] - counts[1], counts[1], counts[2], counts[3], counts[4]);
    }

    /** The rows as Spark holds them, with no conversion. Each is valid until the next is asked for. */
    static JavaRDD<InternalRow> internalRows(Dataset<Row> rows) {
        return rows.queryExecution().toRdd().toJavaRDD();
    }

    /** The reverse of {@link #internalRows}. */
    static Dataset<Row> dataset(SparkSession spark, JavaRDD<InternalRow> rows, StructType type) {
        return ((org.apache.spark.sql.classic.SparkSession) spark)
                .internalCreateDataFrame(rows.rdd(), type, /* isStreaming= */ false);
    }

    static JavaSparkContext context(SparkSession spark) {
        return JavaSparkContext.fromSparkContext(spark.sparkContext());
    }
}
