package dev.keepone.jdbc.work;

import static dev.keepone.core.Wording.count;
import static dev.keepone.core.Wording.number;
import static dev.keepone.core.Wording.quote;
import static java.util.stream.Collectors.joining;

import dev.keepone.core.KeeponeException;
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
import dev.keepone.jdbc.engine.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes a table's survivors elsewhere, and leaves the table alone. */
public final class Copy {
    private final Target target;
    private final Engine engine;
    private final Session session;
    private final Rule rule;
    private final List<Column> columns;
    private final Result result;

    public Copy(Target target, Modify modify) {
        this.target = target;
        this.engine = target.engine();
        this.session = target.session();
        this.rule = target.rule();
        this.result = new Result(target, modify);
        this.columns = result.columns();
    }

    public Applied to(RowSink sink) {
        session.runAll(engine.beginReading());
        Summary summary = summary();
        List<String> notes = result.losses();
        String cells = columns.stream()
                .map(column -> engine.asText(column, engine.column("result", column.name())))
                .collect(joining(", "));
        sink.start(columns);
        String query = "SELECT " + cells + " FROM (" + result.query() + ") AS result";
        requireComplete(result.explainingStream(() -> engine.stream(query, sink::row)), summary);
        return new Applied(summary, Optional.empty(), notes, Optional.empty());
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
            create(name);
            return fill(name, name, key, enforce);
        }
        // Built under a spare name, so that a copy which is not whole never has the real one.
        TableName spare =
                TableName.exact(List.of(name.parts().get(0).name(), Store.name(Store.newRunId(Instant.now()), "copy")));
        try {
            create(spare);
            session.runAll(engine.beginCopying(target.table()));
            return fill(spare, name, key, enforce);
        } finally {
            engine.end();
            session.attempt("DROP TABLE IF EXISTS " + sql(spare));
        }
    }

    private void create(TableName name) {
        session.run(engine.createEmpty(name, result.query(), columns));
        session.runAll(engine.restrict(name, target.table()));
    }

    private Applied fill(TableName built, TableName name, Optional<Rule> key, boolean enforce) {
        Summary summary = summary();
        List<String> names = columns.stream().map(Column::name).toList();
        List<String> notes = new ArrayList<>(result.losses());
        String insert = engine.insertInto(sql(built), names) + "\nSELECT * FROM (" + result.query() + ") AS result";
        result.explaining(() -> session.number(insert));
        requireComplete(session.number("SELECT COUNT(*) FROM " + sql(built)), summary);
        Optional<Enforcement> enforcement = key.map(copyKey -> {
            Table copy = engine.describe(built);
            Target copied = new Target(engine, copy, new RuleTerms(copyKey, engine.relation(copy)));
            Census.take(session, target.terms()).requireCleanedIn(Census.take(session, copied.terms()), rule);
            Enforcement index = new Enforcement(copied, enforce);
            Stream.concat(index.precheck().stream(), index.creating().stream()).forEach(step -> step.run(session));
            return index;
        });
        String howToTell = "The copy was made if the table " + quote(name.toString()) + " exists.";
        if (built.equals(name)) {
            Change.commit(engine, howToTell);
        } else {
            session.run("COMMIT");
            Change.conclude(engine, "RENAME TABLE " + sql(built) + " TO " + sql(name), howToTell);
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

    private Summary summary() {
        Summary summary = new Survey(target).summary();
        rule.maxRemoved().ifPresent(limit -> limit.enforce(summary));
        return summary;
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
