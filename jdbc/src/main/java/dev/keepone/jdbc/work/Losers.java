package dev.keepone.jdbc.work;

import dev.keepone.core.Summary;
import dev.keepone.core.sql.RuleTerms;
import dev.keepone.jdbc.engine.Engine;
import dev.keepone.jdbc.engine.Step;
import dev.keepone.jdbc.engine.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The steps that count a table's keys, and then store the list of its losers. The ranking is evaluated once, since two
 * evaluations may break a tie differently, and is held to the counts.
 */
final class Losers {
    private final Target target;
    private final Engine engine;
    private final Ranking ranking;
    private final Optional<String> repeated;
    private final String list;
    private Census census = new Census(0, 0, 0, 0, 0);
    private long tiedKeys;

    /** Takes a schema in which the user can create tables. */
    Losers(Target target, String runId, List<String> place) {
        this.target = target;
        this.engine = target.engine();
        this.ranking = new Ranking(target);
        this.repeated = target.ranksRepeatsOnly()
                ? Optional.of(engine.workTable(target.table(), Table.in(place, Store.name(runId, "repeated"))))
                : Optional.empty();
        this.list = engine.workTable(target.table(), Table.in(place, Store.name(runId, "losers")));
    }

    /** The table that {@link #choosing} fills. */
    String list() {
        return list;
    }

    /** What {@link #counting} found. */
    Census census() {
        return census;
    }

    long count() {
        return census.losers(target.rule());
    }

    Summary summary() {
        return census.summary(target.rule(), tiedKeys);
    }

    List<Step> counting() {
        RuleTerms terms = target.terms();
        if (repeated.isEmpty()) {
            return List.of(Step.of(
                    "Count the rows and keys.",
                    Census.query(engine, terms, target.sql()),
                    result -> census = Census.of(result)));
        }
        String totals = "SELECT * FROM (" + Census.rowsQuery(terms) + ") AS whole,\n(SELECT COUNT(*), SUM("
                + ranking.copies() + ") FROM " + repeated.get() + ") AS repeated";
        return List.of(
                Step.of("Find the repeated keys.", engine.createWorkTable(repeated.get(), ranking.repeatedKeys())),
                Step.of(
                        "Count the rows and keys.",
                        totals,
                        result -> census = Census.of(result, result[2], result[3])));
    }

    /** Drops what {@link #counting} stored. It is part of {@link #choosing}. */
    List<Step> droppingKeys() {
        return repeated.stream()
                .map(keys -> Step.of("Drop the list of keys.", engine.dropWorkTable(keys)))
                .toList();
    }

    List<Step> choosing() {
        String query = ranking.losers(engine.rowIdentity(target.table()), repeated);
        List<Step> steps = new ArrayList<>();
        steps.add(Step.of("Choose the losers, once.", engine.createWorkTable(list, query)));
        steps.addAll(droppingKeys());
        steps.add(checking("SELECT COUNT(*), SUM(tied) FROM " + list));
        return steps;
    }

    /** Takes a query for the numbers of losers and of tied keys that a ranking found. */
    Step checking(String query) {
        Step counted = Step.counted("Count the losers.", query, this::count);
        return Step.of(counted.purpose(), query, counted.check().andThen(result -> tiedKeys = result[1]));
    }

    Step droppingList() {
        return Step.of("Drop the list of losers.", engine.dropWorkTable(list));
    }
}
