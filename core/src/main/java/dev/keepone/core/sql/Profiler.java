package dev.keepone.core.sql;

import static dev.keepone.core.sql.RuleTerms.BARE;

import dev.keepone.core.Findings;
import dev.keepone.core.Match;
import dev.keepone.core.Profile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Takes a relation's {@link Profile} with SQL. */
public final class Profiler {
    /** Keeps a wide table within each engine's limit on the width of a query. */
    private static final int COLUMNS_AT_ONCE = 100;

    private static final String ROW = "src";

    private final RuleTerms terms;
    private final Dialect dialect;
    private final Function<String, List<List<String>>> engine;

    /** Takes what runs a query and returns its rows as text. */
    public Profiler(RuleTerms terms, Function<String, List<List<String>>> engine) {
        this.terms = terms;
        this.dialect = terms.relation().dialect();
        this.engine = engine;
    }

    /** Adds the profile to the same relation's findings, whose counts tell which queries can be spared. */
    public Findings addTo(Findings findings) {
        boolean conflicts = findings.conflictingKeys().orElse(1) > 0;
        return findings.with(new Profile(
                findings.summary().duplicateKeys() == 0 ? new TreeMap<>() : keysBySize(),
                conflicts
                        ? disagreements()
                        : Collections.nCopies(terms.columns().size(), 0L)));
    }

    private SortedMap<Long, Long> keysBySize() {
        SqlText query = SqlText.of("SELECT copies, COUNT(*) FROM ")
                .bracketed(new Counts(terms.rule(), terms.relation()).repeatedKeys())
                .append(dialect.alias("repeated"))
                .line("GROUP BY copies");
        SortedMap<Long, Long> keys = new TreeMap<>();
        for (List<String> row : engine.apply(query.toString())) {
            keys.put(Long.valueOf(row.get(0)), Long.valueOf(row.get(1)));
        }
        return keys;
    }

    private List<Long> disagreements() {
        List<Column> columns = terms.columns();
        Set<String> constant = terms.constantColumns();
        List<Integer> open = IntStream.range(0, columns.size())
                .filter(index -> !constant.contains(columns.get(index).name()))
                .boxed()
                .toList();
        List<Long> keys = new ArrayList<>(Collections.nCopies(columns.size(), 0L));
        for (int from = 0; from < open.size(); from += COLUMNS_AT_ONCE) {
            List<Integer> batch = open.subList(from, Math.min(open.size(), from + COLUMNS_AT_ONCE));
            List<String> counts = engine.apply(
                            disagreementsIn(batch.stream().map(columns::get).toList()))
                    .get(0);
            for (int index = 0; index < batch.size(); index++) {
                keys.set(batch.get(index), Long.valueOf(counts.get(index)));
            }
        }
        return keys;
    }

    /**
     * One row, with a count of keys for each column. Each value is held against any one of its key's, which takes one
     * sort for all the columns and, unlike MIN and MAX, works for every type.
     */
    private String disagreementsIn(List<Column> batch) {
        List<String> byRow = new ArrayList<>(List.of(terms.over("COUNT(*)", ROW, List.of()) + " AS copies"));
        List<String> key = new ArrayList<>();
        for (String term : terms.partition(ROW)) {
            key.add("key_" + key.size());
            byRow.add(term + " AS " + key.getLast());
        }
        List<String> byKey = new ArrayList<>();
        List<String> totals = new ArrayList<>();
        for (Column column : batch) {
            String name = "differs_" + totals.size();
            byRow.add("CASE WHEN " + agrees(column) + " THEN 0 ELSE 1 END AS " + name);
            byKey.add("MAX(" + name + ") AS " + name);
            totals.add("COUNT(NULLIF(" + name + ", 0))");
        }
        SqlText rows = select(byRow).append(terms.relation().sql() + dialect.alias(ROW));
        terms.keyless(BARE).ifPresent(keyless -> rows.line("WHERE NOT " + keyless));
        SqlText keys = select(byKey)
                .bracketed(rows)
                .append(dialect.alias("compared"))
                .line("WHERE copies > 1")
                .line("GROUP BY " + String.join(", ", key));
        return select(totals).bracketed(keys).append(dialect.alias("repeated")).toString();
    }

    private String agrees(Column column) {
        List<String> values =
                new Comparisons(dialect).equalityTerms(column, terms.column(ROW, column.name()), Match.EXACT);
        return String.join(
                " AND ",
                values.stream()
                        .map(value -> dialect.nullSafeEquals(
                                value,
                                terms.over("FIRST_VALUE(" + value + ")", ROW, List.of())
                                        .toString()))
                        .toList());
    }

    private static SqlText select(List<String> columns) {
        return SqlText.of("SELECT " + String.join(", ", columns)).line("FROM ");
    }
}
