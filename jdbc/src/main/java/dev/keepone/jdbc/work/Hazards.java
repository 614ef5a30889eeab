package dev.keepone.jdbc.work;

import static dev.keepone.core.Wording.count;
import static dev.keepone.core.Wording.quote;
import static dev.keepone.core.Wording.quoteAll;
import static java.util.stream.Collectors.joining;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Rule;
import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.RuleTerms;
import dev.keepone.core.sql.Schema;
import dev.keepone.jdbc.engine.Engine;
import dev.keepone.jdbc.engine.Event;
import dev.keepone.jdbc.engine.Reference;
import dev.keepone.jdbc.engine.Step;
import dev.keepone.jdbc.engine.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Refuses a change that would have effects beyond the table's own rows, or that could not be taken back. */
final class Hazards {
    private final Engine engine;
    private final Table table;

    Hazards(Engine engine, Table table) {
        this.engine = engine;
        this.table = table;
    }

    void requireNone(Set<Event> events) {
        if (table.kind() == Table.Kind.VIEW) {
            throw new KeeponeException(table.label() + " is a view or a foreign or virtual table, which keepone can"
                    + " only read. Name the table behind it, or use --into or -o.");
        }
        if (Store.isOwn(table.name().table())) {
            throw new KeeponeException(table.label() + " is one of keepone's own records, which undo depends on.");
        }
        engine.requireAllRows(table);
        engine.requireChangeable(table, events);
        for (Event event : events) {
            List<String> triggers = engine.triggers(table, event);
            if (!triggers.isEmpty()) {
                throw new KeeponeException("On " + table.label() + ", " + String.join(" and ", triggers)
                        + " would act on the " + event + ", in ways that keepone can neither check nor undo. Disable"
                        + " it for the run, or work on a copy made with --into.");
            }
        }
    }

    /** For a change that deletes every row, if only to put most of them back. */
    void requireUnreferenced(String change, String advice) {
        List<Reference> references = engine.references(table);
        if (!references.isEmpty()) {
            throw new KeeponeException(change + " rewrites every row of " + table.label() + ", and a foreign key of "
                    + quoteAll(references.stream()
                            .map(reference -> reference.child().toString())
                            .distinct()
                            .toList())
                    + " points at them. " + advice);
        }
    }

    /** Takes what follows FROM to give the rows that are to go, called {@code tgt}, and ends in a condition. */
    Step noChildren(Reference reference, String rows, String change) {
        String matches = IntStream.range(0, reference.childColumns().size())
                .mapToObj(index -> engine.column(
                                "tgt", reference.parentColumns().get(index)) + " = "
                        + engine.column("child", reference.childColumns().get(index)))
                .collect(joining(" AND "));
        String query = "SELECT COUNT(*) FROM " + rows + "\nJOIN "
                + reference.child().sql(engine.dialect()) + " AS child ON " + matches;
        return Step.of("Look for child rows in " + reference.child() + ".", query, result -> {
            if (result[0] > 0) {
                String action = reference.onDelete().isEmpty() ? "" : " (ON DELETE " + reference.onDelete() + ")";
                throw new KeeponeException(count(result[0], "row") + " of "
                        + quote(reference.child().toString()) + " would be deleted, changed or orphaned: the foreign"
                        + " key on " + quoteAll(reference.childColumns()) + action + " points at rows of "
                        + table.label() + " that would be " + change
                        + ". Point them at rows that stay, and run again.");
            }
        });
    }

    /** Takes pairs of a stored row, {@code tgt}, and the row whose values some of its columns get, {@code src}. */
    List<Step> noChildrenOfChanged(Target target, List<String> assigned, String pairs) {
        // A foreign key needs an index on the columns that it points at, unless SQLite is not enforcing it.
        boolean mayBePointedAt = engine.dialect() == Dialect.SQLITE
                || table.indexes().stream()
                        .anyMatch(
                                index -> index.columns().isEmpty() || !Collections.disjoint(index.columns(), assigned));
        List<Step> steps = new ArrayList<>();
        for (Reference reference : mayBePointedAt ? engine.references(table) : List.<Reference>of()) {
            List<Column> changing = target.terms().columns().stream()
                    .filter(column -> reference.parentColumns().stream().anyMatch(column.name()::equalsIgnoreCase))
                    .filter(column -> assigned.contains(column.name())
                            || table.field(column.name()).role() == Table.Role.GENERATED)
                    .toList();
            if (changing.stream().anyMatch(column -> !assigned.contains(column.name()))) {
                steps.add(noChildren(reference, pairs, "replaced"));
            } else if (!changing.isEmpty()) {
                String same = new RuleTerms(
                                Rule.builder().build(),
                                target.terms().relation().withSchema(Schema.of(changing)))
                        .sameValues("tgt", "src");
                steps.add(noChildren(reference, pairs + " AND NOT (" + same + ")", "replaced"));
            }
        }
        return steps;
    }

    /** The lock was waited for, and the table may have been altered or replaced meanwhile. */
    void requireAsDescribed() {
        if (engine.find(table.name()).filter(table::isDefinedAs).isEmpty()) {
            throw new KeeponeException(table.label() + " was altered while keepone waited for it. Run again.");
        }
    }
}
