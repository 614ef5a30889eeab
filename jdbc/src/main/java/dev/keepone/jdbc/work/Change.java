package dev.keepone.jdbc.work;

import dev.keepone.core.sql.TableName;
import dev.keepone.jdbc.OutcomeUnknownException;
import dev.keepone.jdbc.Run;
import dev.keepone.jdbc.engine.Engine;
import dev.keepone.jdbc.engine.SqlFailure;
import dev.keepone.jdbc.engine.Step;
import dev.keepone.jdbc.engine.Table;
import java.util.ArrayList;
import java.util.List;

/**
 * The transaction of a run, with its record and the tables for its saved rows. Where DDL cannot roll back, those are
 * made first, under a record that says "started", and closing removes them unless the run may have committed.
 */
final class Change implements AutoCloseable {
    private final Engine engine;
    private final Table table;
    private final Entry entry;
    private final List<Store> stores;
    private final Ledger ledger;
    private boolean recorded;
    private boolean mayHaveCommitted;

    Change(Engine engine, Table table, Entry entry, List<Store> stores) {
        this.engine = engine;
        this.table = table;
        this.entry = entry;
        this.stores = List.copyOf(stores);
        this.ledger = new Ledger(engine, table.place());
        ledger.requireWritable(table);
    }

    /** The steps up to the start of the transaction. */
    List<Step> opening() {
        List<String> create = new ArrayList<>();
        for (Store store : stores) {
            TableName name = entry.store(store);
            create.add(engine.createEmpty(
                    name, "SELECT " + engine.list("", table.names()) + " FROM " + engine.sql(table), table.columns()));
            create.addAll(engine.restrict(name, table));
        }
        Step begin = Step.of("Begin.", engine.beginWriting());
        Step creating = Step.of("Create the tables for the saved rows.", create);
        return engine.ddlRollsBack() ? List.of(begin, creating) : List.of(creating, begin);
    }

    void open() {
        if (!engine.ddlRollsBack()) {
            record();
        }
        opening().forEach(step -> step.run(engine.session()));
        // Early, to learn of a missing privilege. But a new ledger would hold up other runs until this one ends.
        if (!recorded && ledger.exists()) {
            record();
        }
    }

    private void record() {
        if (!ledger.exists()) {
            ledger.create(table);
        }
        ledger.add(entry);
        recorded = true;
    }

    Run commit(long removed, long inserted, long updated) {
        if (!recorded) {
            record();
        }
        for (Store store : stores) {
            engine.session().runAll(engine.handOver(entry.store(store), table));
        }
        Run run = ledger.markApplied(entry, removed, inserted, updated);
        mayHaveCommitted = true;
        commit(engine, "Run keepone history: the table was changed if it lists run " + entry.id() + " as applied.");
        return run;
    }

    static void commit(Engine engine, String howToTell) {
        conclude(engine, List.of("COMMIT"), howToTell);
    }

    /** Runs the statements that make a change take effect. */
    static void conclude(Engine engine, List<String> statements, String howToTell) {
        try {
            engine.session().runToEnd(statements);
        } catch (SqlFailure failure) {
            if (engine.session().isLostBy(failure)) {
                throw new OutcomeUnknownException(howToTell, failure.error());
            }
            throw failure;
        }
    }

    @Override
    public void close() {
        engine.end();
        if (recorded && !mayHaveCommitted && !engine.ddlRollsBack()) {
            boolean dropped = stores.stream()
                    .allMatch(store -> engine.session()
                            .attempt(
                                    "DROP TABLE IF EXISTS " + entry.store(store).sql(engine.dialect())));
            if (dropped) {
                ledger.forget(entry);
            }
        }
    }
}
