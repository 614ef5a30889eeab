package dev.keepone.jdbc.engine;

import static dev.keepone.core.Wording.quote;
import static dev.keepone.core.Wording.quoteAll;
import static dev.keepone.core.sql.RuleTerms.BARE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.ColumnType;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.RuleTerms;
import dev.keepone.core.sql.Schema;
import dev.keepone.core.sql.TableName;
import dev.keepone.jdbc.Cells;
import dev.keepone.jdbc.Settings;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** PostgreSQL 12 and later. */
final class Postgres extends Engine {
    /** An array holds at most 134 million row addresses. */
    private static final long MOST_ROWS_FOR_AN_ARRAY = 50_000_000;

    private static final int LONGEST_NAME_BYTES = 63;
    private static final int NULLS_NOT_DISTINCT_SINCE = 15;

    /** Statistics that take a table for empty would make its join to a list of keys or rows quadratic. */
    private static final String NO_NESTED_LOOPS = "SET LOCAL enable_nestloop = off";

    private final PostgresCatalog catalog;

    Postgres(Session session, Settings settings) {
        super(session, Dialect.POSTGRES, settings);
        catalog = new PostgresCatalog(session);
        // Even describing a table can wait for a lock on it, before any transaction has begun.
        set(
                "SET lock_timeout = " + lockTimeout(),
                "SET lock_timeout = "
                        + dialect.literal(session.texts("SHOW lock_timeout").getFirst()));
    }

    /** Zero would mean no limit. */
    private long lockTimeout() {
        return Math.max(1, settings.lockWait().toMillis());
    }

    @Override
    public Optional<Table> find(TableName name) {
        TableName asTyped =
                TableName.exact(name.parts().stream().map(TableName.Part::name).toList());
        return catalog.find(name).or(() -> catalog.find(asTyped));
    }

    @Override
    public TableName nameOfNew(TableName typed) {
        List<String> parts = session.texts("SELECT unnest(parse_ident(?))", typed.sql(dialect));
        String table = parts.getLast();
        if (table.getBytes(UTF_8).length > LONGEST_NAME_BYTES) {
            throw new KeeponeException(
                    "PostgreSQL would cut the name " + quote(table) + " to 63 bytes. Choose a shorter one.");
        }
        String schema = schemaOf(
                TableName.exact(parts),
                () -> session.texts("SELECT current_schema()").getFirst());
        return TableName.exact(List.of(schema, table));
    }

    @Override
    public List<TableName> tablesNamed(String table) {
        return session.rows("""
                        SELECT nspname, relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
                        WHERE relname = ? AND relkind = 'r'
                          AND has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(c.oid, 'SELECT')""", table).stream().map(TableName::exact).toList();
    }

    @Override
    public List<String> triggers(Table table, Event event) {
        return catalog.triggers(table, event);
    }

    @Override
    public List<Reference> references(Table table) {
        return catalog.references(table);
    }

    @Override
    public void requireAllRows(Table table) {
        if (!catalog.about(table, "SELECT 1 FROM it WHERE row_security_active(oid)")
                .isEmpty()) {
            throw new KeeponeException("Row security on " + table.label() + " may hide rows from this user, so"
                    + " duplicates could be missed or rows lost. Connect as a role that bypasses row security.");
        }
    }

    /** A primary key does not reach into the tables that inherit. */
    @Override
    public boolean hasDistinctRows(Table table) {
        return super.hasDistinctRows(table) && heirs(table).isEmpty();
    }

    private List<String> heirs(Table table) {
        return catalog.about(
                table, "SELECT inhrelid::regclass FROM pg_inherits, it WHERE inhparent = it.oid AND relkind = 'r'");
    }

    @Override
    public void requireChangeable(Table table, Set<Event> events) {
        List<String> heirs = heirs(table);
        if (!heirs.isEmpty()) {
            throw new KeeponeException(quoteAll(heirs) + " inherits from " + table.label() + ", and rows could not be"
                    + " put back in the table that they came from. Name a table that nothing inherits from.");
        }
        List<String> foreign =
                catalog.about(table, "SELECT oid::regclass FROM pg_class JOIN tree USING (oid) WHERE relkind = 'f'");
        if (!foreign.isEmpty()) {
            throw new KeeponeException("The partition " + quoteAll(foreign) + " of " + table.label()
                    + " is a foreign table, which cannot be locked or rolled back. Name a local partition.");
        }
        if (events.contains(Event.DELETE)) {
            // Planning fails as the statement would: for want of a privilege, or of a published table's replica
            // identity.
            session.texts("EXPLAIN DELETE FROM " + sql(table) + " WHERE false");
        }
    }

    @Override
    public void requireMayRecord(Table table, TableName ledger) {
        List<String> lacking = new ArrayList<>(catalog.about(table, """
                SELECT 'CREATE ON SCHEMA ' || relnamespace::regnamespace FROM it
                WHERE NOT has_schema_privilege(relnamespace, 'CREATE')
                UNION ALL SELECT 'TEMPORARY ON DATABASE ' || quote_ident(current_database())
                WHERE NOT has_database_privilege(current_database(), 'TEMPORARY')"""));
        lacking.addAll(cells(catalog.rows(ledger, """
                SELECT string_agg(wanted, ', ') || ' ON ' || oid::regclass
                FROM it, unnest(ARRAY['SELECT', 'INSERT', 'UPDATE']) AS wanted
                WHERE NOT has_table_privilege(oid, wanted) GROUP BY oid"""), 0));
        if (!lacking.isEmpty()) {
            throw new KeeponeException("This user cannot save the rows of " + table.label() + " and record the run"
                    + " for an undo. Grant it " + String.join(", and ", lacking) + ".");
        }
    }

    @Override
    public List<String> notes(Table table) {
        List<String> notes = new ArrayList<>();
        for (String child : catalog.about(table, """
                SELECT DISTINCT conrelid::regclass::text FROM pg_constraint, it
                WHERE confrelid = it.oid AND conparentid = 0
                  AND NOT EXISTS (SELECT FROM pg_index WHERE indrelid = conrelid AND indkey[0] = ANY (conkey))""")) {
            notes.add("The foreign key of " + quote(child) + " has no index, so each deleted row costs a scan of it.");
        }
        for (String publication : session.texts("SELECT pubname FROM pg_publication WHERE puballtables")) {
            notes.add("The publication " + quote(publication) + " covers every table, keepone's included. A"
                    + " subscriber that lacks them stops until they are created there.");
        }
        return notes;
    }

    @Override
    public List<String> rowIdentity(Table table) {
        return table.kind() == Table.Kind.PARTITIONED ? dialect.rowId() : List.of("ctid");
    }

    /** An heir's or a foreign partition's addresses tell nothing apart, and a grant on columns does not cover them. */
    @Override
    public boolean canSkipListed(Table table) {
        return table.kind() != Table.Kind.VIEW && !catalog.about(table, """
                SELECT 1 FROM it WHERE has_table_privilege(oid, 'SELECT') AND (relkind = 'p' OR NOT relhassubclass)
                  AND NOT EXISTS (SELECT FROM pg_class JOIN tree USING (oid) WHERE relkind = 'f')""").isEmpty();
    }

    @Override
    public List<String> beginReading(Table table) {
        return beginScanning("REPEATABLE READ READ ONLY", table);
    }

    @Override
    public boolean storesWhileReading() {
        return false;
    }

    @Override
    public List<String> beginWriting() {
        List<String> statements = begin("READ COMMITTED");
        statements.add("SET CONSTRAINTS ALL IMMEDIATE");
        return statements;
    }

    @Override
    public List<String> beginCopying(Table source) {
        return beginScanning("REPEATABLE READ", source);
    }

    private List<String> beginScanning(String isolation, Table table) {
        List<String> statements = begin(isolation);
        if (ranksRepeatsOnly(table)) {
            statements.add(NO_NESTED_LOOPS);
        }
        return statements;
    }

    private List<String> begin(String isolation) {
        return new ArrayList<>(List.of(
                "BEGIN ISOLATION LEVEL " + isolation,
                "SET LOCAL lock_timeout = " + lockTimeout(),
                // Makes it an error, in any table or view, to read less than every row.
                "SET LOCAL row_security = off",
                "SET LOCAL extra_float_digits = 3",
                // Grouping millions of nearly unique keys is twice as fast by a parallel sort as by a hash.
                "SET LOCAL enable_hashagg = off",
                "SET LOCAL parallel_tuple_cost = 0",
                "SET LOCAL jit = off",
                "SET LOCAL work_mem = '128MB'"));
    }

    @Override
    public List<String> lockOutWriters(Table table) {
        // Unlike SHARE ROW EXCLUSIVE, this also stops a new child row, which locks its parent row. Reads go on.
        return List.of("LOCK TABLE " + sql(table) + " IN EXCLUSIVE MODE");
    }

    @Override
    public boolean isContention(SqlFailure failure) {
        return failure.state().equals("55P03") || failure.state().startsWith("40");
    }

    @Override
    String temporaryName(Table near, String name) {
        return "pg_temp." + name;
    }

    @Override
    public List<String> createTemporary(String name, String query, List<String> indexed) {
        return List.of("CREATE TEMPORARY TABLE " + name + " ON COMMIT DROP AS\n" + query, "ANALYZE " + name);
    }

    @Override
    public List<String> createLookup(String name, String query, String column) {
        // The planner expects a join on several terms to give few rows, and would scan this table for each.
        List<String> statements = new ArrayList<>(super.createLookup(name, query, column));
        statements.add("CREATE INDEX ON " + name + " (" + column + ")");
        return statements;
    }

    @Override
    Optional<String> dropTemporary(String name) {
        return Optional.empty();
    }

    @Override
    public String workTable(Table source, TableName name) {
        // Parallel workers cannot read a temporary table. This one is dropped before anyone else can see it.
        return name.sql(dialect);
    }

    @Override
    public List<String> createWorkTable(String name, String query) {
        return List.of(NO_NESTED_LOOPS, "CREATE UNLOGGED TABLE " + name + " AS\n" + query, "ANALYZE " + name);
    }

    @Override
    public List<String> allowingLookups() {
        return List.of("SET LOCAL enable_nestloop = DEFAULT");
    }

    @Override
    public List<String> dropWorkTable(String name) {
        return List.of("DROP TABLE " + name);
    }

    @Override
    public Optional<String> createFilled(TableName name, String query) {
        return Optional.of(createAs(name, query));
    }

    @Override
    public List<String> restrict(TableName created, Table original) {
        List<String> statements = new ArrayList<>(List.of(catalog.revokeDefaults(created)));
        if (!catalog.about(original, "SELECT 1 FROM it WHERE relrowsecurity").isEmpty()) {
            // A member of pg_read_all_data needs no grant, but is held to row security.
            statements.add("ALTER TABLE " + created.sql(dialect) + " ENABLE ROW LEVEL SECURITY");
        }
        return statements;
    }

    @Override
    public List<String> handOver(TableName created, Table original) {
        return catalog.about(original, """
                        SELECT relowner::regrole FROM it
                        WHERE pg_get_userbyid(relowner) <> current_user AND pg_has_role(relowner, 'USAGE')
                          AND has_schema_privilege(relowner, relnamespace, 'CREATE') AND NOT relforcerowsecurity""").stream()
                .map(owner -> "ALTER TABLE " + created.sql(dialect) + " OWNER TO " + owner)
                .toList();
    }

    @Override
    public String insertInto(String table, List<String> columns) {
        return super.insertInto(table, columns) + " OVERRIDING SYSTEM VALUE";
    }

    @Override
    public Optional<String> moveListed(Table table, String list, String saved) {
        boolean byArray = table.kind() == Table.Kind.PLAIN
                && !catalog.about(table, "SELECT 1 FROM it WHERE reltuples < " + MOST_ROWS_FOR_AN_ARRAY)
                        .isEmpty();
        // An array of addresses is visited in page order, with no join.
        String delete = byArray
                ? "DELETE FROM " + sql(table) + " AS tgt WHERE ctid = ANY (ARRAY(SELECT id_1 FROM " + list + "))"
                : deleteListed(table, list);
        return Optional.of(
                "WITH gone AS (\n" + delete + "\nRETURNING tgt.*\n)\nINSERT INTO " + saved + " SELECT * FROM gone");
    }

    @Override
    public Optional<Swap> swap(Table table, TableName fresh, TableName old) {
        return Optional.of(new PostgresSwap(catalog, table, fresh, old).plan());
    }

    @Override
    public UniqueIndex uniqueIndex(Table table, RuleTerms terms, String name) {
        // Plain columns wherever they compare exactly, so that ON CONFLICT and lookups can use the index.
        RuleTerms plain = new RuleTerms(terms.rule(), terms.relation().withSchema(Schema.of(table.columns())));
        List<String> key = plain.partition(BARE);
        for (String column : catalog.about(table, """
                SELECT coalesce(attname, '') FROM pg_partitioned_table JOIN tree ON tree.oid = partrelid
                CROSS JOIN unnest(partattrs) AS part LEFT JOIN pg_attribute ON attrelid = partrelid AND attnum = part""")) {
            if (column.isEmpty() || !key.contains(column("", column))) {
                throw new KeeponeException("A unique index on the partitioned table " + table.label()
                        + " must include every column that it is partitioned by, and this key does not. Leave out"
                        + " --enforce, and run keepone check after each load.");
            }
        }
        String create = UniqueIndex.statement(
                name, sql(table), key.stream().map(term -> "(" + term + ")").toList());
        if (UniqueIndex.matchesNulls(plain)
                && session.call(open -> open.getMetaData().getDatabaseMajorVersion()) >= NULLS_NOT_DISTINCT_SINCE) {
            return new UniqueIndex(
                    create + " NULLS NOT DISTINCT" + UniqueIndex.withoutKeyless(plain), List.of(), false);
        }
        return new UniqueIndex(create, UniqueIndex.noteOnNulls(plain), false);
    }

    @Override
    public String asText(Column column, String value) {
        return column.type().kind() == ColumnType.Kind.BINARY
                ? "chr(92) || 'x' || encode(" + value + ", 'hex')"
                : "CAST(" + value + " AS text)";
    }

    @Override
    public long stream(String query, Consumer<@Nullable String[]> rows) {
        // The driver holds the whole result unless it knows that a transaction is open.
        setAutoCommit(false);
        return super.stream(query, rows);
    }

    @Override
    public long export(List<Column> columns, String query, Consumer<Cells> rows) {
        if (!session.call(PostgresCopy::worksOn)) {
            return super.export(columns, query, rows);
        }
        return PostgresCopy.stream(session, select(texts(columns), query), new Cells(columns.size()), rows);
    }

    @Override
    public void end() {
        super.end();
        try {
            setAutoCommit(true);
        } catch (SqlFailure e) {
            // Only a lost connection fails here, and the failure that lost it is being reported.
        }
    }

    private void setAutoCommit(boolean on) {
        session.call(connection -> {
            connection.setAutoCommit(on);
            return on;
        });
    }

    @Override
    public void bindText(PreparedStatement statement, int index, @Nullable String text) throws SQLException {
        // As varchar it would suit no other type, and an explicit cast would cut long text short without a word.
        statement.setObject(index, text, Types.OTHER);
    }
}
