package dev.keepone.jdbc.work;

import dev.keepone.core.Findings;
import dev.keepone.core.Keep;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.Counts;
import dev.keepone.core.sql.Profiler;
import dev.keepone.core.sql.RuleTerms;
import dev.keepone.core.sql.Schema;
import dev.keepone.jdbc.engine.Engine;
import dev.keepone.jdbc.engine.Session;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds what is duplicated in a table, in one snapshot and without writing. */
public final class Survey {
    private static final String ROW = Ranking.ROW;

    private final Target target;
    private final Engine engine;
    private final RuleTerms terms;
    private final Ranking ranking;

    public Survey(Target target) {
        this.target = target;
        this.engine = target.engine();
        this.terms = target.terms();
        this.ranking = new Ranking(terms);
    }

    public Findings find(int groups, int rowsInEach) {
        engine.session().runAll(engine.beginReading());
        Summary summary = summary();
        long conflicting = summary.duplicateKeys() == 0 || engine.hasDistinctRows(target.table())
                ? summary.duplicateKeys()
                : conflictingKeys();
        return findings(summary, OptionalLong.of(conflicting), largest(summary, groups, rowsInEach));
    }

    /** As {@link #find}, with a profile of the same snapshot. */
    public Findings profile(int groups, int rowsInEach) {
        return new Profiler(terms, engine.session()::rows).addTo(find(groups, rowsInEach));
    }

    public Findings check(int groups) {
        engine.session().runAll(engine.beginReading());
        Summary summary = Census.take(engine.session(), terms).summary(target.rule(), 0);
        Survey byKey = new Survey(new Target(
                engine,
                target.table(),
                new RuleTerms(
                        target.keyByNames().build(),
                        terms.relation().withRowOrder(List.of()).withSchema(Schema.of(terms.keyColumns())))));
        List<Findings.Group> keys = byKey.largest(summary, groups, 0).stream()
                .map(group -> new Findings.Group(group.key(), group.size(), false, List.of(), List.of()))
                .toList();
        return findings(summary, OptionalLong.empty(), keys);
    }

    /** The counts and the largest groups, within a transaction that is open. */
    Findings sample(int groups, int rowsInEach) {
        Summary summary = summary();
        return findings(summary, OptionalLong.empty(), largest(summary, groups, rowsInEach));
    }

    private Findings findings(Summary summary, OptionalLong conflicting, List<Findings.Group> largest) {
        return new Findings(
                summary, conflicting, target.table().names(), target.keyNames(), largest, Findings.Unit.RANK);
    }

    Summary summary() {
        // Refuses a rule that does not say who wins, even where nothing is duplicated.
        terms.standing(ROW);
        target.requireOrderable();
        return summary(engine.session(), terms);
    }

    static Summary summary(Session session, RuleTerms terms) {
        long[] totals =
                session.run(new Counts(terms.rule(), terms.relation()).summary().toString());
        return new Summary(totals[0], totals[0] - totals[1], totals[1], totals[2], totals[3], totals[4]);
    }

    private List<String> wholeRow() {
        return new RuleTerms(Rule.builder().build(), terms.relation()).partition(ROW);
    }

    private long conflictingKeys() {
        return engine.session()
                .number("SELECT COUNT(*) FROM (SELECT 1 AS one FROM (" + ranking.grouped("", wholeRow())
                        + ") AS versions GROUP BY " + String.join(", ", ranking.keyTerms())
                        + " HAVING COUNT(*) > 1) AS conflicts");
    }

    private List<Findings.Group> largest(Summary summary, int groups, int rowsInEach) {
        if (groups < 0 || rowsInEach < 0) {
            throw new KeeponeException("--groups and --rows cannot be negative.");
        }
        if (summary.duplicateKeys() == 0 || groups == 0) {
            return List.of();
        }
        Map<String, List<List<@Nullable String>>> byGroup = new LinkedHashMap<>();
        for (List<@Nullable String> row :
                engine.session().rowsWithNulls(sampleQuery(groups, Math.max(1, rowsInEach) + 1L))) {
            byGroup.computeIfAbsent(row.get(0), unused -> new ArrayList<>()).add(row);
        }
        return byGroup.values().stream().map(rows -> group(rows, rowsInEach)).toList();
    }

    /** Rows of group, size, versions, place, the rank by each start of the order, and then the cells. */
    private String sampleQuery(int groups, long rowsInEach) {
        Rule rule = terms.rule();
        List<String> largestFirst = new ArrayList<>(List.of(ranking.copies() + " DESC"));
        largestFirst.addAll(ranking.keyTerms());
        String byGroup = "listed." + String.join(", listed.", largestFirst);
        List<String> inner = new ArrayList<>(List.of(
                "DENSE_RANK() OVER (ORDER BY " + byGroup + ") AS group_number",
                "listed." + ranking.copies() + " AS group_size",
                terms.over("DENSE_RANK()", ROW, wholeRow()) + " AS version_number",
                (rule.keep() == Keep.NONE ? terms.over("ROW_NUMBER()", ROW, wholeRow()) : terms.rowNumber(ROW))
                        + " AS place"));
        List<String> rest = new ArrayList<>();
        for (int length = 1; length <= rule.order().size(); length++) {
            Rule start = rule.toBuilder().order(rule.order().subList(0, length)).build();
            rest.add("rank_" + length);
            inner.add(terms.over("RANK()", ROW, new RuleTerms(start, terms.relation()).preferred(ROW)) + " AS rank_"
                    + length);
        }
        for (Column column : terms.columns()) {
            String name = "cell_" + rest.size();
            rest.add(name);
            inner.add(engine.asText(column, terms.column(ROW, column.name())) + " AS " + name);
        }
        return "SELECT * FROM (SELECT group_number, group_size,"
                + " MAX(version_number) OVER (PARTITION BY group_number) AS versions, place, " + String.join(", ", rest)
                + " FROM (SELECT " + String.join(", ", inner) + " FROM " + target.sql() + " AS " + ROW + " JOIN ("
                + ranking.repeatedKeys() + " ORDER BY " + String.join(", ", largestFirst) + " LIMIT " + groups
                + ") AS listed ON " + ranking.isListed() + ") AS ranked) AS compared WHERE place <= " + rowsInEach
                + " ORDER BY group_number, place";
    }

    private Findings.Group group(List<List<@Nullable String>> rows, int rowsInEach) {
        boolean hasWinner = terms.rule().keep() != Keep.NONE;
        List<String> order = target.orderNames();
        int firstRank = 4;
        List<Findings.Row> shown = new ArrayList<>();
        for (List<@Nullable String> row : rows) {
            shown.add(Findings.Row.of(
                    target.table().name().toString(),
                    shown.size() + 1,
                    hasWinner && shown.isEmpty(),
                    row.subList(firstRank + order.size(), row.size())));
        }
        // The runner-up shares the first rank until the order term that decides.
        int decider = IntStream.range(0, hasWinner && rows.size() > 1 ? order.size() : 0)
                .filter(term -> !rows.get(1).get(firstRank + term).equals("1"))
                .findFirst()
                .orElse(-1);
        List<String> key = target.keyNames().stream()
                .map(name -> shown.get(0).cells().get(terms.names().indexOf(name)))
                .toList();
        return new Findings.Group(
                key,
                Long.parseLong(rows.get(0).get(1)),
                !rows.get(0).get(2).equals("1"),
                order.subList(0, decider + 1),
                shown.subList(0, (int) Math.min(shown.size(), Math.max(1, rowsInEach + (hasWinner ? 1L : 0L)))));
    }
}
