package dev.keepone.jdbc.work;

import static dev.keepone.core.Wording.quote;
import static java.util.stream.Collectors.joining;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Ties;
import dev.keepone.core.flow.Derivation;
import dev.keepone.core.flow.Modification;
import dev.keepone.core.flow.Modify;
import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.Queries;
import dev.keepone.core.sql.Schema;
import dev.keepone.core.sql.SqlText;
import dev.keepone.jdbc.engine.Engine;
import dev.keepone.jdbc.engine.SqlFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongSupplier;

/** The rows that a copy gets: a table's survivors, after a Modify specification if there is one. */
final class Result {
    private final Engine engine;
    private final Modify modify;
    private final Target target;
    private final Schema schema;
    private final Optional<Modification> modification;
    private SqlText survivors;

    Result(Target source, Modify modify) {
        this.engine = source.engine();
        this.modify = modify;
        // Losses are counted by a query of their own, which must pick the same survivors.
        this.target = converts() && source.rule().ties() == Ties.ANY
                ? source.with(
                        source.rule().toBuilder().ties(Ties.STABLE).build(),
                        source.terms().relation())
                : source;
        // The generator selects with a star, which leaves out MySQL's invisible columns.
        String rows = Store.name("all", "columns");
        Queries queries = new Queries(target.rule(), target.terms().relation().from(rows));
        this.schema = queries.resultSchema();
        this.survivors = SqlText.of("WITH " + rows + " AS (SELECT "
                        + engine.list("", target.table().names()) + " FROM " + target.sql() + ")")
                .lines(queries.select());
        if (modify.changesNothing()) {
            this.modification = Optional.empty();
        } else {
            requireDistinctNames(schema);
            modify.assignments()
                    .forEach(assignment ->
                            requireReliable(assignment, target.engine().dialect()));
            this.modification = Optional.of(new Modification(modify, schema, engine.dialect(), true));
        }
    }

    private boolean converts() {
        return !modify.assignments().stream().allMatch(Modify.Assignment::onlyRenames);
    }

    private static void requireDistinctNames(Schema schema) {
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (Column column : schema.columns()) {
            if (!names.add(column.name())) {
                throw new KeeponeException("--modify ignores letter case, so it cannot tell " + quote(column.name())
                        + " from another column. Give one of them a new name with --rename.");
            }
        }
    }

    /** SQLite's columns need not hold their types, and its casts, like MySQL's, make what they can of a bad value. */
    private static void requireReliable(Modify.Assignment assignment, Dialect dialect) {
        if (!assignment.onlyRenames() && dialect != Dialect.POSTGRES && dialect != Dialect.DUCKDB) {
            throw new KeeponeException("--modify cannot make " + quote(assignment.target()) + " in " + dialect.id()
                    + ", where a failed conversion can change a value without an error. It only keeps, drops and"
                    + " renames there. Write the survivors with -o, and convert that file with keepone run --modify.");
        }
    }

    /** The table, under the rule that its rows are to be ranked by. */
    Target target() {
        return target;
    }

    /** Spares the query its ranking. Takes what follows FROM to give the survivors, called {@code tgt}. */
    void takeFrom(String rows) {
        String outputs = target.rule().outputs(target.terms().names()).stream()
                .map(output -> engine.column("tgt", target.table().names().get(output.source())) + " AS "
                        + engine.column("", output.name()))
                .collect(joining(", "));
        survivors = SqlText.of("SELECT " + outputs).line("FROM " + rows);
    }

    List<Column> columns() {
        return modification.map(Modification::schema).orElse(schema).columns();
    }

    String query() {
        return modification.map(last -> last.query(survivors)).orElse(survivors).toString();
    }

    /** The name under which a column that the rule writes arrives untouched, if it does. */
    Optional<String> nameOf(String column) {
        return modification.isEmpty() ? Optional.of(column) : modification.get().nameOf(column);
    }

    /** Counts the values that conversions will change, a sentence for each way. Call it in the copy's transaction. */
    List<String> losses() {
        List<Derivation.Loss> losses = modification.map(Modification::losses).orElse(List.of());
        if (losses.isEmpty()) {
            return List.of();
        }
        List<String> conditions =
                losses.stream().map(Derivation.Loss::condition).toList();
        long[] counts = engine.session()
                .run(modification.orElseThrow().counting(survivors, conditions).toString());
        List<String> notes = new ArrayList<>();
        for (int index = 0; index < losses.size(); index++) {
            if (counts[index] > 0) {
                notes.add("modify: " + losses.get(index).sentence(counts[index]));
            }
        }
        return List.copyOf(notes);
    }

    /** Does work that runs {@link #query}, and explains a value that stops it. */
    long explaining(LongSupplier work) {
        try {
            return work.getAsLong();
        } catch (SqlFailure failure) {
            // PostgreSQL gives the message in quotes, as text that is no integer.
            String reason = failure.reason().replaceFirst("\"(" + Derivation.FAILURE + ".*)\"\\.$", "$1.");
            Optional<String> explained = modification.flatMap(_ -> Derivation.explain(reason));
            if (explained.isPresent()) {
                throw new KeeponeException(explained.get(), failure.error());
            }
            throw failure;
        }
    }
}
