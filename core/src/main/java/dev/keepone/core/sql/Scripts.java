package dev.keepone.core.sql;

import static dev.keepone.core.sql.RuleTerms.BARE;
import static java.util.stream.Collectors.joining;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Key;
import dev.keepone.core.Rule;
import dev.keepone.core.sql.ScriptTraits.Hinders;
import dev.keepone.core.sql.ScriptTraits.Transactions;
import dev.keepone.core.sql.ScriptWriter.Fault;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;

/** The scripts that apply a rule to a table, for a person to read and run. Each checks its own result. */
public final class Scripts {
    private final Rule rule;
    private final TableName table;
    private final Relation relation;
    private final Dialect dialect;
    private final RuleTerms terms;

    /** Takes the table to change, and the same table as a relation. */
    public Scripts(Rule rule, TableName table, Relation relation) {
        if (!rule.projection().changesNothing() || rule.rank().isPresent()) {
            throw new KeeponeException("A script that changes a table leaves its columns as they are, so it takes no"
                    + " --select, --drop, --rename or --rank-column. Use --mode select to get other columns.");
        }
        this.rule = rule;
        this.table = table;
        this.relation = relation;
        this.dialect = relation.dialect();
        this.terms = new RuleTerms(rule, relation);
    }

    /** Deletes the losers in one transaction. */
    public Script delete() {
        ScriptWriter script = new ScriptWriter(dialect, table);
        if (script.traits().transactions == Transactions.NONE) {
            throw new KeeponeException(dialect.id() + " has no transaction in which to check a delete before it"
                    + " takes effect. Use --mode rebuild, which checks first and keeps a backup.");
        }
        script.explain(
                "Deletes the duplicates from " + table + " for good. Nothing changes unless every check passes.");
        script.plan(
                rule,
                relation,
                EnumSet.of(Hinders.ANY_CHANGE, Hinders.DELETING),
                rule.key().kind() == Key.Kind.COLUMNS ? List.of() : unlistedColumns());
        script.change("Delete the losers.", script.ifApproved(deleteLosers()));
        return script.finish(wrongResult(relation, "rows_kept"));
    }

    private SqlText deleteLosers() {
        if (dialect == Dialect.SQLSERVER) {
            SqlText standing = terms.sparingKeyless(terms.standing(BARE)).append(" AS standing");
            return SqlText.of("WITH ranked AS ")
                    .bracketed(standing.prepend("SELECT ").line("FROM " + relation.sql()))
                    .line("DELETE FROM ranked")
                    .line("WHERE standing > 1");
        }
        List<String> id = rowIdentity();
        SqlText losers = new Queries(rule, relation).loserIds(id);
        if (id.size() > 1 && dialect == Dialect.BIGQUERY) {
            losers = SqlText.of("SELECT AS STRUCT * FROM ").bracketed(losers);
        }
        return SqlText.of("DELETE FROM " + relation.sql())
                .line("WHERE " + (id.size() == 1 ? id.getFirst() : "(" + String.join(", ", id) + ")") + " IN ")
                .bracketed(losers);
    }

    /** What picks out one row. Should it turn out not to be unique, too many rows go and the check rolls back. */
    private List<String> rowIdentity() {
        List<String> primaryKey = relation.schema().map(Schema::primaryKey).orElse(List.of());
        boolean rowIdIsHidden = dialect.rowId().stream()
                .anyMatch(id -> !terms.names().matches(id).isEmpty());
        if (primaryKey.isEmpty() && !dialect.rowId().isEmpty() && !rowIdIsHidden) {
            return dialect.rowId();
        }
        List<String> id = primaryKey.isEmpty() ? relation.rowOrder() : primaryKey;
        if (id.isEmpty()) {
            throw new KeeponeException("A delete has to tell one copy of a row from another, and " + dialect.id()
                    + " offers no row id here. Mark the primary key in --schema, name a unique column with --row-order,"
                    + " or use --mode rebuild.");
        }
        return id.stream().map(relation::name).toList();
    }

    /** Builds the survivors apart, checks them, and puts them in the table's place. The old rows stay as a backup. */
    public Script rebuild() {
        ScriptWriter script = new ScriptWriter(dialect, table);
        TableName backup = table.withSuffix("_backup");
        script.explain("Replaces the rows of " + table + " with the survivors, once they have been checked.");
        script.explain("The old rows stay in " + backup + ", which must not exist yet. Drop it when you are content.");
        if (dialect != Dialect.DUCKDB && dialect != Dialect.SQLITE && dialect != Dialect.POSTGRES) {
            script.explain("Use a role that sees every row unmasked: what it cannot see would be lost.");
            script.explain("A new table has its schema's default grants, and no row filter or mask.");
        }
        if (dialect == Dialect.TRINO) {
            return rebuildAndSwap(script, backup);
        }
        script.backUp(backup);
        String clean = script.store("Build the survivors.", "clean", new Queries(rule, relation).select());
        List<Fault> faults = new ArrayList<>(unlistedColumns());
        faults.add(new Fault(
                SqlText.of(countOf(backup.sql(dialect)) + " <> rows_read"), "the backup is not a copy of the table"));
        List<Fault> wrong = wrongResult(relation.from(clean), "rows_read - extra_rows");
        // MySQL cannot read a temporary table twice in a statement. The check before the commit makes up for it.
        faults.addAll(dialect == Dialect.MYSQL ? wrong.subList(0, 1) : wrong);
        script.plan(rule, relation, EnumSet.allOf(Hinders.class), faults);
        refill(script, clean);
        return script.finish(wrongResult(relation, "rows_kept"));
    }

    private void refill(ScriptWriter script, String clean) {
        String purpose = "Put them in the table, which keeps its indexes, constraints, grants and views.";
        String columnList = relation.schema().isPresent() ? " (" + columns() + ")" : "";
        String where = script.approved().map(approved -> " WHERE " + approved).orElse("");
        String select = "SELECT " + columns() + " FROM " + clean + where;
        if (script.traits().insertOverwrite.isPresent()) {
            String insert = Template.fill(script.traits().insertOverwrite.get(), relation.sql());
            script.change(purpose, SqlText.of(insert + columnList).line(select));
            return;
        }
        script.change(
                purpose,
                SqlText.of("DELETE FROM " + relation.sql() + (dialect == Dialect.BIGQUERY ? " WHERE TRUE" : where)),
                SqlText.of("INSERT INTO " + relation.sql() + columnList + script.traits().insertOption)
                        .line(select));
    }

    /** With neither transactions nor an overwrite, two renames are all there is. */
    private Script rebuildAndSwap(ScriptWriter script, TableName backup) {
        String clean = table.withSuffix("_clean").sql(dialect);
        script.explain("Between the two renames the table is missing. Grant access to the new one afterwards.");
        script.change(
                "Build the survivors.",
                SqlText.of("CREATE TABLE " + clean + " (LIKE " + relation.sql() + " INCLUDING PROPERTIES)"),
                SqlText.of("INSERT INTO " + clean + " (" + columns() + ")")
                        .lines(new Queries(rule, relation).select()));
        List<Fault> faults = new ArrayList<>(unlistedColumns());
        faults.addAll(wrongResult(relation.from(clean), "rows_read - extra_rows"));
        script.plan(rule, relation, EnumSet.allOf(Hinders.class), faults);
        script.change(
                "Swap the tables.",
                SqlText.of("ALTER TABLE " + relation.sql() + " RENAME TO " + backup.sql(dialect)),
                SqlText.of("ALTER TABLE " + clean + " RENAME TO " + relation.sql()));
        return script.finish(wrongResult(relation, "rows_kept"));
    }

    /** Deduplicates a batch with the table's columns, adds its new keys, and replaces the rows that it beats. */
    public Script merge(TableName batch) {
        return new MergeScript(terms, table, batch).write();
    }

    /** The bare MERGE of {@link #merge}, for a caller that has chosen the batch's winners and makes its own checks. */
    public SqlText mergeStatement(TableName winners) {
        return new MergeScript(terms, table, winners).mergeFrom(winners.sql(relation.dialect()));
    }

    private String columns() {
        return relation.schema()
                .map(schema -> schema.names().stream().map(relation::name).collect(joining(", ")))
                .orElse("*");
    }

    /** A column that the schema leaves out would be lost or ignored. The two sides of a UNION must be equally wide. */
    private List<Fault> unlistedColumns() {
        if (relation.schema().isEmpty()) {
            return List.of();
        }
        String nulls = String.join(", ", Collections.nCopies(terms.columns().size(), "NULL"));
        String noRows = " FROM " + relation.sql() + " WHERE 1 = 0";
        SqlText query = SqlText.of(dialect.comment("This is an error unless the schema lists every column."))
                .line("SELECT *" + noRows)
                .line("UNION ALL SELECT " + nulls + noRows);
        // Directly under EXISTS, MySQL takes the star for one column.
        query = SqlText.of("SELECT 1 FROM ").bracketed(query).append(dialect.alias("listed"));
        return List.of(Fault.ifAny(query, "the schema does not list every column"));
    }

    /** The result is part of the table. If its keys are unique and it has as many rows as planned, none was lost. */
    private List<Fault> wrongResult(Relation result, String rowsKept) {
        return List.of(
                new Fault(
                        SqlText.of(countOf(result.sql()) + " <> " + rowsKept), "the number of rows is not as planned"),
                Fault.ifAny(new Counts(rule, result).repeatedKeys(), "a key is still repeated"));
    }

    private static String countOf(String table) {
        return "(SELECT COUNT(*) FROM " + table + ")";
    }
}
