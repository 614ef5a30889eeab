package dev.keepone.jdbc.work;

import static dev.keepone.core.sql.RuleTerms.BARE;

import dev.keepone.core.Summary;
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
 * The steps that count, choose, save, remove and verify, while writers are locked out. Creating this refuses what its
 * method cannot do.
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
    private final Losers losers;
    private final String saved;

    Removal(Target target, Entry entry, boolean rebuilds) {
        this.target = target;
        this.engine = target.engine();
        this.table = target.table();
        this.entry = entry;
        this.keepsOld = rebuilds;
        this.ranking = new Ranking(target);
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
        this.losers = new Losers(target, entry.id(), table.place());
        this.saved = sql(entry.store(Store.ROWS));
        // Refuses a rule that does not say who wins.
        target.terms().standing(BARE);
    }

    List<Store> stores() {
        return keepsOld && method == Method.REFILL ? List.of(Store.ROWS, Store.OLD) : List.of(Store.ROWS);
    }

    Summary summary() {
        return losers.summary();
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
        return losers.counting();
    }

    /** Drops what {@link #counting} stored, where there is nothing to remove. */
    List<Step> tidying() {
        return losers.droppingKeys();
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

    private List<Step> childChecks(String list) {
        return references.stream()
                .map(reference -> hazards.noChildren(reference, listed(list), "removed"))
                .toList();
    }

    private String listed(String list) {
        return target.sql() + " AS tgt JOIN " + list + " AS src ON " + engine.isListed(table);
    }

    private List<Step> deleting() {
        String list = losers.list();
        List<Step> steps = new ArrayList<>(losers.choosing());
        steps.add(Step.of("Let the checks and the delete use indexes.", engine.allowingLookups()));
        steps.addAll(childChecks(list));
        Optional<String> move = engine.moveListed(table, list, saved);
        if (move.isPresent()) {
            steps.add(Step.counted("Delete the losers, and save them.", move.get(), losers::count));
        } else {
            steps.add(saving(listed(list)));
            steps.add(Step.counted("Delete them.", engine.deleteListed(table, list), losers::count));
        }
        steps.add(losers.droppingList());
        steps.add(verifying(target.sql()));
        return steps;
    }

    private List<Step> swapping(Swap plan) {
        String fresh = sql(own("new"));
        List<Step> steps = new ArrayList<>(losers.choosing());
        steps.add(saving(listed(losers.list())));
        steps.add(plan.create());
        steps.add(Step.counted(
                "Fill it with the survivors.",
                insert(fresh, table.insertable(), engine.unlisted(table, losers.list())),
                this::survivors));
        steps.add(losers.droppingList());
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
        steps.add(losers.checking(
                "SELECT COUNT(*), COUNT(CASE WHEN " + ranking.tied() + " THEN 1 END) FROM " + rows + " > 1"));
        steps.add(saving(rows + " > 1"));
        if (keepsOld) {
            steps.add(Step.counted(
                    "Keep the old table.",
                    insert(sql(entry.store(Store.OLD)), table.names(), target.sql() + " AS tgt"),
                    this::rows));
        }
        // DELETE, since TRUNCATE would commit or reset a counter.
        steps.add(Step.counted("Empty the table.", "DELETE FROM " + target.sql(), this::rows));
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
        return Step.counted("Save the losers.", insert(saved, table.names(), rows), losers::count);
    }

    private Step verifying(String result) {
        return Step.of(
                "Verify: the key is unique, no key is missing, and kept + removed = read.",
                Census.query(engine, target.terms(), result),
                after -> losers.census().requireCleanedIn(Census.of(after), target.rule()));
    }

    private String insert(String into, List<String> columns, String rows) {
        return engine.insertInto(into, columns) + "\nSELECT " + engine.list("tgt", columns) + " FROM " + rows;
    }

    private long rows() {
        return losers.census().rows();
    }

    private long survivors() {
        return rows() - losers.count();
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
