package dev.keepone.jdbc.engine;

import static dev.keepone.core.sql.RuleTerms.BARE;
import static java.util.stream.Collectors.joining;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.ColumnType;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.Relation;
import dev.keepone.core.sql.RuleTerms;
import dev.keepone.core.sql.TableName;
import dev.keepone.jdbc.Cells;
import dev.keepone.jdbc.Settings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** SQLite 3.37 and later. A write transaction locks the whole file. */
final class Sqlite extends Engine {
    private static final int BUSY = 5;
    private static final int LOCKED = 6;
    private static final int CONSTRAINT = 19;

    /** Comments, and quoted names and text: what to blank before looking for keywords. */
    private static final Pattern NOT_KEYWORDS =
            Pattern.compile("--[^\\n]*|/\\*.*?\\*/|\"[^\"]*\"|'[^']*'|`[^`]*`|\\[[^]]*]", Pattern.DOTALL);

    private static final Pattern EVENT = Pattern.compile("\\b(INSERT|UPDATE|DELETE)\\b", Pattern.CASE_INSENSITIVE);

    Sqlite(Session session, Settings settings) {
        super(session, Dialect.SQLITE, settings);
        set(
                "PRAGMA busy_timeout = " + settings.lockWait().toMillis(),
                "PRAGMA busy_timeout = " + session.number("PRAGMA busy_timeout"));
        // Helpers for large sorts, which is how SQLite groups.
        set(
                "PRAGMA threads = " + Runtime.getRuntime().availableProcessors(),
                "PRAGMA threads = " + session.number("PRAGMA threads"));
    }

    @Override
    public Optional<Table> find(TableName typed) {
        List<List<String>> found = session.rows(
                "SELECT schema, name, type, wr FROM pragma_table_list"
                        + " WHERE schema = ? COLLATE NOCASE AND name = ? COLLATE NOCASE",
                schemaOf(typed, () -> "main"),
                typed.table());
        if (found.isEmpty()) {
            return Optional.empty();
        }
        String schema = found.get(0).get(0);
        String name = found.get(0).get(1);
        Table.Kind kind = found.get(0).get(3).equals("1") ? Table.Kind.WITHOUT_ROWID : Table.Kind.PLAIN;
        kind = found.get(0).get(2).equals("table") ? kind : Table.Kind.VIEW;
        boolean mayCollate = kind == Table.Kind.VIEW
                || session.texts("SELECT sql FROM " + catalog(schema) + " WHERE name = ?", name).stream()
                        .anyMatch(sql -> sql.toUpperCase(Locale.ROOT).contains("COLLATE"));
        List<List<String>> columns = session.rows(
                "SELECT name, type, \"notnull\", hidden, pk FROM pragma_table_xinfo(?, ?) WHERE hidden <> 1",
                name,
                schema);
        List<List<String>> indexed = session.rows("""
                SELECT list.name, list."unique", CASE WHEN NOT list.partial THEN part.name END, list.origin
                FROM pragma_index_list(?, ?) AS list, pragma_index_info(list.name, ?) AS part
                ORDER BY list.name, part.seqno""", name, schema, schema);
        List<List<String>> key = columns.stream()
                .filter(row -> !row.get(4).equals("0"))
                .sorted(Comparator.comparing(row -> Integer.valueOf(row.get(4))))
                .toList();
        // A primary key with no index of its own is the rowid. Any other can hold nulls, unless it says otherwise.
        boolean isRowId = !key.isEmpty() && !cells(indexed, 3).contains("pk");
        List<Table.Field> fields = new ArrayList<>();
        for (List<String> row : columns) {
            boolean required = row.get(2).equals("1") || (isRowId && key.contains(row));
            ColumnType type = new ColumnType(kindOf(row.get(1), mayCollate), row.get(1), false);
            fields.add(new Table.Field(
                    new Column(row.get(0), type, !required),
                    row.get(3).equals("0") ? Table.Role.PLAIN : Table.Role.GENERATED));
        }
        List<Table.Index> indexes = new ArrayList<>(indexes(indexed));
        if (isRowId) {
            indexes.add(new Table.Index("rowid", true, cells(key, 0)));
        }
        List<String> primaryKey = isRowId || !cells(key, 2).contains("0") ? cells(key, 0) : List.of();
        return Optional.of(new Table(TableName.exact(List.of(schema, name)), kind, fields, primaryKey, indexes));
    }

    /** Any column can hold text, whatever its type, and compares it by the column's collation. */
    private static ColumnType.Kind kindOf(String declared, boolean mayCollate) {
        String type = declared.toUpperCase(Locale.ROOT);
        if (!type.contains("INT") && type.matches("(?s).*(CHAR|CLOB|TEXT).*")) {
            return ColumnType.Kind.TEXT;
        }
        ColumnType.Kind kind = ColumnType.parse(declared).kind();
        boolean typed = EnumSet.of(
                        ColumnType.Kind.INTEGER, ColumnType.Kind.DECIMAL, ColumnType.Kind.FLOAT, ColumnType.Kind.BINARY)
                .contains(kind);
        return typed && !mayCollate ? kind : ColumnType.Kind.UNKNOWN;
    }

    private String catalog(String schema) {
        return dialect.exactName(schema) + ".sqlite_schema";
    }

    @Override
    public TableName nameOfNew(TableName typed) {
        return TableName.exact(List.of(schemaOf(typed, () -> "main"), typed.table()));
    }

    @Override
    public List<TableName> tablesNamed(String table) {
        return session.rows("SELECT schema, name FROM pragma_table_list WHERE name = ?", table).stream()
                .map(TableName::exact)
                .toList();
    }

    @Override
    public List<String> triggers(Table table, Event event) {
        List<String> names = new ArrayList<>();
        for (String schema : new LinkedHashSet<>(List.of(table.place().get(0), "temp"))) {
            for (List<String> trigger : session.rows(
                    "SELECT name, sql FROM " + catalog(schema)
                            + " WHERE type = 'trigger' AND tbl_name = ? COLLATE NOCASE ORDER BY 1",
                    table.name().table())) {
                Matcher first =
                        EVENT.matcher(NOT_KEYWORDS.matcher(trigger.get(1)).replaceAll(" "));
                if (!first.find() || first.group().equalsIgnoreCase(event.name())) {
                    names.add(trigger.get(0));
                }
            }
        }
        return asTriggers(names);
    }

    @Override
    public List<Reference> references(Table table) {
        String schema = table.place().get(0);
        // A key that names no parent columns means the primary key.
        return Reference.fromRows(session.rows("""
                SELECT link.id, child.schema, child.name, link."from",
                       coalesce(link."to", (SELECT name FROM pragma_table_info(link."table", child.schema)
                                            WHERE pk = link.seq + 1)), link.on_delete
                FROM pragma_table_list AS child, pragma_foreign_key_list(child.name, child.schema) AS link
                WHERE child.schema = ? AND child.type = 'table' AND link."table" = ? COLLATE NOCASE
                ORDER BY 3, 1, link.seq""", schema, table.name().table()));
    }

    @Override
    public void requireChangeable(Table table, Set<Event> events) {
        String mode = session.texts("PRAGMA " + dialect.exactName(table.place().get(0)) + ".journal_mode")
                .get(0);
        if (mode.equals("off")) {
            throw new KeeponeException("This connection has journal_mode=OFF, so a failed change to " + table.label()
                    + " cannot roll back. Connect without it.");
        }
    }

    @Override
    public List<String> requireOrderable(List<Relation> relations, List<String> columns) {
        return new SqliteSpellings(session, relations).requireOrderable(columns);
    }

    @Override
    public List<String> rowIdentity(Table table) {
        return rowId(table)
                .map(List::of)
                .orElseGet(() ->
                        table.primaryKey().stream().map(dialect::exactName).toList());
    }

    @Override
    public boolean canSkipListed(Table table) {
        return rowId(table).isPresent();
    }

    @Override
    public String unlisted(Table table, String list) {
        return sql(table) + " AS tgt WHERE tgt." + rowId(table).orElseThrow() + " NOT IN (SELECT id_1 FROM " + list
                + ")";
    }

    /** SQLite always indexes the list of an IN, but may scan one in an EXISTS for each row. */
    @Override
    public String hasKeyIn(RuleTerms terms, List<String> key, String list, List<String> listed) {
        String isListed =
                "(" + String.join(", ", key) + ") IN (SELECT " + String.join(", ", listed) + " FROM " + list + ")";
        return UniqueIndex.matchesNulls(terms)
                ? key.stream()
                        .map(term -> " WHEN (" + term + ") IS NULL THEN 1")
                        .collect(joining("", "CASE", " WHEN " + isListed + " THEN 1 END"))
                : isListed;
    }

    @Override
    public boolean storesWhileReading() {
        return session.number("PRAGMA query_only") == 0;
    }

    @Override
    public Optional<String> settableRowId(Table table) {
        boolean aliased =
                table.indexes().stream().anyMatch(index -> index.name().equals("rowid"));
        return aliased ? Optional.empty() : rowId(table);
    }

    private static Optional<String> rowId(Table table) {
        return Stream.of("_rowid_", "rowid", "oid")
                .filter(name -> table.kind() == Table.Kind.PLAIN
                        && table.names().stream().noneMatch(name::equalsIgnoreCase))
                .findFirst();
    }

    @Override
    public List<String> beginWriting() {
        return List.of("BEGIN IMMEDIATE");
    }

    @Override
    public List<String> beginRehearsal() {
        return List.of("BEGIN");
    }

    @Override
    public boolean isContention(SqlFailure failure) {
        return code(failure) == BUSY || code(failure) == LOCKED;
    }

    @Override
    public boolean isViolation(SqlFailure failure) {
        return code(failure) == CONSTRAINT;
    }

    private static int code(SqlFailure failure) {
        return failure.error().getErrorCode() & 0xFF;
    }

    @Override
    public List<String> createTemporary(String name, String query, List<String> indexed) {
        List<String> statements = new ArrayList<>(super.createTemporary(name, query, indexed));
        if (!indexed.isEmpty()) {
            statements.add("CREATE INDEX " + name + "_index ON " + name.substring(name.indexOf('.') + 1) + " ("
                    + String.join(", ", indexed) + ")");
        }
        // Without this the planner takes it for a large table, and may scan the one that it is joined to.
        statements.add("ANALYZE " + name);
        return statements;
    }

    @Override
    public String createEmpty(TableName name, String query, List<Column> columns) {
        // CREATE TABLE AS would turn TIMESTAMP into NUM. Outside a strict table, ANY would turn text into numbers.
        return columns.stream()
                .map(column ->
                        column("", column.name()) + declaration(column.type().declared()))
                .collect(joining(", ", "CREATE TABLE " + name.sql(dialect) + " (", ")"));
    }

    private String declaration(String type) {
        if (type.isEmpty() || type.equalsIgnoreCase("ANY")) {
            return "";
        }
        return " " + (type.matches("\\w+(\\([\\d, ]+\\))?") ? type : dialect.quoted(type));
    }

    @Override
    public String insertInto(String table, List<String> columns) {
        // A table may be declared to replace or ignore on conflict, which would lose a row without a word.
        return "INSERT OR ABORT INTO " + table + " (" + list("", columns) + ")";
    }

    @Override
    String updateKeyword() {
        return "UPDATE OR ABORT";
    }

    @Override
    public String delete(Table table, String source, String condition) {
        List<String> identity = rowIdentity(table);
        if (identity.isEmpty()) {
            return "DELETE FROM " + sql(table) + " AS tgt WHERE EXISTS (SELECT 1 FROM " + source + " AS src WHERE "
                    + condition + ")";
        }
        return "DELETE FROM " + sql(table) + " WHERE (" + String.join(", ", identity) + ") IN (SELECT tgt."
                + String.join(", tgt.", identity) + " FROM " + sql(table) + " AS tgt JOIN " + source + " AS src ON "
                + condition + ")";
    }

    @Override
    public UniqueIndex uniqueIndex(Table table, RuleTerms terms, String name) {
        boolean matchesNulls = UniqueIndex.matchesNulls(terms);
        List<String> key = new ArrayList<>();
        for (String term : terms.partition(BARE)) {
            key.addAll(matchesNulls ? List.of("(" + term + ") IS NULL", "IFNULL(" + term + ", 0)") : List.of(term));
        }
        String create = UniqueIndex.statement(
                table.sibling(name).sql(dialect), dialect.exactName(table.name().table()), key);
        return new UniqueIndex(create + (matchesNulls ? UniqueIndex.withoutKeyless(terms) : ""), List.of(), false);
    }

    @Override
    public boolean holdsBytes(Column column) {
        return ColumnType.parse(column.type().declared()).kind() == ColumnType.Kind.BINARY;
    }

    @Override
    public String asText(Column column, String value) {
        return "CASE typeof(" + value + ") WHEN 'blob' THEN '\\x' || lower(hex(" + value + ")) ELSE CAST(" + value
                + " AS TEXT) END";
    }

    @Override
    public long export(List<Column> columns, String query, Consumer<Cells> rows) {
        // Text that is read as bytes comes in the database's own encoding.
        if (!session.texts("PRAGMA encoding").contains("UTF-8")) {
            return super.export(columns, query, rows);
        }
        List<String> texts = texts(columns).stream().map(PackedRows::escaped).toList();
        return PackedRows.stream(session, texts, parts -> String.join(" || ", parts), query, rows);
    }
}
