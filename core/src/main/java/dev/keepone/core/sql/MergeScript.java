package dev.keepone.core.sql;

import static dev.keepone.core.sql.RuleTerms.BARE;
import static java.util.stream.Collectors.joining;

import dev.keepone.core.Keep;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.sql.ScriptTraits.Hinders;
import dev.keepone.core.sql.ScriptWriter.Fault;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;

/** Writes the script of {@link Scripts#merge}. */
final class MergeScript {
    private static final String ARRIVED = "src";
    private static final String STORED = "tgt";

    private final RuleTerms terms;
    private final Dialect dialect;
    private final Relation batch;
    private final ScriptWriter script;
    private final String target;
    private final String sameKey;

    MergeScript(RuleTerms terms, TableName table, TableName batchName) {
        if (terms.rule().keep() == Keep.NONE) {
            throw new KeeponeException("A merge cannot --keep none: once a repeated key is gone, the next batch would"
                    + " bring it back. Keep the first or the last.");
        }
        terms.requireSchema("insert and update rows");
        this.terms = terms;
        this.dialect = terms.relation().dialect();
        this.batch = terms.relation().from(batchName.sql(dialect));
        this.script = new ScriptWriter(dialect, table);
        this.target = terms.relation().sql() + dialect.alias(STORED);
        this.sameKey = terms.sameKey(STORED, ARRIVED);
        script.explain("Merges " + batchName + " into " + table
                + ": adds new keys, and replaces a row only with one that beats it.");
    }

    Script write() {
        String winners = script.store(
                "Choose the batch's winner for each key.", "winners", new Queries(terms.rule(), batch).select());
        SqlText matches =
                SqlText.of("FROM " + target).line("JOIN " + winners + dialect.alias(ARRIVED) + " ON " + sameKey);
        List<Fault> faults = new ArrayList<>();
        terms.keyless(BARE)
                .ifPresent(keyless -> faults.add(Fault.ifAny(
                        SqlText.of("SELECT 1 FROM " + batch.sql() + " WHERE " + keyless),
                        "the batch has rows with no key, which each merge would add again")));
        faults.add(Fault.ifAny(
                SqlText.of("SELECT 1")
                        .lines(matches)
                        .line("GROUP BY " + String.join(", ", terms.partition(STORED)))
                        .line("HAVING COUNT(*) > 1"),
                "the target repeats a key of the batch, so deduplicate it first"));
        script.plan(terms.rule(), batch, EnumSet.of(Hinders.ANY_CHANGE), faults);

        if (script.traits().hasMerge) {
            script.change("Replace the rows that lose, and add the new keys.", merge(winners));
        } else {
            if (updates()) {
                script.change("Replace the rows that lose.", update(winners));
            }
            script.change("Add the new keys.", insert(winners));
        }
        SqlText matched = SqlText.of("rows_kept <> ")
                .bracketed(SqlText.of("SELECT COUNT(*)").lines(matches));
        return script.finish(List.of(new Fault(matched, "the target does not have each key of the batch once")));
    }

    private SqlText merge(String winners) {
        String source = script.approved()
                .map(approved -> "(SELECT * FROM " + winners + " WHERE " + approved + ")")
                .orElse(winners);
        return mergeFrom(source);
    }

    SqlText mergeFrom(String source) {
        SqlText merge = SqlText.of("MERGE INTO " + target)
                .line("USING " + source + dialect.alias(ARRIVED))
                .line("ON (" + sameKey + ")");
        if (updates()) {
            SqlText replaces = terms.replaces(ARRIVED, STORED);
            if (dialect == Dialect.ORACLE) {
                merge.line("WHEN MATCHED THEN UPDATE SET")
                        .list(assignments(), "    ")
                        .lines(replaces.prepend("WHERE "));
            } else {
                merge.lines(replaces.prepend("WHEN MATCHED AND "))
                        .append(" THEN UPDATE SET")
                        .list(assignments(), "    ");
            }
        }
        return merge.line("WHEN NOT MATCHED THEN")
                .indented(SqlText.of("INSERT (" + columns(BARE) + ")" + script.traits().insertOption)
                        .line("VALUES (" + columns(ARRIVED) + ")"));
    }

    private SqlText update(String winners) {
        String source = winners + dialect.alias(ARRIVED);
        SqlText update = SqlText.of("UPDATE " + target);
        SqlText replaces = terms.replaces(ARRIVED, STORED);
        if (joinsBeforeSet()) {
            update.line("JOIN " + source + " ON " + sameKey).line("SET").list(assignments(), "    ");
            return script.ifApproved(update.lines(replaces.prepend("WHERE ")));
        }
        update.line("SET").list(assignments(), "    ").line("FROM " + source).line("WHERE " + sameKey);
        return script.ifApproved(update.lines(replaces.prepend("AND ")));
    }

    private SqlText insert(String winners) {
        return script.ifApproved(SqlText.of("INSERT INTO " + terms.relation().sql() + " (" + columns(BARE) + ")")
                .line("SELECT " + columns(ARRIVED))
                .line("FROM " + winners + dialect.alias(ARRIVED))
                .line("WHERE NOT EXISTS (SELECT 1 FROM " + target + " WHERE " + sameKey + ")"));
    }

    /** With no order, the first row to arrive is never replaced. */
    private boolean updates() {
        return (terms.rule().keep() == Keep.LAST || !terms.rule().order().isEmpty())
                && !assignments().isEmpty();
    }

    /** A key that matched exactly needs no update, and Oracle forbids one. */
    private List<SqlText> assignments() {
        List<Column> key = terms.keyColumns();
        List<SqlText> assignments = new ArrayList<>();
        for (Column column : terms.columns()) {
            boolean inKey = key.contains(column);
            if (inKey && !terms.loosens(column)) {
                continue;
            }
            if (inKey && dialect == Dialect.ORACLE) {
                throw new KeeponeException("Oracle's MERGE cannot update a column that it matches on, which"
                        + " --ignore-case and --trim need. Normalize the key in the batch instead.");
            }
            assignments.add(SqlText.of(terms.column(joinsBeforeSet() ? STORED : BARE, column.name()) + " = "
                    + terms.column(ARRIVED, column.name())));
        }
        return assignments;
    }

    private boolean joinsBeforeSet() {
        return dialect == Dialect.MYSQL || dialect == Dialect.MARIADB;
    }

    private String columns(String alias) {
        return terms.columns().stream()
                .map(column -> terms.column(alias, column.name()))
                .collect(joining(", "));
    }
}
