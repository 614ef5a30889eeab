package dev.keepone.jdbc.work;

import static dev.keepone.core.Wording.count;
import static dev.keepone.core.Wording.number;
import static dev.keepone.core.Wording.quote;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Key;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import dev.keepone.core.flow.Modify;
import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.RuleTerms;
import dev.keepone.core.sql.TableName;
import dev.keepone.jdbc.Applied;
import dev.keepone.jdbc.RowSink;
import dev.keepone.jdbc.engine.Engine;
import dev.keepone.jdbc.engine.Session;
import dev.keepone.jdbc.engine.Step;
import dev.keepone.jdbc.engine.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes a table's survivors elsewhere, and leaves the table alone. */
public final class Copy {
    private final Target target;
    private final Engine engine;
    private final Session session;
    private final Rule rule;
    private final List<Column> columns;
    private final Result result;

    /** What the table holds, and the steps that clear up once the result has been read. */
    private record Choice(Census census, Summary summary, List<Step> tidying) {}

    public Copy(Target source, Modify modify) {
        this.result = new Result(source, modify);
        this.target = result.target();
        this.engine = target.engine();
        this.session = target.session();
        this.rule = target.rule();
        this.columns = result.columns();
    }

    public Applied to(RowSink sink) {
        session.runAll(engine.beginReading(target.table()));
        Summary summary = choose(Optional.of(target.table().place()).filter(place -> engine.storesWhileReading()))
                .summary();
        List<String> notes = result.losses();
        sink.start(columns);
        requireComplete(result.explaining(() -> engine.export(columns, result.query(), sink::encodedRow)), summary);
        return new Applied(summary, Optional.empty(), notes, Optional.empty());
    }

    /**
     * Counts, applies the limit and, where it can, has the result skip a list of losers, so that no whole row is sorted.
     * Takes the schema for work tables, if there can be any.
     */
    private Choice choose(Optional<List<String>> place) {
        Table table = target.table();
        boolean skips = rule.rank().isEmpty() && engine.canSkipListed(table);
        if (skips && place.isPresent()) {
            return store(new Losers(target, Store.newRunId(Instant.now()), place.get()));
        }
        Survey.Totals totals = new Survey(target).totals();
        rule.maxRemoved().ifPresent(limit -> limit.enforce(totals.summary()));
        if (skips && totals.summary().rowsRemoved() == 0) {
            result.takeFrom(target.sql() + " AS tgt");
        } else if (skips && engine.sortsWideRowsSlowly() && rule.key().kind() != Key.Kind.WHOLE_ROW) {
            String losers = new Ranking(target).losers(engine.rowIdentity(table), Optional.empty());
            result.takeFrom(engine.unlisted(table, "(" + losers + ")"));
        }
        return new Choice(totals.census(), totals.summary(), List.of());
    }

    private Choice store(Losers losers) {
        target.requireRankable();
        run(losers.counting());
        rule.maxRemoved().ifPresent(limit -> limit.enforce(losers.summary()));
        if (losers.count() == 0) {
            result.takeFrom(target.sql() + " AS tgt");
            return new Choice(losers.census(), losers.summary(), losers.droppingKeys());
        }
        run(losers.choosing());
        result.takeFrom(engine.unlisted(target.table(), losers.list()));
        return new Choice(losers.census(), losers.summary(), List.of(losers.droppingList()));
    }

    public Applied into(TableName typed, boolean enforce) {
        TableName name = engine.nameOfNew(typed);
        if (engine.find(name).isPresent()) {
            throw new KeeponeException("There is already a table " + quote(name.toString()) + ", and --into never"
                    + " overwrites one. Choose a new name, or add to it with keepone merge.");
        }
        Optional<Rule> key = keyOfCopy();
        if (enforce && key.isEmpty()) {
            throw new KeeponeException(
                    "--enforce needs a copy that has the key's columns, unconverted, and only the survivors.");
        }
        if (engine.ddlRollsBack()) {
            session.runAll(engine.beginCopying(target.table()));
            return fill(name, name, key, enforce);
        }
        // Built under a spare name, so that a copy which is not whole never has the real one.
        TableName spare = TableName.exact(
                List.of(name.parts().getFirst().name(), Store.name(Store.newRunId(Instant.now()), "copy")));
        try {
            session.run(engine.createEmpty(spare, result.query(), columns));
            session.runAll(engine.beginCopying(target.table()));
            return fill(spare, name, key, enforce);
        } finally {
            engine.end();
            session.attempt("DROP TABLE IF EXISTS " + sql(spare));
        }
    }

    /** Fills the table, having first created it unless it is a spare. */
    private Applied fill(TableName built, TableName name, Optional<Rule> key, boolean enforce) {
        Choice choice = choose(Optional.of(Table.placeOf(name)).filter(place -> engine.storesWhileCopying()));
        Summary summary = choice.summary();
        List<String> notes = new ArrayList<>(result.losses());
        String query = result.query();
        Optional<String> filling = engine.createFilled(built, query);
        if (filling.isEmpty() && engine.ddlRollsBack()) {
            session.run(engine.createEmpty(built, query, columns));
        }
        List<String> names = columns.stream().map(Column::name).toList();
        String insert = engine.insertInto(sql(built), names) + "\nSELECT * FROM (" + query + ") AS result";
        result.explaining(() -> session.number(filling.orElse(insert)));
        session.runAll(engine.restrict(built, target.table()));
        run(choice.tidying());
        if (key.isEmpty()) {
            requireComplete(session.number("SELECT COUNT(*) FROM " + sql(built)), summary);
        }
        Optional<Enforcement> enforcement = key.map(copyKey -> {
            Table copy = engine.describe(built);
            Target copied = new Target(engine, copy, new RuleTerms(copyKey, engine.relation(copy)));
            Census census = Census.take(engine, copied.terms());
            requireComplete(census.rows(), summary);
            choice.census().requireCleanedIn(census, rule);
            Enforcement index = new Enforcement(copied, enforce);
            run(index.precheck());
            run(index.creating());
            return index;
        });
        String howToTell = "The copy was made if the table " + quote(name.toString()) + " exists.";
        if (engine.ddlRollsBack()) {
            Change.commit(engine, howToTell);
        } else {
            session.run("COMMIT");
            Change.conclude(engine, List.of("RENAME TABLE " + sql(built) + " TO " + sql(name)), howToTell);
        }
        enforcement.ifPresent(index -> notes.addAll(index.notes()));
        return new Applied(summary, Optional.empty(), notes, Optional.empty());
    }

    /** The key by the copy's names for its columns, if the copy has them all and should be unique by them. */
    private Optional<Rule> keyOfCopy() {
        List<String> key = target.keyNames();
        Map<Integer, String> names = new LinkedHashMap<>();
        rule.outputs(target.terms().names()).stream()
                .filter(output -> key.contains(target.table().names().get(output.source())))
                .forEach(output -> result.nameOf(output.name()).ifPresent(name -> names.put(output.source(), name)));
        return names.size() < key.size() || rule.writesAllRows()
                ? Optional.empty()
                : Optional.of(
                        Target.byNames(rule, target.terms().names(), names).build());
    }

    private void run(List<Step> steps) {
        steps.forEach(step -> step.run(session));
    }

    private void requireComplete(long written, Summary summary) {
        long expected = rule.writesAllRows() ? summary.rowsRead() : summary.rowsKept();
        if (written != expected) {
            throw new KeeponeException("The result has " + count(written, "row") + " instead of " + number(expected)
                    + ", so " + target.table().label() + " changed while it was read. Run again.");
        }
    }

    private String sql(TableName name) {
        return name.sql(engine.dialect());
    }
}
