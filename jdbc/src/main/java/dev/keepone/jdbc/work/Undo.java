package dev.keepone.jdbc.work;

import static dev.keepone.core.Wording.count;
import static dev.keepone.core.Wording.quote;
import static dev.keepone.core.sql.RuleTerms.BARE;

import dev.keepone.core.Keep;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.RuleTerms;
import dev.keepone.core.sql.Schema;
import dev.keepone.core.sql.TableName;
import dev.keepone.jdbc.OutcomeUnknownException;
import dev.keepone.jdbc.Run;
import dev.keepone.jdbc.engine.Engine;
import dev.keepone.jdbc.engine.Event;
import dev.keepone.jdbc.engine.Reference;
import dev.keepone.jdbc.engine.Session;
import dev.keepone.jdbc.engine.SqlFailure;
import dev.keepone.jdbc.engine.Step;
import dev.keepone.jdbc.engine.Table;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reverses a run. Rows move inside the database, so their values are exact, and later writes to other rows stay. */
public final class Undo {
    private final Engine engine;
    private final Session session;
    private final Entry entry;
    private final Run run;
    private final Table table;
    private final Target target;
    private final Hazards hazards;
    private final Set<Event> events = EnumSet.noneOf(Event.class);

    private Undo(Engine engine, Entry entry, Table table) {
        this.engine = engine;
        this.session = engine.session();
        this.entry = entry;
        this.run = entry.run();
        this.table = table;
        requireSameColumns();
        List<Column> saved = engine.relation(table).schema().orElseThrow().columns().stream()
                .filter(column -> entry.columns().contains(column.name()))
                .toList();
        this.target = new Target(
                engine, table, new RuleTerms(entry.key(), engine.relation(table).withSchema(Schema.of(saved))));
        this.hazards = new Hazards(engine, table);
        Map.of(Event.INSERT, run.removed(), Event.UPDATE, run.updated(), Event.DELETE, run.inserted())
                .forEach((event, rows) -> {
                    if (rows > 0) {
                        events.add(event);
                    }
                });
    }

    public static Undo of(Engine engine, String runId) {
        Entry entry = Ledger.entry(engine, runId);
        String obstacle = switch (entry.run().state()) {
            case APPLIED -> "";
            case STARTED, UNKNOWN -> "has not changed its table, so there is nothing to undo";
            case UNDONE -> "has already been undone";
            case PURGED -> "was purged, so its saved rows are gone";
        };
        if (!obstacle.isEmpty()) {
            throw new KeeponeException("Run " + entry.id() + " " + obstacle + ".");
        }
        return new Undo(engine, entry, engine.describe(entry.run().table()));
    }

    private void requireSameColumns() {
        for (int index = 0; index < entry.columns().size(); index++) {
            String name = entry.columns().get(index);
            if (!table.names().contains(name)
                    || !table.field(name)
                            .column()
                            .type()
                            .declared()
                            .equals(entry.types().get(index))) {
                throw conflict("its column " + quote(name) + " has been dropped, renamed or given another type");
            }
        }
    }

    public Run apply() {
        engine.useUniversalTime(table);
        hazards.requireNone(events);
        Optional<String> index = run.index()
                .filter(name ->
                        table.indexes().stream().anyMatch(each -> each.name().equals(name)));
        if (index.isEmpty() || engine.indexesInTransaction()) {
            reverse(index);
            return run;
        }
        // The index would refuse the duplicates, and on this engine cannot be dropped as part of the transaction.
        String create = engine.uniqueIndex(
                        table, target.terms(), engine.dialect().exactName(index.get()))
                .create();
        session.run(engine.dropIndex(table, index.get()));
        try {
            new Undo(engine, entry, engine.describe(table.name())).reverse(Optional.empty());
            return run;
        } catch (KeeponeException | SqlFailure failure) {
            engine.end();
            if (failure instanceof OutcomeUnknownException || session.attempt(create)) {
                throw failure;
            }
            String reason = failure instanceof SqlFailure sql ? sql.reason() : failure.getMessage();
            throw new KeeponeException(
                    "The undo failed after it had dropped the unique index " + index.get() + ", which is still"
                            + " missing. Run the undo again, or put the index back with --enforce. " + reason,
                    failure);
        }
    }

    private void reverse(Optional<String> index) {
        session.runAll(engine.beginWriting());
        session.runAll(engine.lockOutWriters(table));
        hazards.requireAsDescribed();
        hazards.requireNone(events);
        new Ledger(engine, entry.place()).move(entry, Run.State.APPLIED, Run.State.UNDONE);
        index.ifPresent(name -> session.run(engine.dropIndex(table, name)));
        try {
            if (run.removed() > 0) {
                restoreRemoved();
            }
            if (run.inserted() > 0) {
                deleteAdded();
            }
            if (run.updated() > 0) {
                restoreReplaced();
            }
        } catch (SqlFailure failure) {
            if (engine.isViolation(failure)) {
                throw conflict("a saved row now breaks a constraint (" + failure.reason() + ")");
            }
            throw failure;
        }
        Change.commit(engine, "Run keepone history: the undo took effect if it lists run " + run.id() + " as undone.");
    }

    private void restoreRemoved() {
        String saved = intact(Store.ROWS, run.removed());
        if (entry.key().keep() != Keep.NONE) {
            requireKeysStillThere(saved);
        }
        List<String> columns =
                table.insertable().stream().filter(entry.columns()::contains).toList();
        Step.counted(
                        "Put the saved rows back.",
                        engine.insertInto(target.sql(), columns) + " SELECT " + engine.list("", columns) + " FROM "
                                + saved,
                        run::removed)
                .run(session);
    }

    /** If a key's survivor has since been deleted, its old copies must not bring the key back to life. */
    private void requireKeysStillThere(String saved) {
        RuleTerms terms = target.terms();
        String key = engine.list("", target.keyNames());
        String live = terms.helper("live");
        long gone = session.number("SELECT COUNT(*) FROM (SELECT 1 AS one FROM (SELECT " + key + ", 1 AS " + live
                + " FROM " + target.sql() + " UNION ALL SELECT " + key + ", 0 FROM " + saved + ") AS together GROUP BY "
                + String.join(", ", terms.partition(BARE)) + " HAVING MAX(" + live + ") = 0) AS gone");
        if (gone > 0) {
            throw conflict(
                    "it no longer has " + count(gone, "key") + " of the saved rows, which an undo would bring back");
        }
    }

    private void deleteAdded() {
        KeyedRows added = unchangedSince(Store.ADDED, run.inserted());
        for (Reference reference : engine.references(table)) {
            hazards.noChildren(reference, added.joined(), "removed").run(session);
        }
        Step.counted("Delete the added rows.", engine.delete(table, added.name(), added.sameKey()), run::inserted)
                .run(session);
    }

    private void restoreReplaced() {
        unchangedSince(Store.CHANGED, run.updated());
        KeyedRows old = keyed(Store.ROWS, run.updated());
        List<String> assigned = Merge.assignable(
                target,
                entry.columns().stream()
                        .filter(name -> entry.written().contains(name)
                                || table.field(name).role() == Table.Role.STAMPED)
                        .toList());
        hazards.noChildrenOfChanged(target, assigned, old.joined()).forEach(step -> step.run(session));
        session.run(engine.update(table, assigned, old.name(), old.sameKey()));
        Step.counted(
                        "Verify the restored rows.",
                        "SELECT COUNT(*) FROM " + old.joined() + " WHERE "
                                + target.terms().sameValues("tgt", "src"),
                        run::updated)
                .run(session);
    }

    /** The rows as a merge left them, which the table must still hold exactly, and once. */
    private KeyedRows unchangedSince(Store store, long rows) {
        KeyedRows written = keyed(store, rows);
        long[] found = session.run("SELECT COUNT(*), COUNT(DISTINCT CASE WHEN "
                + target.terms().sameValues("tgt", "src") + " THEN src." + written.rowNumber() + " END) FROM "
                + written.joined());
        if (found[0] != rows || found[1] != rows) {
            throw conflict("rows that the merge wrote have been changed, deleted or repeated");
        }
        return written;
    }

    private KeyedRows keyed(Store store, long rows) {
        String saved = intact(store, rows);
        KeyedRows keyed = new KeyedRows(
                target,
                Store.name(run.id(), "undo_" + Ledger.word(store)),
                saved,
                "SELECT " + engine.list("", entry.columns()) + " FROM " + saved);
        keyed.creating().run(session);
        return keyed;
    }

    private String intact(Store store, long rows) {
        TableName name = entry.store(store);
        String sql = name.sql(engine.dialect());
        if (engine.find(name).isEmpty() || session.number("SELECT COUNT(*) FROM " + sql) != rows) {
            throw new KeeponeException("Run " + run.id() + " cannot be undone: " + name + " no longer holds the "
                    + count(rows, "row") + " that it saved.");
        }
        return sql;
    }

    private KeeponeException conflict(String what) {
        return new KeeponeException("Undoing run " + run.id() + " conflicts with a later change to " + table.label()
                + ": " + what + ". Undo any later run first, or take the rows that you need from "
                + entry.store(Store.ROWS) + ".");
    }
}
