package dev.keepone.spark;

import static dev.keepone.core.sql.RuleTerms.BARE;

import dev.keepone.core.Summary;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** Decides by moving whole rows, which need not be told apart from one reading to the next. */
final class ByShuffle implements Deduplicated {
    private final Subject subject;
    private final Dataset<Row> survivors;
    private @Nullable Summary summary;

    /** Runs no job, unless the rule writes all rows. */
    ByShuffle(Subject subject) {
        this.subject = subject;
        survivors = subject.rule().writesAllRows()
                ? Ranks.of(subject).projected(Ranks.column(subject))
                : contest(subject).survivors().asSurvivors();
    }

    private static Contest contest(Subject subject) {
        return new Contest(
                subject, List.of(subject.rows().columns()), subject.terms().order(BARE));
    }

    @Override
    public Dataset<Row> survivors() {
        return survivors;
    }

    @Override
    public Dataset<Row> removed() {
        return contest(subject.keyed()).losers().asRead();
    }

    @Override
    public synchronized Summary summary() {
        if (summary == null) {
            summary = Ranking.count(subject);
        }
        return summary;
    }
}
