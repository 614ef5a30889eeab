package dev.keepone.jdbc.engine;

import static dev.keepone.core.Wording.quote;
import static java.util.stream.Collectors.joining;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.ColumnType;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.RuleTerms;
import dev.keepone.core.sql.TableName;
import dev.keepone.jdbc.Cells;
import dev.keepone.jdbc.Settings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** MySQL 8 and MariaDB, on InnoDB. Their DDL commits, so side tables are made before the transaction. */
final class MySql extends Engine {
    private static final Set<Integer> CONTENTION = Set.of(1020, 1205, 1213);
    private static final Pattern SIZED = Pattern.compile("(?:var)?(?:char|binary)\\((\\d+)");
    private static final int WIDEST_DERIVED_KEY = 800;
    private static final int WIDEST_SCALAR = 64;

    /** Stores any value that a table can already hold, an id of 0 included, and changes none without an error. */
    private static final String MODE =
            "STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO,NO_ENGINE_SUBSTITUTION,ALLOW_INVALID_DATES";

    private final MySqlCatalog catalog;
    private boolean universalTime;

    private MySql(Session session, Dialect dialect, Settings settings) {
        super(session, dialect, settings);
        catalog = new MySqlCatalog(session, settings);
    }

    static MySql open(Session session, Settings settings) {
        boolean mariadb = session.texts("SELECT VERSION()").getFirst().contains("MariaDB");
        MySql engine = new MySql(session, mariadb ? Dialect.MARIADB : Dialect.MYSQL, settings);
        String seconds = Long.toString(Math.max(1, (settings.lockWait().toMillis() + 999) / 1000));
        Map<String, String> wanted = new LinkedHashMap<>();
        wanted.put("sql_mode", "'" + MODE + "'");
        wanted.put("lock_wait_timeout", seconds);
        wanted.put("innodb_lock_wait_timeout", seconds);
        wanted.put("sql_safe_updates", "0");
        wanted.put("sql_select_limit", "18446744073709551615");
        wanted.put("foreign_key_checks", "1");
        wanted.put("unique_checks", "1");
        wanted.put("default_tmp_storage_engine", "InnoDB");
        // Text that first differs beyond max_sort_length ties in an order. Keys have a digest, and need no such luck.
        wanted.put("max_sort_length", "65536");
        wanted.put("sort_buffer_size", Integer.toString(64 << 20));
        List<String> names = List.copyOf(wanted.keySet());
        engine.set(
                "SET " + each(names, name -> "@keepone_" + name + " = @@SESSION." + name) + ", "
                        + each(names, name -> "SESSION " + name + " = " + wanted.get(name)),
                "SET " + each(names, name -> "SESSION " + name + " = @keepone_" + name));
        return engine;
    }

    private static String each(List<String> names, UnaryOperator<String> form) {
        return names.stream().map(form).collect(joining(", "));
    }

    @Override
    public Optional<Table> find(TableName typed) {
        return catalog.find(typed);
    }

    @Override
    public TableName nameOfNew(TableName typed) {
        return catalog.nameOfNew(typed);
    }

    @Override
    public List<TableName> tablesNamed(String table) {
        return catalog.tablesNamed(table);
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
    public void requireChangeable(Table table, Set<Event> events) {
        if (!isInnoDb(table)) {
            throw new KeeponeException(
                    table.label() + " is stored by " + catalog.fact(table, "engine") + ", so a failed change cannot be"
                            + " relied on to roll back. Convert it with ALTER TABLE ... ENGINE=InnoDB, or use --into.");
        }
    }

    @Override
    public void requireRefillable(Table table) {
        if (catalog.fact(table, "table_type").equals("SYSTEM VERSIONED")) {
            throw new KeeponeException(table.label() + " is system-versioned, and rewriting it would add a false"
                    + " version of every row to its history. Give it a primary key and use --strategy delete.");
        }
    }

    @Override
    public List<String> rowIdentity(Table table) {
        return identifying(table).stream().map(dialect::exactName).toList();
    }

    private static List<String> identifying(Table table) {
        List<String> required = table.columns().stream()
                .filter(column -> !column.nullable())
                .map(Column::name)
                .toList();
        return Stream.concat(
                        Stream.of(table.primaryKey()),
                        table.indexes().stream().filter(Table.Index::unique).map(Table.Index::columns))
                .filter(columns -> !columns.isEmpty() && required.containsAll(columns))
                .findFirst()
                .orElse(List.of());
    }

    /** The server indexes a derived table only by a narrow key, and otherwise scans it for each row. */
    @Override
    public boolean canSkipListed(Table table) {
        List<String> identity = identifying(table);
        return !identity.isEmpty()
                && identity.stream()
                                .mapToInt(name -> mostBytes(table.field(name).column()))
                                .sum()
                        <= WIDEST_DERIVED_KEY
                && isInnoDb(table);
    }

    private static int mostBytes(Column column) {
        Matcher sized = SIZED.matcher(column.type().declared());
        return switch (column.type().kind()) {
            case TEXT, BINARY -> sized.lookingAt() ? 4 * Integer.parseInt(sized.group(1)) : WIDEST_DERIVED_KEY + 1;
            case NESTED, OPAQUE, UNKNOWN -> WIDEST_DERIVED_KEY + 1;
            case INTEGER, DECIMAL, FLOAT, BOOLEAN, DATE, TIME, TIMESTAMP, SCALAR -> WIDEST_SCALAR;
        };
    }

    private boolean isInnoDb(Table table) {
        return catalog.fact(table, "engine").equalsIgnoreCase("InnoDB");
    }

    @Override
    public String unlisted(Table table, String list) {
        return sql(table) + " AS tgt LEFT JOIN " + list + " AS src ON " + isListed(table) + "\nWHERE src.id_1 IS NULL";
    }

    @Override
    public boolean sortsWideRowsSlowly() {
        return true;
    }

    @Override
    public boolean ranksRepeatsOnly(Table table) {
        return false;
    }

    /**
     * Groups by sorting, which is several times faster than a temporary table that has outgrown memory. Not for keys
     * that are long enough to need a digest, of which the sort buffer may hold too few.
     */
    @Override
    public String selectByKey(RuleTerms terms) {
        return terms.partition(RuleTerms.BARE).size() == terms.keyColumns().size() ? "SELECT SQL_BIG_RESULT" : "SELECT";
    }

    /** All text is compared as bytes here, whatever its collation. Text that is known to be short needs no digest. */
    @Override
    ColumnType compared(ColumnType type) {
        return SIZED.matcher(type.declared()).lookingAt() ? type : super.compared(type);
    }

    @Override
    public void useUniversalTime(Table table) {
        if (!universalTime && table.columns().stream().anyMatch(MySql::isInstant)) {
            set(
                    "SET @keepone_time_zone = @@SESSION.time_zone, SESSION time_zone = '+00:00'",
                    "SET SESSION time_zone = @keepone_time_zone");
            universalTime = true;
        }
    }

    private static boolean isInstant(Column column) {
        return column.type().declared().startsWith("timestamp");
    }

    @Override
    public boolean storesWhileReading() {
        return false;
    }

    @Override
    public boolean storesWhileCopying() {
        return false;
    }

    @Override
    public List<String> beginReading(Table table) {
        return begin(" WITH CONSISTENT SNAPSHOT, READ ONLY");
    }

    @Override
    public List<String> beginWriting() {
        return begin("");
    }

    private static List<String> begin(String options) {
        // Only at this level does a scan also lock the gaps between rows, which is what stops inserts.
        return List.of("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ", "START TRANSACTION" + options);
    }

    @Override
    public List<String> lockOutWriters(Table table) {
        // Unlike LOCK TABLES this lets reads go on, needs no further privilege, and cannot commit by accident.
        return lockKeys(table, sql(table) + " USE INDEX ()");
    }

    @Override
    public List<String> lockKeys(Table table, String from) {
        // A plain SELECT reads the snapshot of the transaction's first, so the lock has to open a new one. Until now
        // only temporary tables were written.
        List<String> statements = new ArrayList<>(List.of("COMMIT"));
        statements.addAll(beginWriting());
        statements.add("SELECT COUNT(*) FROM " + from + " FOR UPDATE");
        return statements;
    }

    @Override
    public List<String> beginCopying(Table source) {
        // INSERT ... SELECT reads the latest rows, and the counts a snapshot. With writers out, they are the same.
        List<String> statements = new ArrayList<>(beginWriting());
        statements.add("SELECT COUNT(*) FROM " + sql(source) + (source.kind() == Table.Kind.VIEW ? "" : " USE INDEX ()")
                + " LOCK IN SHARE MODE");
        return statements;
    }

    @Override
    public boolean ddlRollsBack() {
        return false;
    }

    @Override
    public boolean isContention(SqlFailure failure) {
        return CONTENTION.contains(failure.error().getErrorCode());
    }

    @Override
    String temporaryName(Table near, String name) {
        return near.sibling(name).sql(dialect);
    }

    @Override
    public List<String> createTemporary(String name, String query, List<String> indexed) {
        // A separate CREATE INDEX would commit.
        String index = indexed.isEmpty() ? "" : " (INDEX (" + String.join(", ", indexed) + "))";
        return List.of("CREATE TEMPORARY TABLE " + name + index + " AS\n" + query);
    }

    @Override
    Optional<String> dropTemporary(String name) {
        return Optional.of("DROP TEMPORARY TABLE IF EXISTS " + name);
    }

    @Override
    public String tableOptions() {
        return " ENGINE=InnoDB DEFAULT CHARSET=utf8mb4";
    }

    @Override
    public String update(Table table, List<String> columns, String source, String condition) {
        return "UPDATE " + sql(table) + " AS tgt JOIN " + source + " AS src ON " + condition + "\nSET "
                + assignments("tgt", columns);
    }

    @Override
    public String delete(Table table, String source, String condition) {
        return "DELETE tgt FROM " + sql(table) + " AS tgt JOIN " + source + " AS src ON " + condition;
    }

    @Override
    public Optional<String> keyDigest(RuleTerms terms, String alias) {
        // Zero and minus zero are equal but spelled differently.
        String parts = terms.partition(alias).stream()
                .map(term -> ", REPLACE(CAST(" + term + " AS BINARY), '-', '')")
                .collect(joining());
        return Optional.of("CRC32(CONCAT_WS(','" + parts + "))");
    }

    @Override
    public UniqueIndex uniqueIndex(Table table, RuleTerms terms, String name) {
        if (terms.keyColumns().stream().anyMatch(terms::loosens)) {
            throw new KeeponeException("An index here cannot follow --ignore-case or --trim. Leave out --enforce, and"
                    + " put a unique index on a generated column that holds the normalized key.");
        }
        for (Column column : terms.keyColumns()) {
            if (dialect == Dialect.MYSQL && column.type().declared().matches("\\w*(text|blob|json)\\b.*")) {
                throw new KeeponeException(
                        "MySQL cannot index the whole of " + quote(column.name()) + ", whose type is "
                                + column.type().declared() + ". Make it a VARCHAR, or leave out --enforce.");
            }
        }
        List<String> notes = new ArrayList<>(UniqueIndex.noteOnNulls(terms));
        boolean collated =
                terms.keyColumns().stream().anyMatch(column -> column.type().kind() == ColumnType.Kind.TEXT);
        if (collated) {
            notes.add("The index compares text by its collation, so it may also refuse a new key that differs from"
                    + " another only in case, accents or trailing spaces.");
        }
        List<String> key = terms.keyColumns().stream()
                .map(column -> column("", column.name()))
                .toList();
        return new UniqueIndex(UniqueIndex.statement(name, sql(table), key), notes, collated);
    }

    @Override
    public String dropIndex(Table table, String name) {
        // InnoDB discards the index that it made for a foreign key once another serves, and then needs that other one.
        List<String> changes = new ArrayList<>();
        for (List<List<String>> key : catalog.foreignKeysOf(table)) {
            List<String> columns = cells(key, 1);
            List<String> serving = table.indexes().stream()
                    .filter(index -> Collections.indexOfSubList(index.columns(), columns) == 0)
                    .map(Table.Index::name)
                    .toList();
            if (serving.equals(List.of(name))) {
                // It had the constraint's name or, if the server made that up, its first column's.
                String constraint = key.getFirst().getFirst();
                boolean unnamed = constraint.matches(".*_ibfk_\\d+|\\d+")
                        || table.indexes().stream()
                                .anyMatch(index -> index.name().equalsIgnoreCase(constraint));
                changes.add(
                        "ADD INDEX " + (unnamed ? "" : dialect.exactName(constraint)) + "(" + list("", columns) + ")");
            }
        }
        changes.add("DROP INDEX " + dialect.exactName(name));
        return "ALTER TABLE " + sql(table) + " " + String.join(", ", changes);
    }

    @Override
    public boolean holdsBytes(Column column) {
        return super.holdsBytes(column) || column.type().kind() == ColumnType.Kind.OPAQUE;
    }

    @Override
    public String asText(Column column, String value) {
        String declared = column.type().declared();
        String text = "CAST(" + value + " AS CHAR)";
        if (holdsBytes(column)) {
            return "CONCAT(" + dialect.literal("\\x") + ", LOWER(HEX(" + value + ")))";
        }
        if (universalTime && isInstant(column)) {
            return "CAST(COALESCE(CONVERT_TZ(" + value + ", '+00:00', @keepone_time_zone), " + value + ") AS CHAR)";
        }
        if (declared.startsWith("float")) {
            // The server prints six digits, which need not read back as the same value.
            return "IF(CAST(" + text + " AS FLOAT) = " + value + ", " + text + ", CAST(" + value + " + 0e0 AS CHAR))";
        }
        return declared.startsWith("bit") ? "CAST(" + value + " + 0 AS CHAR)" : text;
    }

    @Override
    public long stream(String query, Consumer<@Nullable String[]> rows) {
        // MySQL's own driver streams only at this size.
        return session.stream(query, hasMariaDbDriver() ? FETCH_SIZE : Integer.MIN_VALUE, rows);
    }

    @Override
    public long export(List<Column> columns, String query, Consumer<Cells> rows) {
        if (!hasMariaDbDriver()) {
            return super.export(columns, query, rows);
        }
        // This driver's text always arrives as UTF-8.
        Cells cells = new Cells(columns.size());
        return session.forEach(select(texts(columns), query), FETCH_SIZE, result -> {
            for (int index = 0; index < cells.size(); index++) {
                cells.set(index, result.getBytes(index + 1));
            }
            rows.accept(cells);
        });
    }

    /** A caller's connection may come from another. */
    private boolean hasMariaDbDriver() {
        return session.call(open -> open.getMetaData().getDriverName().contains("MariaDB"));
    }
}
