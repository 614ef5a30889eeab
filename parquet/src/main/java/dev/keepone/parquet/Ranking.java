package dev.keepone.parquet;

import static dev.keepone.core.sql.RuleTerms.BARE;

import dev.keepone.core.Columns;
import dev.keepone.core.Key;
import dev.keepone.core.OrderTerm;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import dev.keepone.core.Ties;
import dev.keepone.core.sql.Counts;
import dev.keepone.core.sql.RuleTerms;
import dev.keepone.files.engine.RowSet;
import dev.keepone.files.engine.Verdict;
import dev.keepone.files.io.Progress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.duckdb.DuckDBReadableVector;

/**
 * A rule applied to a dataset in SQL, in two passes over the key and order columns. The first sifts out the rows whose key
 * is certain to be unique. The second runs the generator's SQL on the rest, and notes the losers' row numbers.
 */
final class Ranking {
    /** The view of the rows whose key may be repeated. */
    static final String CANDIDATES = "candidates";

    private static final int MOST_SAMPLED = 100_000;
    private static final int ROWS_PER_SAMPLED = 50;

    private final View view;
    private final Dataset dataset;
    private final EmbeddedDuckDb duckDb;
    private final Rule rule;
    private final RuleTerms terms;
    private final RowSet losers;
    private final Summary summary;

    Ranking(View view, Rule stated, long memory, Progress progress) {
        this.view = view;
        this.dataset = view.dataset();
        this.duckDb = view.duckDb();
        this.rule = onViewColumns(stated, dataset.columns());
        this.terms = new RuleTerms(rule, view.relation(CANDIDATES));
        this.losers = new RowSet(dataset.rows());
        List<Integer> compared = new ArrayList<>(stated.key().indexesIn(dataset.columns()));
        for (OrderTerm term : stated.order()) {
            int column = dataset.columns().indexOf(term.column());
            terms.columns()
                    .get(column)
                    .type()
                    .requireSuits(term, dataset.columns().source());
            compared.add(column);
        }
        view.requireExact(compared);
        long keyless = repeatsAbound() ? admitAll() : sift(new RepeatSieve(dataset.rows(), memory / 8), progress);
        this.summary = rank(keyless);
    }

    /** The rule's key and order under the view's names for the columns, which no message should show. */
    private static Rule onViewColumns(Rule rule, Columns columns) {
        List<String> key =
                rule.key().indexesIn(columns).stream().map(View::column).toList();
        List<OrderTerm> order = rule.order().stream()
                .map(term -> new OrderTerm(View.column(columns.indexOf(term.column())), term.kind(), term.nulls()))
                .toList();
        return Rule.builder()
                .key(rule.key().kind() == Key.Kind.WHOLE_ROW ? Key.WHOLE_ROW : Key.of(key))
                .match(rule.match()
                        .withNames(names -> names.stream()
                                .map(name -> View.column(columns.indexOf(name)))
                                .toList()))
                .ties(rule.keepsFirstWhenNull() ? Ties.FIRST_WHEN_NULL : Ties.STABLE)
                .order(order)
                .keep(rule.keep())
                .nullKeys(rule.nullKeys())
                .build();
    }

    /** Whether so many of the first rows repeat a key that sifting would cost more than it saves. */
    private boolean repeatsAbound() {
        long[] counts = duckDb.numbers("SELECT COUNT(*), COUNT(DISTINCT " + keyHash() + ") FROM (FROM " + View.NAME
                + " LIMIT " + Math.min(MOST_SAMPLED, dataset.rows() / ROWS_PER_SAMPLED) + ") WHERE NOT " + keyless());
        return counts[1] * 3 < counts[0] * 2;
    }

    /** As {@link #sift}, with every row that has a key for a candidate. */
    private long admitAll() {
        duckDb.execute("CREATE VIEW " + CANDIDATES + " AS FROM " + View.NAME + " WHERE NOT " + keyless());
        long[] counts =
                duckDb.numbers("SELECT COUNT(*), COUNT(CASE WHEN " + keyless() + " THEN 1 END) FROM " + View.NAME);
        verifyRead(counts[0]);
        return counts[1];
    }

    private void verifyRead(long rows) {
        if (rows != dataset.rows()) {
            throw new IllegalStateException("DuckDB read " + rows + " rows where the footers give " + dataset.rows());
        }
    }

    /** The condition for a row that is nobody's duplicate. */
    String keyless() {
        return terms.keyless(BARE).orElse("false");
    }

    /** Creates the candidates' view, and returns the number of keyless rows. */
    private long sift(RepeatSieve sieve, Progress progress) {
        AtomicLong read = new AtomicLong();
        duckDb.define("keepone_note", (input, output) -> {
            long[] hashes = present(input.vector(0));
            sieve.addAll(hashes);
            progress.report("Reading", read.addAndGet(input.rowCount()), dataset.rows());
        });
        // The driver takes a lock for each result that is set, and null does as well as false.
        duckDb.define("keepone_may_repeat", (input, output) -> {
            boolean[] repeated = sieve.mayRepeat(present(input.vector(0)));
            for (int row = 0; row < repeated.length; row++) {
                if (repeated[row]) {
                    output.setBoolean(row, true);
                }
            }
        });
        String keyless = keyless();
        long[] counts = duckDb.numbers("SELECT COUNT(keepone_note(" + keyHash() + ")), COUNT(CASE WHEN " + keyless
                + " THEN 1 END) FROM " + View.NAME);
        verifyRead(read.get());
        duckDb.execute("CREATE VIEW " + CANDIDATES + " AS FROM " + View.NAME + " WHERE keepone_may_repeat(" + keyHash()
                + ") AND NOT " + keyless);
        return counts[1];
    }

    private Summary rank(long keyless) {
        duckDb.define("keepone_lose", (input, output) -> {
            long[] rows = present(input.vector(0));
            losers.addAll(rows, rows.length);
        });
        long[] totals = duckDb.numbers(new Counts(rule, terms.relation())
                .summaryWithLosers(View.ROW, loser -> "COUNT(keepone_lose(" + loser + "))")
                .toString());
        long removed = totals[1];
        if (losers.size() != removed) {
            throw new IllegalStateException(losers.size() + " rows are marked as losers where " + removed + " lost");
        }
        return new Summary(dataset.rows(), dataset.rows() - removed, removed, totals[2], keyless, totals[4]);
    }

    /** The values that are not null. */
    private static long[] present(DuckDBReadableVector vector) {
        long[] values = new long[(int) vector.rowCount()];
        int count = 0;
        for (int row = 0; row < values.length; row++) {
            if (!vector.isNull(row)) {
                values[count++] = vector.getLong(row);
            }
        }
        return count == values.length ? values : Arrays.copyOf(values, count);
    }

    /** An expression that is equal for rows with equal keys. */
    String keyHash() {
        return "CAST(hash(" + String.join(", ", terms.partition(BARE)) + ") >> 1 AS BIGINT)";
    }

    View view() {
        return view;
    }

    /** The rule, bound to the candidates. */
    RuleTerms terms() {
        return terms;
    }

    Verdict verdict() {
        return new Verdict(summary, losers);
    }
}
