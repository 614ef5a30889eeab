package dev.keepone.jdbc.engine;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.ColumnType;
import dev.keepone.core.sql.TableName;
import dev.keepone.jdbc.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the catalog of MySQL or MariaDB says of a table. */
final class MySqlCatalog {
    private static final int LONGEST_UNDIGESTED_BYTES = 255;

    private final Session session;
    private final Settings settings;

    MySqlCatalog(Session session, Settings settings) {
        this.session = session;
        this.settings = settings;
    }

    Optional<Table> find(TableName typed) {
        List<List<String>> found = session.rows(
                "SELECT table_schema, table_name, table_type FROM information_schema.tables"
                        + " WHERE table_schema = ? AND table_name = ?",
                Engine.schemaOf(typed, this::currentDatabase),
                typed.table());
        if (found.isEmpty()) {
            return Optional.empty();
        }
        Object[] name = found.get(0).subList(0, 2).toArray();
        List<Table.Field> fields =
                session.rows("""
                        SELECT column_name, data_type, column_type, is_nullable, UPPER(extra), character_octet_length,
                               character_set_name
                        FROM information_schema.columns WHERE table_schema = ? AND table_name = ?
                        ORDER BY ordinal_position""", name).stream().map(MySqlCatalog::field).toList();
        List<Table.Index> indexes = Engine.indexes(session.rows("""
                SELECT index_name, 1 - non_unique, CASE WHEN index_type IN ('BTREE', 'HASH') THEN column_name END
                FROM information_schema.statistics WHERE table_schema = ? AND table_name = ?
                ORDER BY index_name, seq_in_index""", name));
        List<String> names = fields.stream().map(Table.Field::name).toList();
        // A system-versioned table's keys may end in a hidden column.
        List<String> primaryKey = indexes.stream()
                .filter(index -> index.name().equals("PRIMARY"))
                .flatMap(index -> index.columns().stream())
                .filter(names::contains)
                .toList();
        Table.Kind kind = found.get(0).get(2).contains("VIEW") ? Table.Kind.VIEW : Table.Kind.PLAIN;
        return Optional.of(new Table(TableName.exact(found.get(0).subList(0, 2)), kind, fields, primaryKey, indexes));
    }

    private static Table.Field field(List<String> row) {
        ColumnType.Kind kind = switch (row.get(1)) {
            // An enum sorts by its position but compares as text. As text it does both alike.
            case "enum", "set" -> ColumnType.Kind.TEXT;
            case "inet4", "inet6" -> ColumnType.Kind.SCALAR;
            default -> ColumnType.parse(row.get(1)).kind();
        };
        boolean longBytes = kind == ColumnType.Kind.BINARY && Long.parseLong(row.get(5)) > LONGEST_UNDIGESTED_BYTES;
        String declared = row.get(2) + (row.get(6).isEmpty() ? "" : " " + row.get(6));
        ColumnType type = new ColumnType(
                longBytes || kind == ColumnType.Kind.UNKNOWN ? ColumnType.Kind.OPAQUE : kind, declared, false);
        String extra = row.get(4);
        Table.Role role = extra.contains("ON UPDATE") ? Table.Role.STAMPED : Table.Role.PLAIN;
        if (extra.matches(".*((VIRTUAL|STORED) GENERATED|ROW START|ROW END).*")) {
            role = Table.Role.GENERATED;
        }
        return new Table.Field(new Column(row.get(0), type, row.get(3).equals("YES")), role);
    }

    private String currentDatabase() {
        String database = session.texts("SELECT DATABASE()").get(0);
        if (database.isEmpty()) {
            throw new KeeponeException("The URL names no database. Add it after the host, as in //host/sales.");
        }
        return database;
    }

    TableName nameOfNew(TableName typed) {
        return TableName.exact(List.of(Engine.schemaOf(typed, this::currentDatabase), typed.table()));
    }

    List<TableName> tablesNamed(String table) {
        // Only in the database that the URL names, if it names one: the others may be other people's.
        return session.rows("""
                        SELECT table_schema, table_name FROM information_schema.tables WHERE table_name = ?
                        AND (DATABASE() IS NULL OR table_schema = DATABASE())""", table).stream().map(TableName::exact).toList();
    }

    List<String> triggers(Table table, Event event) {
        if (!settings.trustsCatalog() && !new MySqlGrants(session).showTriggers(table)) {
            throw hidden(table, "triggers", "TRIGGER on the table");
        }
        return Engine.asTriggers(
                session.texts("""
                SELECT trigger_name FROM information_schema.triggers
                WHERE event_object_schema = ? AND event_object_table = ? AND event_manipulation = ?
                ORDER BY 1""", table.place().get(0), table.name().table(), event.name()));
    }

    List<Reference> references(Table table) {
        // A foreign key can point only at indexed columns.
        if (table.indexes().isEmpty()) {
            return List.of();
        }
        if (!settings.trustsCatalog() && !new MySqlGrants(session).showEveryTable()) {
            throw hidden(table, "foreign keys in other tables", "SELECT ON *.*");
        }
        List<List<String>> rows = new ArrayList<>();
        for (List<String> row :
                session.rows("""
                SELECT constraint_name, table_schema, table_name, column_name, referenced_column_name
                FROM information_schema.key_column_usage WHERE referenced_table_schema = ? AND referenced_table_name = ?
                ORDER BY 2, 3, 1, ordinal_position""", table.place().get(0), table.name().table())) {
            // MariaDB shows the action to fewer users than it shows the key to, so a join could lose keys.
            List<String> action = session.texts("""
                    SELECT delete_rule FROM information_schema.referential_constraints
                    WHERE constraint_name = ? AND constraint_schema = ? AND table_name = ?""", row.subList(0, 3).toArray());
            rows.add(Stream.concat(row.stream(), Stream.of(action.isEmpty() ? "" : action.get(0)))
                    .toList());
        }
        return Reference.fromRows(rows);
    }

    private static KeeponeException hidden(Table table, String things, String privilege) {
        return new KeeponeException("The server hides from this user any " + things + " that would act on a change to "
                + table.label() + ". Grant the user " + privilege + " or, if you know that there are none that it"
                + " cannot see, give --trust-catalog.");
    }

    /** A column of the table's row in information_schema.tables. */
    String fact(Table table, String column) {
        return session.texts(
                        "SELECT " + column
                                + " FROM information_schema.tables WHERE table_schema = ? AND table_name = ?",
                        table.place().get(0),
                        table.name().table())
                .get(0);
    }

    /** The table's own foreign keys. Each has a row for each column: the constraint's name, and the column's. */
    List<List<List<String>>> foreignKeysOf(Table table) {
        return Engine.groups(
                session.rows("""
                SELECT constraint_name, column_name FROM information_schema.key_column_usage
                WHERE table_schema = ? AND table_name = ? AND referenced_table_name IS NOT NULL
                ORDER BY 1, ordinal_position""", table.place().get(0), table.name().table()), 1);
    }
}
