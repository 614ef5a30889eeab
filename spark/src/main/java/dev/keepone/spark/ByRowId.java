package dev.keepone.spark;

import static dev.keepone.core.sql.RuleTerms.BARE;
import static org.apache.spark.sql.functions.udf;

import dev.keepone.core.Summary;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;

/**
 * Decides on rows that have lasting numbers, without moving them. A sieve finds the keys that may repeat, only those
 * keys' rows are ranked, and the survivors are then a filter on the input.
 */
final class ByRowId implements Deduplicated {
    private final Subject subject;
    private final Column survives;
    private final Summary summary;

    ByRowId(Subject subject) {
        this.subject = subject;
        // A rule that does not fit the columns fails here, before any job.
        subject.asSurvivors();
        subject.terms().order(BARE);

        JavaSparkContext context = Sql.context(subject.rows().sparkSession());
        Sieve sieve = Sieve.of(subject);
        Broadcast<KeyFilter> filter = context.broadcast(sieve.filter());
        UDF1<Long, Boolean> mayRepeat = hash -> filter.value().mayRepeat(hash);
        Column contested = functions
                .not(subject.keyless())
                .and(udf(mayRepeat, DataTypes.BooleanType).apply(subject.keyHash()));

        Subject candidates = subject.where(contested);
        Ranking ranking =
                sieve.isUnique() ? Ranking.none() : Ranking.of(sieve.isCrowded() ? candidates.best(2) : candidates);
        sieve.verify(ranking);
        survives = functions
                .not(contested)
                .or(RowIds.contains(
                        ranking.shareWinners(subject.rows().sparkSession()),
                        subject.rowId().orElseThrow()));
        summary = ranking.summary(sieve.rows(), sieve.keylessRows(), sieve.uncontestedKeys());
    }

    @Override
    public Dataset<Row> survivors() {
        return subject.where(survives).asSurvivors();
    }

    @Override
    public Dataset<Row> removed() {
        return subject.where(functions.not(survives)).asRead();
    }

    @Override
    public Summary summary() {
        return summary;
    }
}
