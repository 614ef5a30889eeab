package dev.keepone.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keepone.core.Keep;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import dev.keepone.core.sql.Counts;
import dev.keepone.core.sql.Queries;
import dev.keepone.core.sql.Relation;
import dev.keepone.core.sql.SqlText;
import java.util.List;

/** What the generated queries must do on an engine. */
public abstract class SqlConformance extends Conformance {
    protected static final String TABLE = "sample_rows";

    protected abstract SqlEngine engine();

    @Override
    protected boolean keepsInputOrder() {
        return false;
    }

    /** Loads the sample. The primary key breaks ties, so only a bare {@code --keep last} needs the row order. */
    protected final Relation load(String table, Sample sample, Rule rule) throws Exception {
        Relation relation = engine().load(table, sample);
        return rule.keep() == Keep.LAST && rule.order().isEmpty()
                ? relation.withRowOrder(sample.rowOrder().stream().toList())
                : relation;
    }

    @Override
    protected Outcome apply(Sample sample, Rule rule) throws Exception {
        Relation relation = load(TABLE, sample, rule);
        Queries queries = new Queries(rule, relation);
        Counts counts = new Counts(rule, relation);
        SqlEngine.Result kept = engine().query(queries.select().toString());
        List<Long> totals =
                rows(counts.summary()).get(0).stream().map(Long::valueOf).toList();
        Summary summary = new Summary(
                totals.get(0),
                totals.get(0) - totals.get(1),
                totals.get(1),
                totals.get(2),
                totals.get(3),
                totals.get(4));

        String extraRows =
                Long.toString(summary.rowsRemoved() - (rule.keep() == Keep.NONE ? summary.duplicateKeys() : 0));
        assertThat(rows(counts.find())).hasSize((int) summary.duplicateKeys());
        assertThat(rows(counts.check()))
                .isEqualTo(
                        summary.duplicateKeys() == 0
                                ? List.of()
                                : List.of(List.of(Long.toString(summary.duplicateKeys()), extraRows)));
        assertThat(rows(counts.removedRows())).containsExactly(List.of(Long.toString(summary.rowsRemoved())));
        return new Outcome(kept.columns(), kept.rows(), rows(queries.removed()), summary);
    }

    private List<List<String>> rows(SqlText query) throws Exception {
        return engine().query(query.toString()).rows();
    }
}
