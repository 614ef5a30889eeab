package dev.keepone.jdbc.engine;

import static dev.keepone.core.Wording.quote;
import static java.util.stream.Collectors.joining;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.ColumnType;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.Relation;
import dev.keepone.core.sql.RuleTerms;
import dev.keepone.core.sql.Schema;
import dev.keepone.core.sql.TableName;
import dev.keepone.jdbc.Cells;
import dev.keepone.jdbc.Settings;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One connection to one kind of database. The defaults are those of an engine whose DDL rolls back. */
public abstract sealed class Engine implements AutoCloseable permits Postgres, MySql, Sqlite, DuckDb {
    static final int FETCH_SIZE = 2000;

    final Session session;
    final Dialect dialect;
    final Settings settings;

    private final Deque<String> onClose = new ArrayDeque<>();
    private final List<String> temporaries = new ArrayList<>();

    Engine(Session session, Dialect dialect, Settings settings) {
        this.session = session;
        this.dialect = dialect;
        this.settings = settings;
    }

    public static Engine of(Session session, Settings settings) {
        String product = session.call(connection -> connection.getMetaData().getDatabaseProductName());
        return switch (product) {
            case "PostgreSQL" -> new Postgres(session, settings);
            case "MySQL", "MariaDB" -> MySql.open(session, settings);
            case "SQLite" -> new Sqlite(session, settings);
            case "DuckDB" -> new DuckDb(session, settings);
            default ->
                throw new KeeponeException("keepone works on PostgreSQL, MariaDB, MySQL, SQLite and DuckDB, not on "
                        + quote(product) + ". For other engines, keepone sql prints a script.");
        };
    }

    public Session session() {
        return session;
    }

    public Dialect dialect() {
        return dialect;
    }

    // The catalog

    public abstract Optional<Table> find(TableName name);

    public Table describe(TableName name) {
        return find(name)
                .orElseThrow(() -> new KeeponeException("There is no table " + quote(name.toString())
                        + " that this user can see. Check the database in the URL, and write schema.table if it is in"
                        + " another schema."));
    }

    /** The full, exact name that a new table would get. */
    public abstract TableName nameOfNew(TableName typed);

    /** Every table of this name that the user can read, in any schema. */
    public abstract List<TableName> tablesNamed(String table);

    /** What would run on the event, such as {@code the trigger "audit"}. */
    public abstract List<String> triggers(Table table, Event event);

    public abstract List<Reference> references(Table table);

    /** Throws if some of the table's rows are hidden from this user. */
    public void requireAllRows(Table table) {}

    /** Whether a primary key proves that no two of the rows read from the table are exact copies. */
    public boolean hasDistinctRows(Table table) {
        return !table.primaryKey().isEmpty();
    }

    /** Throws unless a change to the table is sure to roll back, and to be undone exactly. */
    public void requireChangeable(Table table, Set<Event> events) {}

    /** Throws if this user is known to lack a right that saving the table's rows, or recording a run, needs. */
    public void requireMayRecord(Table table, TableName ledger) {}

    /** Throws if the table's rows cannot all be deleted and inserted again without a trace. */
    public void requireRefillable(Table table) {}

    /**
     * Throws if the order columns hold values that the engine would put in the wrong order. Returns those of them whose
     * text, if they hold any, has yet to be judged.
     */
    public List<String> requireOrderable(List<Relation> relations, List<String> columns) {
        return columns;
    }

    /** What the user should know before rows are deleted, a sentence each. */
    public List<String> notes(Table table) {
        return List.of();
    }

    /** The columns that pick out one row for the length of a transaction. Empty if there are none. */
    public abstract List<String> rowIdentity(Table table);

    /** Whether a reader can list rows by their {@link #rowIdentity}, and leave those out at a cost that is linear. */
    public abstract boolean canSkipListed(Table table);

    /** A row id that users can see and that an INSERT can set. */
    public Optional<String> settableRowId(Table table) {
        return Optional.empty();
    }

    // Transactions

    /** Makes the table's instants compare and copy as instants, even in the hour that a clock change repeats. */
    public void useUniversalTime(Table table) {}

    /** Starts a transaction whose queries all see the same rows of the table. */
    public List<String> beginReading(Table table) {
        return List.of("BEGIN");
    }

    /** Starts a transaction that sees what was committed before its lock. */
    public List<String> beginWriting() {
        return List.of("BEGIN");
    }

    /** Starts a transaction that writes only to temporary tables. */
    public List<String> beginRehearsal() {
        return beginWriting();
    }

    /** Keeps other writers off the table until the transaction ends. */
    public List<String> lockOutWriters(Table table) {
        return List.of();
    }

    /** Keeps other writers at least off the keys that a FROM clause finds by an index. */
    public List<String> lockKeys(Table table, String from) {
        return lockOutWriters(table);
    }

    /** Starts a transaction that creates a table from one which holds still. */
    public List<String> beginCopying(Table source) {
        return beginWriting();
    }

    /** Whether work tables can be made after {@link #beginReading}. */
    public boolean storesWhileReading() {
        return true;
    }

    /** Whether work tables can be made after {@link #beginCopying}, with no privilege that the copy does not need. */
    public boolean storesWhileCopying() {
        return true;
    }

    /** Rolls back anything that was not committed, and drops the temporary tables. */
    public void end() {
        session.attempt("ROLLBACK");
        temporaries.forEach(name -> dropTemporary(name).ifPresent(session::attempt));
        temporaries.clear();
    }

    public boolean ddlRollsBack() {
        return true;
    }

    /** Whether an index that is created or dropped takes effect within the transaction, on that transaction's rows. */
    public boolean indexesInTransaction() {
        return ddlRollsBack();
    }

    /** Whether the failure came of waiting for, or colliding with, another session. */
    public abstract boolean isContention(SqlFailure failure);

    public boolean isViolation(SqlFailure failure) {
        return failure.state().startsWith("23");
    }

    // Statements

    public String sql(Table table) {
        return table.name().sql(dialect);
    }

    /** Column names, each after the alias unless that is empty. */
    public String list(String alias, List<String> columns) {
        return columns.stream().map(column -> column(alias, column)).collect(joining(", "));
    }

    public String column(String alias, String name) {
        return (alias.isEmpty() ? "" : alias + ".") + dialect.exactName(name);
    }

    /** The table as the generator takes it. No collation is trusted, and bytes also sort fastest. */
    public Relation relation(Table table) {
        List<Column> columns = table.columns().stream()
                .map(column -> new Column(column.name(), compared(column.type()), column.nullable()))
                .toList();
        return Relation.table(dialect, table.name())
                .withSchema(new Schema(columns, table.primaryKey()))
                .withExactNames();
    }

    ColumnType compared(ColumnType type) {
        return type.perhapsCollated();
    }

    /** A name for a temporary table, which {@link #end} drops. */
    public String temporary(Table near, String name) {
        String sql = temporaryName(near, name);
        temporaries.add(sql);
        return sql;
    }

    String temporaryName(Table near, String name) {
        return "temp." + name;
    }

    /** Stores a query's rows. The indexed terms, if any, are what the table will be probed by. */
    public List<String> createTemporary(String name, String query, List<String> indexed) {
        return List.of("CREATE TEMPORARY TABLE " + name + " AS\n" + query);
    }

    /** Stores a query's rows, to be looked up one at a time by a column of numbers. */
    public List<String> createLookup(String name, String query, String column) {
        return createTemporary(name, query, List.of(column));
    }

    Optional<String> dropTemporary(String name) {
        return Optional.of("DROP TABLE IF EXISTS " + name);
    }

    /** A name for a table that lasts no longer than the transaction. Takes one in a schema that the user can write to. */
    public String workTable(Table source, TableName name) {
        return temporary(source, name.table());
    }

    public List<String> createWorkTable(String name, String query) {
        return createTemporary(name, query, List.of());
    }

    /** Lets the planner look rows up one at a time again, where that was ruled out for the joins to work tables. */
    public List<String> allowingLookups() {
        return List.of();
    }

    /** What has to be done with a work table before the commit. */
    public List<String> dropWorkTable(String name) {
        return List.of();
    }

    /** Creates a table of the query's rows, if that gives the columns of {@link #createEmpty} and can roll back. */
    public Optional<String> createFilled(TableName name, String query) {
        return Optional.empty();
    }

    /** Creates an empty table that holds the query's columns without changing a value. */
    public String createEmpty(TableName name, String query, List<Column> columns) {
        return createAs(name, select(List.of("*"), query) + " LIMIT 0");
    }

    final String createAs(TableName name, String query) {
        return "CREATE TABLE " + name.sql(dialect) + tableOptions() + " AS " + query;
    }

    /** What follows a new table's definition. */
    public String tableOptions() {
        return "";
    }

    /** Closes a table that this user has just created to everyone else. */
    public List<String> restrict(TableName created, Table original) {
        return List.of();
    }

    /** Gives a table that this user has just created to the original's owner, if that is allowed and safe. */
    public List<String> handOver(TableName created, Table original) {
        return List.of();
    }

    /** The start of an INSERT that stores the values as given, and fails on any conflict. */
    public String insertInto(String table, List<String> columns) {
        return "INSERT INTO " + table + " (" + list("", columns) + ")";
    }

    /** Sets the columns of each row, called {@code tgt}, from the source's row, called {@code src}, that it matches. */
    public String update(Table table, List<String> columns, String source, String condition) {
        return updateKeyword() + " " + sql(table) + " AS tgt SET " + assignments("", columns) + "\nFROM " + source
                + " AS src\nWHERE " + condition;
    }

    String updateKeyword() {
        return "UPDATE";
    }

    final String assignments(String alias, List<String> columns) {
        return columns.stream()
                .map(name -> column(alias, name) + " = " + column("src", name))
                .collect(joining(", "));
    }

    /** Deletes each row, called {@code tgt}, that matches a row of the source, called {@code src}. */
    public String delete(Table table, String source, String condition) {
        return "DELETE FROM " + sql(table) + " AS tgt USING " + source + " AS src\nWHERE " + condition;
    }

    /** The condition that {@code tgt} is the row that {@code src} lists, in columns {@code id_1}, {@code id_2}... */
    public String isListed(Table table) {
        List<String> identity = rowIdentity(table);
        return IntStream.range(0, identity.size())
                .mapToObj(index -> "tgt." + identity.get(index) + " = src.id_" + (index + 1))
                .collect(joining(" AND "));
    }

    /** Deletes the rows that a list names. */
    public String deleteListed(Table table, String list) {
        return delete(table, list, isListed(table));
    }

    /** One statement that deletes the listed rows and saves them, if the engine has one. */
    public Optional<String> moveListed(Table table, String list, String saved) {
        return Optional.empty();
    }

    /** What follows FROM to give the rows, called {@code tgt}, that a list does not name. */
    public String unlisted(Table table, String list) {
        return sql(table) + " AS tgt\nWHERE NOT EXISTS (SELECT 1 FROM " + list + " AS src WHERE " + isListed(table)
                + ")";
    }

    /** Whether skipping a list of losers beats ranking whole rows even if the list cannot be stored. */
    public boolean sortsWideRowsSlowly() {
        return false;
    }

    /** The start of a query that groups by the key, of which there may be nearly as many as rows. */
    public String selectByKey(RuleTerms terms) {
        return "SELECT";
    }

    /** Whether ranking only the rows of the repeated keys, once those are known, is faster than ranking all. */
    public boolean ranksRepeatsOnly(Table table) {
        // A view would be evaluated once more.
        return table.kind() != Table.Kind.VIEW;
    }

    /**
     * A condition that holds for every row whose key is in a list, and for any other key's rows all alike.
     *
     * @param key the row's terms
     * @param listed the list's columns for them
     */
    public String hasKeyIn(RuleTerms terms, List<String> key, String list, List<String> listed) {
        return "EXISTS (SELECT 1 FROM " + list + " AS listed WHERE " + hasListedKey(terms, key, listed) + ")";
    }

    /** The condition that a row's terms are in these columns of the row called {@code listed}. */
    public String hasListedKey(RuleTerms terms, List<String> key, List<String> listed) {
        // To an equals sign, a null inside a nested value may be unknown.
        boolean nullSafe = UniqueIndex.matchesNulls(terms)
                || terms.keyColumns().stream().anyMatch(column -> column.type().kind() == ColumnType.Kind.NESTED);
        List<String> conditions = new ArrayList<>();
        for (int index = 0; index < key.size(); index++) {
            String own = "(" + key.get(index) + ")";
            String other = "listed." + listed.get(index);
            conditions.add(nullSafe ? dialect.nullSafeEquals(own, other) : own + " = " + other);
        }
        return String.join(" AND ", conditions);
    }

    /** The steps that put a new table in this one's place, if the engine can do so while writers are locked out. */
    public Optional<Swap> swap(Table table, TableName fresh, TableName old) {
        return Optional.empty();
    }

    /** A number that is equal for equal keys, if the engine needs an index on one in order to join by expressions. */
    public Optional<String> keyDigest(RuleTerms terms, String alias) {
        return Optional.empty();
    }

    /** The unique index that holds a table to the rule's key. Throws if there can be none. */
    public abstract UniqueIndex uniqueIndex(Table table, RuleTerms terms, String name);

    public String dropIndex(Table table, String name) {
        return "DROP INDEX " + table.sibling(name).sql(dialect);
    }

    // Values as text

    /** Whether a column's values are written and read as {@code \x} and hexadecimal digits. */
    public boolean holdsBytes(Column column) {
        return column.type().kind() == ColumnType.Kind.BINARY;
    }

    /** A value as text that reads back as the same value. Bytes are {@code \x} and hexadecimal digits. */
    public abstract String asText(Column column, String value);

    /** Hands over a query's rows without holding them all. Returns their number. */
    public long stream(String query, Consumer<@Nullable String[]> rows) {
        return session.stream(query, FETCH_SIZE, rows);
    }

    /** Hands over each row of a query, whose columns these are, as {@link #asText} spells it. Returns their number. */
    public long export(List<Column> columns, String query, Consumer<Cells> rows) {
        return stream(select(texts(columns), query), texts -> rows.accept(Cells.of(texts)));
    }

    /** The terms for {@link #select} that give the columns as text. */
    final List<String> texts(List<Column> columns) {
        return columns.stream().map(this::text).toList();
    }

    final String text(Column column) {
        return asText(column, column("result", column.name()));
    }

    static String select(List<String> terms, String query) {
        return "SELECT " + String.join(", ", terms) + " FROM (" + query + ") AS result";
    }

    /** Binds text for the database to read as the type of the column that it goes to. */
    public void bindText(PreparedStatement statement, int index, @Nullable String text) throws SQLException {
        statement.setString(index, text);
    }

    // For subclasses

    /** Changes a setting of the session until the engine is closed. */
    final void set(String statement, String restoring) {
        session.run(statement);
        onClose.push(restoring);
    }

    @Override
    public void close() {
        onClose.forEach(session::attempt);
        onClose.clear();
    }

    /** A typed name's schema, or the usual one. */
    static String schemaOf(TableName name, Supplier<String> usual) {
        if (name.parts().size() > 2) {
            throw new KeeponeException("Write " + quote(name.toString()) + " as table or schema.table.");
        }
        return name.parts().size() == 2 ? name.parts().get(0).name() : usual.get();
    }

    /** Takes a catalog's rows of index, 1 if it is unique, and column. An empty column marks an index as not plain. */
    static List<Table.Index> indexes(List<List<String>> rows) {
        return groups(rows, 1).stream()
                .map(group -> new Table.Index(
                        group.get(0).get(0),
                        group.get(0).get(1).equals("1"),
                        cells(group, 2).contains("") ? List.of() : cells(group, 2)))
                .toList();
    }

    /** Gathers the rows whose first cells are equal. */
    static List<List<List<String>>> groups(List<List<String>> rows, int width) {
        Map<List<String>, List<List<String>>> groups = new LinkedHashMap<>();
        for (List<String> row : rows) {
            groups.computeIfAbsent(row.subList(0, width), _ -> new ArrayList<>())
                    .add(row);
        }
        return List.copyOf(groups.values());
    }

    static List<String> cells(List<List<String>> rows, int column) {
        return rows.stream().map(row -> row.get(column)).toList();
    }

    static List<String> asTriggers(List<String> names) {
        return names.stream().map(name -> "the trigger " + quote(name)).toList();
    }
}
