package dev.keepone.spark;

import static dev.keepone.core.sql.RuleTerms.BARE;

import dev.keepone.core.Summary;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;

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
        Column contested = functions
                .not(subject.keyless())
                .and(Membership.of(subject.keyHash(), context.broadcast(sieve.filter())));
        Ranking ranking = sieve.isUnique() ? Ranking.none() : Ranking.of(subject.where(contested));
        summary = sieve.complete(ranking.summary());
        Column wins = Membership.of(
                Sql.column(subject.rowId().orElseThrow()),
                ranking.shareWinners(subject.rows().sparkSession()));
        survives = functions.not(contested).or(wins);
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
