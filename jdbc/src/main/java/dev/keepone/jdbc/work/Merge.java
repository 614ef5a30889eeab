package dev.keepone.jdbc.work;

import static dev.keepone.core.Wording.count;

import dev.keepone.core.Keep;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Summary;
import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.Counts;
import dev.keepone.core.sql.Queries;
import dev.keepone.core.sql.RuleTerms;
import dev.keepone.core.sql.Schema;
import dev.keepone.jdbc.Applied;
import dev.keepone.jdbc.Batch;
import dev.keepone.jdbc.Job;
import dev.keepone.jdbc.Merged;
import dev.keepone.jdbc.Run;
import dev.keepone.jdbc.engine.Engine;
import dev.keepone.jdbc.engine.Event;
import dev.keepone.jdbc.engine.Session;
import dev.keepone.jdbc.engine.Step;
import dev.keepone.jdbc.engine.Table;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Deduplicates a batch, adds its new keys to a table, and replaces the rows that it beats. */
public final class Merge {
    private static final Set<Event> EVENTS = EnumSet.of(Event.INSERT, Event.UPDATE);

    private final Engine engine;
    private final Session session;
    private final Job job;
    private final Table table;
    private final Hazards hazards;
    private final Staging staging;
    private final Target target;
    private final Enforcement enforcement;
    private final Entry entry;
    private final List<String> assigned;
    private final List<String> notes = new ArrayList<>();
    private final List<Step> script = new ArrayList<>();
    private long updates;
    private long inserts;

    public Merge(Engine engine, Job job, Batch batch) {
        if (job.rule().keep() == Keep.NONE || job.rule().rank().isPresent()) {
            throw new KeeponeException(
                    "A merge keeps one row for each key, so it takes neither --keep none nor" + " --rank-column.");
        }
        this.engine = engine;
        this.session = engine.session();
        this.job = job;
        this.table = engine.describe(job.table());
        this.hazards = new Hazards(engine, table);
        hazards.requireNone(EVENTS);
        this.staging = new Staging(engine, table, job, batch);
        this.target = new Target(
                engine, table, new RuleTerms(staging.ruleOnTarget(), engine.relation(table)), job.ordersAsText());
        this.enforcement = new Enforcement(target, job.enforce());
        this.entry = Entry.starting(target, Run.Action.MERGE, enforcement.name(), staging.written());
        this.assigned = assignable(target, staging.written());
        notes.addAll(staging.notes());
        notes.addAll(enforcement.notes());
    }

    /** A key that matched exactly needs no update. */
    static List<String> assignable(Target target, List<String> columns) {
        List<String> settled = target.terms().keyColumns().stream()
                .filter(column -> !target.terms().loosens(column))
                .map(Column::name)
                .toList();
        return columns.stream().filter(name -> !settled.contains(name)).toList();
    }

    public Merged plan() {
        script.addAll(change().opening());
        session.runAll(engine.beginRehearsal());
        RuleTerms batch = staging.load(target.terms(), entry.id());
        Summary summary = summarize(batch);
        KeyedRows winners = winners(batch);
        script.add(locking(winners));
        String matches = compare(winners, summary);
        enforcement.precheck().forEach(this::run);
        script.addAll(writing(winners, matches, summary));
        script.addAll(enforcement.beforeCommit());
        script.add(Step.of("Record the run in keepone_runs, and commit.", List.of("COMMIT")));
        script.addAll(enforcement.afterCommit());
        return outcome(summary, Optional.empty(), Optional.empty());
    }

    public Merged apply() {
        Summary summary;
        Run run;
        try (Change change = change()) {
            change.open();
            RuleTerms batch = staging.load(target.terms(), entry.id());
            summary = summarize(batch);
            KeyedRows winners = winners(batch);
            run(locking(winners));
            hazards.requireAsDescribed();
            hazards.requireNone(EVENTS);
            String matches = compare(winners, summary);
            if (updates + inserts == 0 && enforcement.name().isEmpty()) {
                return outcome(summary, Optional.empty(), Optional.empty());
            }
            writing(winners, matches, summary).forEach(this::run);
            enforcement.precheck().forEach(this::run);
            enforcement.beforeCommit().forEach(this::run);
            run = change.commit(0, inserts, updates);
        }
        return outcome(summary, Optional.of(run), enforcement.finish());
    }

    private Change change() {
        return new Change(engine, table, entry, List.of(Store.ROWS, Store.CHANGED, Store.ADDED));
    }

    private Merged outcome(Summary summary, Optional<Run> run, Optional<String> indexFailure) {
        return new Merged(
                new Applied(summary, run, notes, indexFailure),
                inserts,
                updates,
                summary.rowsKept() - inserts - updates,
                Step.script(script, engine.dialect()));
    }

    private Summary summarize(RuleTerms batch) {
        new Target(engine, table, batch, job.ordersAsText()).requireOrderable();
        long[] totals =
                session.run(new Counts(batch.rule(), batch.relation()).summary().toString());
        Summary summary = new Summary(totals[0], totals[0] - totals[1], totals[1], totals[2], totals[3], totals[4]);
        if (summary.keylessRows() > 0) {
            throw new KeeponeException("The batch has " + count(summary.keylessRows(), "row") + " with no key, which"
                    + " every merge would add again. Remove them, or give --null-keys equal to treat them as one key.");
        }
        job.rule().maxRemoved().ifPresent(limit -> limit.enforce(summary));
        return summary;
    }

    private KeyedRows winners(RuleTerms batch) {
        KeyedRows winners = new KeyedRows(
                target,
                Store.name(entry.id(), "winners"),
                batch.relation().sql(),
                new Queries(batch.rule(), batch.relation()).select().toString());
        run(winners.creating());
        return winners;
    }

    private Step locking(KeyedRows winners) {
        return Step.of(
                "Lock out writers.",
                KeyedRows.isIndexed(target) ? engine.lockKeys(table, winners.joined()) : engine.lockOutWriters(table));
    }

    /** The condition that the batch's row beats the stored one, judged on the columns that it would write. */
    private String wins() {
        if (assigned.isEmpty()) {
            return "1 = 0";
        }
        List<Column> written = target.terms().columns().stream()
                .filter(column -> staging.written().contains(column.name()))
                .map(column -> new Column(column.name(), column.type(), true))
                .toList();
        return new RuleTerms(target.rule(), target.terms().relation().withSchema(Schema.of(written)))
                .replaces("src", "tgt")
                .toString();
    }

    /** Stores which winners have a row in the target, and whether they beat it. Returns that table's name. */
    private String compare(KeyedRows winners, Summary summary) {
        requireUniqueTarget();
        String pairs = "(SELECT tgt.* FROM " + winners.joined() + ")";
        target.requireOrderable(Stream.of(winners.name(), pairs)
                .map(target.terms().relation()::from)
                .toList());
        String matches = engine.temporary(table, Store.name(entry.id(), "matches"));
        run(Step.of(
                "Find the keys that the target has, and who wins.",
                engine.createLookup(
                        matches,
                        "SELECT src." + winners.rowNumber() + " AS winner, CASE WHEN " + wins()
                                + " THEN 1 ELSE 0 END AS wins\nFROM " + winners.joined(),
                        "winner")));
        run(Step.of("Count them.", "SELECT COUNT(*), COUNT(DISTINCT winner), SUM(wins) FROM " + matches, result -> {
            if (result[0] != result[1]) {
                throw notUnique("keys of the batch");
            }
            updates = result[2];
            inserts = summary.rowsKept() - result[0];
        }));
        if (updates > 0) {
            hazards.noChildrenOfChanged(target, assigned, winners.joined() + " AND " + wins())
                    .forEach(this::run);
        }
        return matches;
    }

    private void requireUniqueTarget() {
        if (table.indexes().stream().anyMatch(index -> Enforcement.proves(index, target))) {
            return;
        }
        if (KeyedRows.isIndexed(target) && enforcement.name().isEmpty()) {
            notes.add("No index proves that the target is unique, and only the batch's keys were checked.");
            return;
        }
        if (!KeyedRows.isIndexed(target)) {
            notes.add("No index on the target serves this key, so a merge reads all of it.");
        }
        run(Step.of("Check that the target is unique.", Census.query(engine, target.terms(), target.sql()), result -> {
            if (Census.of(result).repeatedKeys() > 0) {
                throw notUnique(count(Census.of(result).repeatedKeys(), "key"));
            }
        }));
    }

    private KeeponeException notUnique(String keys) {
        return new KeeponeException("The target " + table.label() + " is not unique: it repeats " + keys
                + ". Remove its duplicates first, with keepone run --apply --enforce.");
    }

    private List<Step> writing(KeyedRows winners, String matches, Summary summary) {
        String isMatch = "SELECT 1 FROM " + matches + " AS known WHERE known.winner = src." + winners.rowNumber();
        String replaced = "EXISTS (" + isMatch + " AND known.wins = 1)";
        String added = "NOT EXISTS (" + isMatch + ")";
        List<Step> steps = new ArrayList<>();
        if (updates > 0) {
            steps.add(saving("Save the rows that lose.", Store.ROWS, winners, replaced, updates));
            steps.add(Step.of(
                    "Replace them.",
                    List.of(engine.update(table, assigned, winners.name(), winners.sameKey() + " AND " + replaced))));
            steps.add(saving("Record them as they are now.", Store.CHANGED, winners, replaced, updates));
        }
        if (inserts > 0) {
            steps.add(Step.counted(
                    "Add the new keys.",
                    engine.insertInto(target.sql(), staging.written()) + "\nSELECT "
                            + engine.list("src", staging.written()) + " FROM " + winners.name() + " AS src WHERE "
                            + added,
                    () -> inserts));
            steps.add(saving("Record them.", Store.ADDED, winners, added, inserts));
        }
        steps.add(Step.of(
                "Verify: the target has each key of the batch once, and the batch beats no row.",
                "SELECT COUNT(*), COUNT(DISTINCT src." + winners.rowNumber() + "), COUNT(CASE WHEN " + wins()
                        + " THEN 1 END)\nFROM " + winners.joined(),
                result -> {
                    if (result[0] != summary.rowsKept() || result[1] != summary.rowsKept() || result[2] != 0) {
                        throw new KeeponeException("The result failed its check and was rolled back: " + table.label()
                                + " does not hold the winner of each of the batch's keys once. Look for a trigger,"
                                + " rule or writer that acts on the table.");
                    }
                }));
        return steps;
    }

    private Step saving(String purpose, Store store, KeyedRows winners, String condition, long expected) {
        return Step.counted(
                purpose,
                engine.insertInto(entry.store(store).sql(engine.dialect()), table.names()) + "\nSELECT "
                        + engine.list("tgt", table.names()) + " FROM " + winners.joined() + "\nWHERE " + condition,
                () -> expected);
    }

    private void run(Step step) {
        script.add(step);
        step.run(session);
    }
}
