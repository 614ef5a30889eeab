package dev.keepone.jdbc.work;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Rule;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.TableName;
import dev.keepone.jdbc.Run;
import dev.keepone.jdbc.engine.Engine;
import dev.keepone.jdbc.engine.Session;
import dev.keepone.jdbc.engine.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The table {@code keepone_runs} of one schema. Its layout is documented in docs/undo-format.md. */
public final class Ledger {
    private static final String NAME = "keepone_runs";
    private static final int FORMAT_VERSION = 1;
    private static final String COLUMNS = "run_id, format_version, table_name, action, state, started_at,"
            + " rows_removed, rows_inserted, rows_updated, index_name, details";

    private final Engine engine;
    private final TableName name;
    private final String sql;

    Ledger(Engine engine, List<String> place) {
        this.engine = engine;
        this.name = Table.in(place, NAME);
        this.sql = name.sql(engine.dialect());
    }

    public static List<Entry> entries(Engine engine) {
        List<Entry> entries = new ArrayList<>();
        for (TableName ledger : engine.tablesNamed(NAME)) {
            List<String> place = Table.placeOf(ledger);
            for (List<String> row :
                    engine.session().rows("SELECT " + COLUMNS + " FROM " + ledger.sql(engine.dialect()))) {
                entries.add(read(place, row));
            }
        }
        entries.sort(Comparator.comparing(entry -> entry.run().started()));
        return entries;
    }

    private static Entry read(List<String> place, List<String> row) {
        boolean readable = row.get(1).equals(Integer.toString(FORMAT_VERSION));
        try {
            Run run = new Run(
                    row.get(0),
                    Table.in(place, row.get(2)),
                    readable ? Run.Action.valueOf(row.get(3).toUpperCase(Locale.ROOT)) : Run.Action.UNKNOWN,
                    readable ? Run.State.valueOf(row.get(4).toUpperCase(Locale.ROOT)) : Run.State.UNKNOWN,
                    Instant.parse(row.get(5)),
                    Long.parseLong(row.get(6)),
                    Long.parseLong(row.get(7)),
                    Long.parseLong(row.get(8)),
                    Optional.of(row.get(9)).filter(index -> !index.isEmpty()));
            return readable
                    ? Details.read(run, place, row.get(10))
                    : new Entry(run, place, Rule.builder().build(), List.of(), List.of(), List.of());
        } catch (RuntimeException e) {
            throw new KeeponeException(
                    "The record of run " + quote(row.get(0)) + " in " + Table.in(place, NAME)
                            + " is damaged. Restore or delete that row.",
                    e);
        }
    }

    static Entry entry(Engine engine, String runId) {
        List<Entry> found = entries(engine).stream()
                .filter(entry -> entry.id().equals(runId.strip()) && entry.id().matches(Store.RUN_ID))
                .toList();
        if (found.isEmpty()) {
            throw new KeeponeException("There is no run " + quote(runId)
                    + " here. A run is recorded in the database of its table, where keepone history lists it.");
        }
        // A schema that was copied has its runs twice.
        List<String> current = Table.placeOf(engine.nameOfNew(TableName.parse(NAME)));
        Entry entry = found.stream()
                .filter(each -> found.size() == 1 || each.place().equals(current))
                .findFirst()
                .orElseThrow(() -> new KeeponeException("Several schemas have a run " + runId
                        + ". Make the one that you mean the connection's current schema."));
        if (entry.run().action() == Run.Action.UNKNOWN) {
            throw new KeeponeException("Run " + entry.id() + " was recorded by a later release of keepone, in a format"
                    + " that this one cannot read. Use that release.");
        }
        return entry;
    }

    public static Run purge(Engine engine, String runId) {
        Entry entry = entry(engine, runId);
        Session session = engine.session();
        session.runAll(engine.beginWriting());
        // Marked first, so that where each DROP commits, no run can be undone from half of its rows.
        if (entry.run().state() != Run.State.PURGED) {
            new Ledger(engine, entry.place()).move(entry, entry.run().state(), Run.State.PURGED);
        }
        List<String> statements = new ArrayList<>();
        for (Store store : Store.values()) {
            statements.add("DROP TABLE IF EXISTS " + entry.store(store).sql(engine.dialect()));
        }
        statements.add("COMMIT");
        Change.conclude(engine, statements, "Run keepone purge again, which does no harm.");
        return entry.run();
    }

    void requireWritable(Table near) {
        engine.requireMayRecord(near, name);
    }

    boolean exists() {
        return engine.find(name).isPresent();
    }

    void create(Table near) {
        boolean shortText = engine.dialect() == Dialect.MYSQL || engine.dialect() == Dialect.MARIADB;
        Session session = engine.session();
        session.run("CREATE TABLE IF NOT EXISTS " + sql + " (" + definition(shortText ? "LONGTEXT" : "TEXT") + ")"
                + engine.tableOptions());
        session.runAll(engine.handOver(name, near));
    }

    private static String definition(String longText) {
        return """
                run_id VARCHAR(32) NOT NULL PRIMARY KEY, format_version INTEGER NOT NULL, table_name TEXT NOT NULL,
                action VARCHAR(16) NOT NULL, state VARCHAR(16) NOT NULL, started_at VARCHAR(32) NOT NULL,
                rows_removed BIGINT NOT NULL, rows_inserted BIGINT NOT NULL, rows_updated BIGINT NOT NULL,
                index_name TEXT, details %s NOT NULL""".formatted(longText);
    }

    void add(Entry entry) {
        Run run = entry.run();
        engine.session()
                .update(
                        "INSERT INTO " + sql + " (" + COLUMNS + ") VALUES (?, " + FORMAT_VERSION
                                + ", ?, ?, ?, ?, 0, 0, 0, NULLIF(?, ''), ?)",
                        run.id(),
                        run.table().table(),
                        word(run.action()),
                        word(run.state()),
                        run.started().toString(),
                        run.index().orElse(""),
                        Details.write(entry));
    }

    Run markApplied(Entry entry, long removed, long inserted, long updated) {
        move(entry, Run.State.STARTED, Run.State.APPLIED);
        Run run = entry.run();
        engine.session()
                .update(
                        "UPDATE " + sql + " SET rows_removed = ?, rows_inserted = ?, rows_updated = ? WHERE run_id = ?",
                        removed,
                        inserted,
                        updated,
                        run.id());
        return new Run(
                run.id(),
                run.table(),
                run.action(),
                Run.State.APPLIED,
                run.started(),
                removed,
                inserted,
                updated,
                run.index());
    }

    /** Changes a run's state, which also locks its record against another undo or purge. */
    void move(Entry entry, Run.State from, Run.State to) {
        String update = "UPDATE " + sql + " SET state = ? WHERE run_id = ? AND state = ?";
        if (engine.session().update(update, word(to), entry.id(), word(from)) != 1) {
            throw new KeeponeException("Another session has just changed run " + entry.id() + ". See keepone history.");
        }
    }

    /** Forgets a run that never took effect. */
    void forget(Entry entry) {
        engine.session().attempt("DELETE FROM " + sql + " WHERE run_id = '" + entry.id() + "' AND state = 'started'");
    }

    static String word(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }
}
