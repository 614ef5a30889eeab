package dev.keepone.jdbc.work;

import static dev.keepone.core.sql.RuleTerms.BARE;

import dev.keepone.core.Summary;
import dev.keepone.core.sql.RuleTerms;
import dev.keepone.core.sql.TableName;
import dev.keepone.jdbc.engine.Engine;
import dev.keepone.jdbc.engine.Event;
import dev.keepone.jdbc.engine.Reference;
import dev.keepone.jdbc.engine.Step;
import dev.keepone.jdbc.engine.Swap;
import dev.keepone.jdbc.engine.Table;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;

/**
 * The steps that count, choose, save, remove and verify, while writers are locked out. The ranking is evaluated once and
 * stored, since two evaluations may break a tie differently. Creating this refuses what its method cannot do.
 */
final class Removal {
    private enum Method {
        /** Deletes the losers by their identity. */
        DELETE,
        /** Fills a new table, and renames it. */
        SWAP,
        /** Deletes every row, and inserts the survivors. */
        REFILL
    }

    private final Target target;
    private final Engine engine;
    private final Table table;
    private final Entry entry;
    private final boolean keepsOld;
    private final Ranking ranking;
    private final Hazards hazards;
    private final List<String> identity;
    private final Optional<Swap> swap;
    private final Method method;
    private final List<Reference> references;
    private final String repeated;
    private final Optional<List<String>> storeRepeated;
    private final String saved;

    private Census before = new Census(0, 0, 0, 0, 0);
    private long tiedKeys;

    Removal(Target target, Entry entry, boolean rebuilds) {
        this.target = target;
        this.engine = target.engine();
        this.table = target.table();
        this.entry = entry;
        this.keepsOld = rebuilds;
        this.ranking = new Ranking(target.terms());
        this.hazards = new Hazards(engine, table);
        this.identity = engine.rowIdentity(table);
        this.swap = rebuilds ? engine.swap(table, own("new"), entry.store(Store.OLD)) : Optional.empty();
        if (swap.isPresent()) {
            method = Method.SWAP;
        } else {
            method = rebuilds || identity.isEmpty() ? Method.REFILL : Method.DELETE;
        }
        if (method == Method.REFILL) {
            engine.requireRefillable(table);
            hazards.requireNone(EnumSet.of(Event.INSERT));
            hazards.requireUnreferenced(
                    rebuilds ? "A rebuild" : "With nothing to tell its rows apart, a delete",
                    identity.isEmpty() ? "Give the table a primary key." : "Use --strategy delete.");
        }
        this.references = method == Method.DELETE ? engine.references(table) : List.of();
        this.repeated = sql(own("repeated"));
        this.storeRepeated = engine.storeRepeatedKeys(repeated, ranking.repeatedKeys());
        this.saved = sql(entry.store(Store.ROWS));
        // Refuses a rule that does not say who wins.
        target.terms().standing(BARE);
    }

    List<Store> stores() {
        return keepsOld && method == Method.REFILL ? List.of(Store.ROWS, Store.OLD) : List.of(Store.ROWS);
    }

    Summary summary() {
        return before.summary(target.rule(), tiedKeys);
    }

    String reason() {
        return switch (method) {
            case DELETE ->
                "A delete touches only the losers, and the table keeps its indexes, grants and whatever depends on it.";
            case SWAP -> "You asked for it, and all that is attached to the table can be carried over to a new one.";
            case REFILL ->
                (keepsOld ? "You asked for it. A rename is not safe on this engine" : "Nothing tells equal rows apart")
                        + ", so the table is emptied and refilled with the survivors in one transaction.";
        };
    }

    List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (method == Method.SWAP) {
            notes.add("A REPEATABLE READ transaction that began before the swap sees the new table as empty.");
        }
        List<String> onInsert = method == Method.DELETE ? engine.triggers(table, Event.INSERT) : List.of();
        if (!onInsert.isEmpty()) {
            notes.add("An undo is refused for as long as " + String.join(" and ", onInsert) + " would act on it.");
        }
        return notes;
    }

    List<Step> counting() {
        RuleTerms terms = target.terms();
        if (storeRepeated.isEmpty()) {
            return List.of(Step.of(
                    "Count the rows and keys.",
                    Census.query(terms, target.sql()),
                    result -> before = Census.of(result)));
        }
        String keyless = terms.keyless(BARE)
                .map(test -> "COUNT(CASE WHEN " + test + " THEN 1 END)")
                .orElse("0");
        String totals = "SELECT * FROM (SELECT COUNT(*), " + keyless + " FROM " + target.sql() + ") AS whole,\n"
                + "(SELECT COUNT(*), SUM(" + ranking.copies() + ") FROM " + repeated + ") AS repeated";
        return List.of(
                Step.of("Find the repeated keys.", storeRepeated.get()),
                Step.of("Count the rows and keys.", totals, result -> {
                    long keys = result[0] - result[1] - result[3] + result[2];
                    before = new Census(result[0], result[1], keys, result[2], result[3]);
                }));
    }

    /** Drops what {@link #counting} stored. */
    List<Step> tidying() {
        return storeRepeated.stream()
                .map(stored -> Step.of("Drop the list of keys.", List.of("DROP TABLE " + repeated)))
                .toList();
    }

    List<Step> removing() {
        return switch (method) {
            case DELETE -> deleting();
            case SWAP -> swapping(swap.orElseThrow());
            case REFILL -> refilling();
        };
    }

    /** The check for child rows, for a plan, which cannot store the losers. */
    List<Step> childChecksWithoutWriting() {
        return references.isEmpty() ? List.of() : childChecks("(" + ranking.losers(identity, Optional.empty()) + ")");
    }

    private List<Step> childChecks(String losers) {
        return references.stream()
                .map(reference -> hazards.noChildren(reference, listed(losers), "removed"))
                .toList();
    }

    private String listed(String losers) {
        return target.sql() + " AS tgt JOIN " + losers + " AS src ON " + engine.isListed(table);
    }

    private List<Step> choosing(String losers) {
        String query = ranking.losers(identity, storeRepeated.map(stored -> repeated));
        List<Step> steps = new ArrayList<>();
        steps.add(Step.of("Choose the losers, once.", engine.createTemporary(losers, query, List.of())));
        steps.addAll(tidying());
        steps.add(countingLosers("SELECT COUNT(*), SUM(tied) FROM " + losers));
        return steps;
    }

    private Step countingLosers(String query) {
        Step counted = Step.counted("Count the losers.", query, this::losers);
        return Step.of(counted.purpose(), query, counted.check().andThen(result -> tiedKeys = result[1]));
    }

    private List<Step> deleting() {
        String losers = temporary("losers");
        List<Step> steps = choosing(losers);
        steps.addAll(childChecks(losers));
        Optional<String> move = engine.moveListed(table, losers, saved);
        if (move.isPresent()) {
            steps.add(Step.counted("Delete the losers, and save them.", move.get(), this::losers));
        } else {
            steps.add(saving(listed(losers)));
            steps.add(Step.counted("Delete them.", engine.deleteListed(table, losers), this::losers));
        }
        steps.add(verifying(target.sql()));
        return steps;
    }

    private List<Step> swapping(Swap plan) {
        String losers = temporary("losers");
        String fresh = sql(own("new"));
        List<Step> steps = choosing(losers);
        steps.add(saving(listed(losers)));
        steps.add(plan.create());
        steps.add(Step.counted(
                "Fill it with the survivors.",
                insert(
                        fresh,
                        table.insertable(),
                        target.sql() + " AS tgt\nWHERE NOT EXISTS (SELECT 1 FROM " + losers + " AS src WHERE "
                                + engine.isListed(table) + ")"),
                this::survivors));
        steps.add(verifying(fresh));
        steps.addAll(plan.complete());
        return steps;
    }

    private List<Step> refilling() {
        String ranked = temporary("ranked");
        Optional<String> rowId = engine.settableRowId(table);
        String rows = ranked + " AS tgt WHERE " + ranking.standing();
        List<Step> steps = new ArrayList<>();
        steps.add(Step.of(
                "Rank a copy of the rows, once.", engine.createTemporary(ranked, ranking.all(rowId), List.of())));
        steps.add(countingLosers(
                "SELECT COUNT(*), COUNT(CASE WHEN " + ranking.tied() + " THEN 1 END) FROM " + rows + " > 1"));
        steps.add(saving(rows + " > 1"));
        if (keepsOld) {
            steps.add(Step.counted(
                    "Keep the old table.",
                    insert(sql(entry.store(Store.OLD)), table.names(), target.sql() + " AS tgt"),
                    () -> before.rows()));
        }
        // DELETE, since TRUNCATE would commit or reset a counter.
        steps.add(Step.counted("Empty the table.", "DELETE FROM " + target.sql(), () -> before.rows()));
        List<String> into = new ArrayList<>(table.insertable());
        List<String> from = new ArrayList<>(table.insertable());
        rowId.ifPresent(name -> {
            into.add(name);
            from.add(ranking.id(1));
        });
        steps.add(Step.counted(
                "Fill it with the survivors.",
                engine.insertInto(target.sql(), into) + "\nSELECT " + engine.list("tgt", from) + " FROM " + rows
                        + " = 1",
                this::survivors));
        steps.add(verifying(target.sql()));
        return steps;
    }

    private Step saving(String rows) {
        return Step.counted("Save the losers.", insert(saved, table.names(), rows), this::losers);
    }

    private Step verifying(String result) {
        return Step.of(
                "Verify: the key is unique, no key is missing, and kept + removed = read.",
                Census.query(target.terms(), result),
                after -> before.requireCleanedIn(Census.of(after), target.rule()));
    }

    private String insert(String into, List<String> columns, String rows) {
        return engine.insertInto(into, columns) + "\nSELECT " + engine.list("tgt", columns) + " FROM " + rows;
    }

    private long losers() {
        return before.losers(target.rule());
    }

    private long survivors() {
        return before.rows() - losers();
    }

    private TableName own(String part) {
        return table.sibling(Store.name(entry.id(), part));
    }

    private String temporary(String part) {
        return engine.temporary(table, Store.name(entry.id(), part));
    }

    private String sql(TableName name) {
        return name.sql(engine.dialect());
    }
}
