package dev.keepone.jdbc.engine;

import static dev.keepone.core.Wording.printable;
import static dev.keepone.core.Wording.quote;
import static dev.keepone.core.sql.RuleTerms.BARE;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.ColumnType;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.RuleTerms;
import dev.keepone.core.sql.Schema;
import dev.keepone.core.sql.TableName;
import dev.keepone.jdbc.Cells;
import dev.keepone.jdbc.Settings;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** DuckDB. Its lock on the file keeps other processes out; within this one, a conflicting write fails the run. */
final class DuckDb extends Engine {
    private static final String IS_TABLE = " WHERE database_name = ? AND schema_name = ? AND table_name = ?";
    private static final Pattern ONLY_FRACTION = Pattern.compile("DECIMAL\\((\\d+),\\1\\)");
    private static final Set<ColumnType.Kind> WITHOUT_BACKSLASH = EnumSet.of(
            ColumnType.Kind.INTEGER,
            ColumnType.Kind.DECIMAL,
            ColumnType.Kind.FLOAT,
            ColumnType.Kind.BOOLEAN,
            ColumnType.Kind.DATE,
            ColumnType.Kind.TIME,
            ColumnType.Kind.TIMESTAMP);

    /** What the setting was, once it may have been changed. */
    DuckDb(Session session, Settings settings) {
        super(session, Dialect.DUCKDB, settings);
    }

    @Override
    public Optional<Table> find(TableName typed) {
        List<List<String>> found = session.rows("""
                SELECT table_catalog, table_schema, table_name, table_type FROM information_schema.tables
                WHERE lower(table_catalog) = lower(?) AND lower(table_schema) = lower(?)
                  AND lower(table_name) = lower(?)""", parts(nameOfNew(typed)));
        if (found.isEmpty()) {
            return Optional.empty();
        }
        TableName name = TableName.exact(found.get(0).subList(0, 3));
        List<Table.Field> fields = new ArrayList<>();
        for (List<String> row : session.rows(
                "SELECT column_name, data_type, is_nullable, is_generated FROM duckdb_columns()" + IS_TABLE
                        + " ORDER BY column_index",
                parts(name))) {
            fields.add(new Table.Field(
                    new Column(row.get(0), typeOf(row.get(1)), row.get(2).equals("true")),
                    row.get(3).equals("true") ? Table.Role.GENERATED : Table.Role.PLAIN));
        }
        List<List<String>> indexed = new ArrayList<>(session.rows(
                "SELECT constraint_name, 1, unnest(constraint_column_names), constraint_type FROM duckdb_constraints()"
                        + IS_TABLE + " AND constraint_type IN ('PRIMARY KEY', 'UNIQUE')",
                parts(name)));
        List<String> primaryKey = indexed.stream()
                .filter(row -> row.get(3).equals("PRIMARY KEY"))
                .map(row -> row.get(2))
                .toList();
        // The catalog gives an index's terms only as SQL, in which a plain column is its bare name.
        for (List<String> index : session.rows(
                "SELECT index_name, is_unique::INT, trim(expressions::VARCHAR, '[]') FROM duckdb_indexes()" + IS_TABLE,
                parts(name))) {
            for (String term : index.get(2).split(", ", -1)) {
                boolean plain = fields.stream().anyMatch(field -> field.name().equals(term));
                indexed.add(List.of(index.get(0), index.get(1), plain ? term : ""));
            }
        }
        Table.Kind kind = found.get(0).get(3).equals("BASE TABLE") ? Table.Kind.PLAIN : Table.Kind.VIEW;
        return Optional.of(new Table(name, kind, fields, primaryKey, indexes(indexed)));
    }

    private static ColumnType typeOf(String declared) {
        ColumnType.Kind kind = ColumnType.parse(declared).kind();
        if (declared.endsWith("]")) {
            kind = ColumnType.Kind.NESTED;
        }
        return new ColumnType(kind == ColumnType.Kind.UNKNOWN ? ColumnType.Kind.SCALAR : kind, declared, false);
    }

    private static Object[] parts(TableName name) {
        return name.parts().stream().map(TableName.Part::name).toArray();
    }

    @Override
    public TableName nameOfNew(TableName typed) {
        if (typed.parts().size() == 3) {
            return TableName.exact(
                    typed.parts().stream().map(TableName.Part::name).toList());
        }
        List<String> current =
                session.rows("SELECT current_database(), current_schema()").get(0);
        return TableName.exact(List.of(current.get(0), schemaOf(typed, () -> current.get(1)), typed.table()));
    }

    @Override
    public List<TableName> tablesNamed(String table) {
        return session
                .rows("SELECT database_name, schema_name, table_name FROM duckdb_tables() WHERE table_name = ?", table)
                .stream()
                .map(TableName::exact)
                .toList();
    }

    @Override
    public List<String> triggers(Table table, Event event) {
        return asTriggers(session.texts(
                "SELECT trigger_name FROM duckdb_triggers()" + IS_TABLE + " AND event_manipulation = '" + event + "'",
                parts(table.name())));
    }

    @Override
    public List<Reference> references(Table table) {
        return Reference.fromRows(session.rows("""
                        SELECT constraint_index, schema_name, table_name, unnest(constraint_column_names),
                               unnest(referenced_column_names), 'RESTRICT'
                        FROM duckdb_constraints() WHERE constraint_type = 'FOREIGN KEY'
                          AND database_name = ? AND schema_name = ? AND lower(referenced_table) = lower(?)""", parts(table.name()))).stream()
                .map(key -> new Reference(
                        table.sibling(key.child().table()), key.childColumns(), key.parentColumns(), key.onDelete()))
                .toList();
    }

    @Override
    public List<String> rowIdentity(Table table) {
        return hasRowId(table)
                ? dialect.rowId()
                : table.primaryKey().stream().map(dialect::exactName).toList();
    }

    private static boolean hasRowId(Table table) {
        return table.names().stream().noneMatch("rowid"::equalsIgnoreCase);
    }

    @Override
    public boolean canSkipListed(Table table) {
        // An attached database may be another engine's.
        return table.kind() == Table.Kind.PLAIN
                && hasRowId(table)
                && session.texts(
                                "SELECT type FROM duckdb_databases() WHERE database_name = ?",
                                table.place().get(0))
                        .contains("duckdb");
    }

    @Override
    public boolean indexesInTransaction() {
        // A new index also takes in the rows that the transaction has deleted.
        return false;
    }

    @Override
    public boolean isContention(SqlFailure failure) {
        return failure.reason().matches("(?i).*TransactionContext Error.*conflict.*");
    }

    @Override
    public boolean isViolation(SqlFailure failure) {
        return failure.reason().matches("(?i).*constraint (error|violat).*");
    }

    @Override
    public Optional<String> createFilled(TableName name, String query) {
        return Optional.of(createAs(name, query));
    }

    @Override
    public UniqueIndex uniqueIndex(Table table, RuleTerms terms, String name) {
        RuleTerms plain = new RuleTerms(terms.rule(), terms.relation().withSchema(Schema.of(table.columns())));
        for (Column column : plain.keyColumns()) {
            if (column.type().kind() == ColumnType.Kind.NESTED) {
                throw new KeeponeException("DuckDB cannot index " + quote(column.name()) + ", whose type is "
                        + printable(column.type().declared()) + ". Leave out --enforce.");
            }
        }
        List<String> key =
                plain.partition(BARE).stream().map(term -> "(" + term + ")").toList();
        return new UniqueIndex(UniqueIndex.statement(name, sql(table), key), UniqueIndex.noteOnNulls(plain), false);
    }

    @Override
    public String asText(Column column, String value) {
        if (ONLY_FRACTION.matcher(column.type().declared()).matches()) {
            // DuckDB writes .5, which is no number in JSON.
            return "regexp_replace(CAST(" + value + " AS VARCHAR), '^(-?)[.]', '\\10.')";
        }
        return column.type().kind() == ColumnType.Kind.BINARY
                ? "'\\x' || lower(hex(" + value + "))"
                : "CAST(" + value + " AS VARCHAR)";
    }

    @Override
    public long export(List<Column> columns, String query, Consumer<Cells> rows) {
        List<String> texts = columns.stream()
                .map(column -> WITHOUT_BACKSLASH.contains(column.type().kind())
                        ? text(column)
                        : PackedRows.escaped(text(column)))
                .toList();
        // The driver makes a string of each text, but leaves bytes where they are.
        return PackedRows.stream(
                session, texts, parts -> "encode(concat(" + String.join(", ", parts) + "))", query, rows);
    }
}
