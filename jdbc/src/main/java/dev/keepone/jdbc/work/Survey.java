package dev.keepone.jdbc.work;

import dev.keepone.core.Findings;
import dev.keepone.core.Summary;
import dev.keepone.core.sql.Counts;
import dev.keepone.core.sql.Profiler;
import dev.keepone.core.sql.Relation;
import dev.keepone.core.sql.RuleTerms;
import dev.keepone.core.sql.Schema;
import dev.keepone.jdbc.engine.Engine;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds what is duplicated in a table, in one snapshot and without writing. It groups the rows by key once. */
public final class Survey {
    private static final String REPEATED = Store.name("repeated", "keys");
    private static final String REPEATING = Store.name("repeated", "rows");

    /** Each query's rows start with the tied keys, the conflicting keys, the repeated keys and their rows. */
    private static final int COUNTS = 4;

    private final Target target;
    private final Engine engine;
    private final RuleTerms terms;

    /** What is counted of a whole table. */
    record Totals(Census census, Summary summary) {}

    /** The answer to one query: its counts, and what else its rows hold. */
    private record Answer(Totals totals, long conflictingKeys, List<List<@Nullable String>> rows) {}

    public Survey(Target target) {
        this.target = target;
        this.engine = target.engine();
        this.terms = target.terms();
    }

    public Findings find(int groups, int rowsInEach) {
        engine.session().runAll(engine.beginReading(target.table()));
        target.requireRankable();
        Sample sample = new Sample(target, REPEATED, groups, rowsInEach);
        boolean allConflict = engine.hasDistinctRows(target.table());
        Answer answer =
                ask(groups == 0 ? sample::totalsQuery : sample::rowsQuery, ties(), allConflict ? "0" : conflicts());
        Summary summary = answer.totals().summary();
        return findings(
                summary,
                OptionalLong.of(allConflict ? summary.duplicateKeys() : answer.conflictingKeys()),
                groups == 0 ? List.of() : sample.groups(answer.rows()));
    }

    /** As {@link #find}, with a profile of the same snapshot. */
    public Findings profile(int groups, int rowsInEach) {
        return new Profiler(terms, engine.session()::rows).addTo(find(groups, rowsInEach));
    }

    public Findings check(int groups) {
        engine.session().runAll(engine.beginReading(target.table()));
        Target byKey = target.with(
                target.keyByNames().build(),
                terms.relation().withRowOrder(List.of()).withSchema(Schema.of(terms.keyColumns())));
        Sample sample = new Sample(byKey, REPEATED, groups, 0);
        UnaryOperator<String> listing = sample.listsValues() ? sample::keysQuery : sample::rowsQuery;
        Answer answer = new Survey(byKey).ask(groups == 0 ? sample::totalsQuery : listing, "0", "0");
        return findings(
                answer.totals().census().summary(target.rule(), 0),
                OptionalLong.empty(),
                groups == 0 ? List.of() : keys(sample, answer));
    }

    private static List<Findings.Group> keys(Sample sample, Answer answer) {
        return sample.listsValues()
                ? Sample.keys(answer.rows())
                : sample.groups(answer.rows()).stream()
                        .map(group -> Sample.key(group.key(), group.size()))
                        .toList();
    }

    /** The counts and the largest groups, within a transaction that is open. */
    Findings sample(int groups, int rowsInEach) {
        target.requireRankable();
        Sample sample = new Sample(target, REPEATED, groups, rowsInEach);
        Answer answer = ask(groups == 0 ? sample::totalsQuery : sample::rowsQuery, ties(), "0");
        return findings(
                answer.totals().summary(),
                OptionalLong.empty(),
                groups == 0 ? List.of() : sample.groups(answer.rows()));
    }

    /** The counts alone, within a transaction that is open. */
    Totals totals() {
        target.requireRankable();
        if (target.mayTie() && target.ranksRepeatsOnly()) {
            return ask(new Sample(target, REPEATED, 0, 0)::totalsQuery, ties(), "0")
                    .totals();
        }
        Census census = Census.take(engine, terms);
        long tiedKeys =
                census.repeatedKeys() > 0 && target.mayTie() ? engine.session().number("SELECT " + ties()) : 0;
        return new Totals(census, census.summary(target.rule(), tiedKeys));
    }

    private Findings findings(Summary summary, OptionalLong conflicting, List<Findings.Group> largest) {
        return new Findings(
                summary, conflicting, target.table().names(), target.keyNames(), largest, Findings.Unit.RANK);
    }

    /** Runs one of a sample's queries, with two further counts. One statement lets them share the repeated keys. */
    private Answer ask(UnaryOperator<String> query, String ties, String conflicts) {
        Ranking ranking = new Ranking(target);
        String with = "WITH " + REPEATED + " AS (" + ranking.repeatedKeys() + ")";
        if (target.ranksRepeatsOnly()) {
            with += ",\n" + REPEATING + " AS (SELECT "
                    + engine.list(Ranking.ROW, terms.names().names()) + " FROM " + target.sql() + " AS " + Ranking.ROW
                    + " WHERE " + ranking.hasKeyIn(REPEATED) + ")";
        }
        List<List<@Nullable String>> rows = engine.session()
                .rowsWithNulls(
                        with + "\n" + query.apply(ties + " AS tied_keys, " + conflicts + " AS conflicting_keys"));
        long[] counts = rows.isEmpty()
                ? new long[COUNTS]
                : rows.getFirst().stream()
                        .limit(COUNTS)
                        .mapToLong(Long::parseLong)
                        .toArray();
        Census census = Census.of(engine.session().run(Census.rowsQuery(terms)), counts[2], counts[3]);
        return new Answer(
                new Totals(census, census.summary(target.rule(), counts[0])),
                counts[1],
                rows.stream().map(row -> row.subList(COUNTS, row.size())).toList());
    }

    /** Rows among which are all those of the repeated keys. */
    private Relation suspects() {
        return target.ranksRepeatsOnly() ? terms.relation().from(REPEATING) : terms.relation();
    }

    private String ties() {
        return target.mayTie()
                ? "(SELECT tied_keys FROM (" + new Counts(target.rule(), suspects()).summary() + ") AS totals)"
                : "0";
    }

    private String conflicts() {
        Ranking ranking = new Ranking(target.with(target.rule(), suspects()));
        return "(SELECT COUNT(*) FROM (SELECT 1 AS one FROM (" + ranking.grouped(ranking.wholeRow())
                + ") AS versions GROUP BY " + String.join(", ", ranking.keyTerms())
                + " HAVING COUNT(*) > 1) AS conflicts)";
    }
}
