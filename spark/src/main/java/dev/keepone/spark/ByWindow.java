package dev.keepone.spark;

import static dev.keepone.core.sql.RuleTerms.BARE;
import static org.apache.spark.sql.functions.lit;

import dev.keepone.core.Keep;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import dev.keepone.core.sql.Counts;
import dev.keepone.core.sql.Queries;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;

/** The generator's queries on rows that cannot be told apart from one reading to the next. Nothing runs until asked. */
final class ByWindow implements Deduplicated {
    private final Subject subject;
    private final Rule rule;
    private final Dataset<Row> survivors;
    private @Nullable Summary summary;

    ByWindow(Subject subject) {
        this.subject = subject;
        rule = subject.rule();
        survivors = rule.writesAllRows() ? selected(subject.spread()) : winners();
    }

    /** Keyless rows go round the window: in it they would crowd one task, and keep Spark from dropping losers early. */
    private Dataset<Row> winners() {
        Subject keyed = subject.keyed().spread();
        Dataset<Row> winners = rule.keep() == Keep.NONE
                ? selected(keyed.best(2))
                : keyed.best(1).asSurvivors();
        return subject.terms().keyless(BARE).isEmpty()
                ? winners
                : winners.union(subject.where(subject.keyless()).asSurvivors());
    }

    private Dataset<Row> selected(Subject rows) {
        return rows.query(relation -> new Queries(rule, relation).select());
    }

    @Override
    public Dataset<Row> survivors() {
        return survivors;
    }

    @Override
    public Dataset<Row> removed() {
        return subject.with(subject.keyed().spread().query(relation -> new Queries(rule, relation).removed()))
                .asRead();
    }

    @Override
    public synchronized Summary summary() {
        if (summary == null) {
            summary = count(subject);
        }
        return summary;
    }

    static Summary count(Subject subject) {
        Row all = subject.rows()
                .agg(functions.count(lit(1)), functions.count_if(subject.keyless()))
                .head();
        // The tie-break changes no count, and would bring every column into the shuffle.
        List<String> preferred = subject.terms().preferred(BARE);
        Summary best = Sql.summary(subject.keyed()
                .top(2, preferred.isEmpty() ? subject.terms().partition(BARE) : preferred)
                .query(relation -> new Counts(subject.rule(), relation).summary())
                .head());
        long kept = best.rowsKept() + all.getLong(1);
        return new Summary(
                all.getLong(0), kept, all.getLong(0) - kept, best.duplicateKeys(), all.getLong(1), best.tiedKeys());
    }
}
