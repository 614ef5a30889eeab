package dev.keepone.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keepone.conformance.Case;
import dev.keepone.conformance.Conformance;
import dev.keepone.conformance.JdbcEngine;
import dev.keepone.conformance.Outcome;
import dev.keepone.conformance.Sample;
import dev.keepone.conformance.SqlEngine;
import dev.keepone.core.Findings;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** The conformance suite on a live table: each case is copied, then applied, read back from its saved rows, and undone. */
final class AppliedConformance extends Conformance {
    private final Sandbox box;
    private final Database database;
    private final Strategy strategy;

    AppliedConformance(Sandbox box, Database database, Strategy strategy) {
        this.box = box;
        this.database = database;
        this.strategy = strategy;
    }

    @Override
    protected Stream<DynamicTest> survivors() {
        return super.survivors();
    }

    @Override
    protected Outcome apply(Sample sample, Rule rule) throws Exception {
        SqlEngine engine = new JdbcEngine(box.dialect, box.connection());
        engine.load("t", sample);
        engine.execute("DROP TABLE IF EXISTS result");
        List<String> before = box.rows("SELECT * FROM t");
        Function<Rule, Job> job = each -> new Job(TableName.parse("t"), each, sample.rowOrder(), strategy, false, true);
        Summary copied =
                database.copy(job.apply(rule), TableName.parse("result")).summary();
        SqlEngine.Result kept = engine.query("SELECT * FROM result");

        Rule inPlace =
                rule.keyOnly().toBuilder().order(rule.order()).ties(rule.ties()).build();
        Findings found = database.find(job.apply(inPlace), 99, 2);
        assertThat(found.largest()).hasSize((int) copied.duplicateKeys());
        assertThat(found.summary()).isEqualTo(copied);
        assertThat(database.check(job.apply(inPlace), 99).largest())
                .map(Findings.Group::size)
                .isEqualTo(found.largest().stream().map(Findings.Group::size).toList());
        List<List<String>> exported = new ArrayList<>();
        assertThat(database.export(job.apply(rule), Fixture.sink(exported::add)))
                .isEqualTo(copied);
        assertThat(exported).hasSameSizeAs(kept.rows());
        Applied applied = database.apply(job.apply(inPlace));
        assertThat(applied.summary()).isEqualTo(copied);
        if (inPlace.equals(rule)) {
            kept = engine.query("SELECT * FROM t");
        }
        List<List<String>> removed = List.of();
        if (applied.run().isPresent()) {
            String run = applied.run().get().id();
            removed = engine.query("SELECT * FROM keepone_" + run.replace('-', '_') + "_rows")
                    .rows();
            database.undo(run);
            database.purge(run);
        }
        assertThat(box.rows("SELECT * FROM t")).isEqualTo(before);
        return new Outcome(kept.columns(), kept.rows(), removed, applied.summary());
    }

    @Override
    protected boolean keepsInputOrder() {
        return false;
    }

    @Override
    protected boolean hasNaN() {
        return box.dialect == Dialect.POSTGRES || box.dialect == Dialect.DUCKDB;
    }

    @Override
    protected int randomCases() {
        return 8;
    }

    @Override
    protected Optional<String> refusal(Case example) {
        return box.dialect == Dialect.SQLITE
                        && (example.rule().match().ignoreCase()
                                || !example.rule().match().ignoreCaseIn().isEmpty())
                        && !example.sample().isAscii()
                ? Optional.of("this SQLite cannot ignore case beyond ASCII")
                : Optional.empty();
    }
}
