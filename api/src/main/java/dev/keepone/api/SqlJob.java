package dev.keepone.api;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Rule;
import dev.keepone.core.sql.Counts;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.Queries;
import dev.keepone.core.sql.Relation;
import dev.keepone.core.sql.RuleTerms;
import dev.keepone.core.sql.Schema;
import dev.keepone.core.sql.Script;
import dev.keepone.core.sql.Scripts;
import dev.keepone.core.sql.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A rule as SQL for one dialect and table. Immutable and thread-safe; it connects to nothing. */
public final class SqlJob {
    static final String NO_ORDER = "The rule defines no order and a table has none, so the stable tie-break chooses the"
            + " survivors. Give --row-order if a column tells the order of arrival.";

    private final Dedup dedup;
    private final TableName table;
    private final Relation stated;
    private final List<String> rowOrder;

    /**
     * SQL to run.
     *
     * @param text a query with no semicolon or a script, under a comment for each caveat
     * @param caveats where it falls short of the rule, a sentence each
     */
    public record Sql(String text, List<String> caveats) {
        public Sql {
            caveats = List.copyOf(caveats);
        }

        @Override
        public String toString() {
            return text;
        }
    }

    private SqlJob(Dedup dedup, TableName table, Relation stated, List<String> rowOrder) {
        this.dedup = dedup;
        this.table = table;
        this.stated = stated;
        this.rowOrder = rowOrder;
    }

    static SqlJob of(Dedup dedup, Dialect dialect, TableName table) {
        return new SqlJob(dedup, table, Relation.table(dialect, table), List.of());
    }

    /** The table's columns. Without them a query uses those that the rule's file declares, if it declares any. */
    public SqlJob schema(Schema schema) {
        return new SqlJob(dedup, table, stated.withSchema(schema), rowOrder);
    }

    /** Columns that grow as rows arrive. They stand in for a file's row order. */
    public SqlJob rowOrder(String... columns) {
        return new SqlJob(dedup, table, stated, List.of(columns));
    }

    /** Says that names have the catalog's letter case, so that those which the engine would fold are quoted. */
    public SqlJob exactNames() {
        return new SqlJob(dedup, table, stated.withExactNames(), rowOrder);
    }

    /** The query for the survivors. Without a schema it may end in a helper column, which a caveat then names. */
    public Sql select() {
        Queries queries = queries();
        return asQuery(queries.selectAllowingLeftover().toString(), queries.leftoverCaveat());
    }

    /** The columns of {@link #select}. */
    public Schema resultSchema() {
        return queries().resultSchema();
    }

    /** The query for the repeated keys and their counts. */
    public Sql find() {
        return commented(new Counts(rule(), forQuery()).find().toString(), List.of());
    }

    /** The query that gives no row if the key is unique. */
    public Sql check() {
        return commented(new Counts(rule(), forQuery()).check().toString(), List.of());
    }

    /** A script that replaces the table's rows with the survivors, and checks its result. */
    public Sql rebuild() {
        return asScript(scripts().rebuild());
    }

    /** A script that deletes the losers, and checks its result. */
    public Sql delete() {
        return asScript(scripts().delete());
    }

    /** A script that deduplicates another table and merges it into this one. */
    public Sql mergeFrom(TableName batch) {
        if (batch.equals(table)) {
            throw new KeeponeException("A table cannot be merged into itself. Use --mode delete or rebuild.");
        }
        return asScript(scripts().merge(batch));
    }

    @Internal
    public Queries queries() {
        return new Queries(rule(), forQuery());
    }

    /** Puts the caveats of {@link #select} on a query that is built around it. */
    @Internal
    public Sql asQuery(String query) {
        return asQuery(query, Optional.empty());
    }

    private Sql asQuery(String query, Optional<String> leftover) {
        List<String> caveats = caveats(forQuery());
        leftover.ifPresent(caveats::add);
        if (rule().maxRemoved().isPresent()) {
            caveats.add("A query changes nothing, so --max-removed is left out. The other modes' scripts enforce it.");
        }
        return commented(query, caveats);
    }

    /** A script would lose the columns that a stale list leaves out, so it never takes a rule file's word for them. */
    private Scripts scripts() {
        return new Scripts(rule(), table, relation(Optional.empty()));
    }

    private Sql asScript(Script script) {
        return commented(script.toString(), caveats(relation(Optional.empty())));
    }

    private Relation forQuery() {
        return relation(dedup.declaredSchema());
    }

    private Relation relation(Optional<Schema> otherwise) {
        Relation relation =
                stated.schema().or(() -> otherwise).map(stated::withSchema).orElse(stated);
        return rowOrder.isEmpty() ? relation : relation.orderedBy(rowOrder);
    }

    private Rule rule() {
        return rowOrder.isEmpty() ? dedup.withoutArrival() : dedup.rule();
    }

    private List<String> caveats(Relation relation) {
        List<String> caveats = new ArrayList<>();
        if (rowOrder.isEmpty() && dedup.reliesOnArrival()) {
            caveats.add(NO_ORDER);
        }
        caveats.addAll(new RuleTerms(rule(), relation).caveats());
        return caveats;
    }

    private Sql commented(String sql, List<String> caveats) {
        StringBuilder text = new StringBuilder();
        caveats.forEach(caveat -> text.append(stated.dialect().comment(caveat)).append('\n'));
        return new Sql(text + sql, caveats);
    }
}
