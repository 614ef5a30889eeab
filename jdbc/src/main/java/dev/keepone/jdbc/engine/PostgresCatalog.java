package dev.keepone.jdbc.engine;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.ColumnType;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What PostgreSQL's catalog says of a table. */
final class PostgresCatalog {
    /** Gives a query {@code it}, the table's row of pg_class, and {@code tree}, its own and its partitions' ids. */
    private static final String ABOUT = """
            WITH it AS (SELECT * FROM pg_class WHERE oid = to_regclass(?)),
            tree AS (SELECT oid FROM it UNION SELECT relid::oid FROM it, pg_partition_tree(it.oid))
            """;

    private final Session session;

    PostgresCatalog(Session session) {
        this.session = session;
    }

    List<String> about(Table table, String query) {
        return Engine.cells(rows(table.name(), query), 0);
    }

    List<List<String>> rows(TableName table, String query) {
        return session.rows(ABOUT + query, table.sql(Dialect.POSTGRES));
    }

    Optional<Table> find(TableName typed) {
        List<List<String>> found = rows(typed, """
                SELECT nspname, relname, relkind FROM it JOIN pg_namespace n ON n.oid = relnamespace
                WHERE relkind IN ('r', 'p', 'v', 'm', 'f')""");
        if (found.isEmpty()) {
            return Optional.empty();
        }
        TableName name = TableName.exact(found.get(0).subList(0, 2));
        Table.Kind kind = switch (found.get(0).get(2)) {
            case "r" -> Table.Kind.PLAIN;
            case "p" -> Table.Kind.PARTITIONED;
            default -> Table.Kind.VIEW;
        };
        List<List<String>> indexed = rows(name, """
                SELECT c.relname, indisunique::int,
                       CASE WHEN indisvalid AND indpred IS NULL THEN attname END, indisprimary::int
                FROM it JOIN pg_index ON indrelid = it.oid JOIN pg_class c ON c.oid = indexrelid
                CROSS JOIN unnest(indkey) WITH ORDINALITY AS part (number, place)
                LEFT JOIN pg_attribute ON attrelid = it.oid AND attnum = number
                WHERE place <= indnkeyatts ORDER BY 1, place""");
        List<String> primaryKey = indexed.stream()
                .filter(row -> row.get(3).equals("1") && !row.get(2).isEmpty())
                .map(row -> row.get(2))
                .toList();
        return Optional.of(new Table(name, kind, fields(name), primaryKey, Engine.indexes(indexed)));
    }

    private List<Table.Field> fields(TableName table) {
        List<Table.Field> fields = new ArrayList<>();
        // A query also reads the table's heirs, which may drop a NOT NULL. A foreign table does not enforce one.
        for (List<String> row : rows(table, """
                , nullable AS (
                    WITH RECURSIVE family AS (
                        SELECT oid FROM it UNION SELECT inhrelid FROM pg_inherits JOIN family ON inhparent = family.oid)
                    SELECT attname FROM family JOIN pg_class USING (oid) JOIN pg_attribute ON attrelid = oid
                    WHERE NOT attnotnull OR relkind = 'f')
                SELECT attname, format_type(atttypid, atttypmod), base.name, base.typtype,
                       (attname NOT IN (SELECT attname FROM nullable))::int,
                       CASE WHEN attgenerated <> '' THEN 'GENERATED' WHEN attidentity = 'a' THEN 'IDENTITY'
                            ELSE 'PLAIN' END,
                       (NOT collisdeterministic)::int
                FROM it JOIN pg_attribute ON attrelid = it.oid LEFT JOIN pg_collation c ON c.oid = attcollation
                CROSS JOIN LATERAL (
                    WITH RECURSIVE chain AS (
                        SELECT * FROM pg_type WHERE oid = atttypid
                        UNION ALL SELECT t.* FROM pg_type t JOIN chain ON t.oid = chain.typbasetype)
                    SELECT CASE WHEN typcategory = 'A' THEN 'array' ELSE typname END AS name, typtype
                    FROM chain WHERE typtype <> 'd') AS base
                WHERE attnum > 0 AND NOT attisdropped ORDER BY attnum""")) {
            String base = row.get(2);
            ColumnType.Kind kind = kindOf(base, row.get(3));
            boolean collated = row.get(6).equals("1") || base.equals("citext");
            ColumnType type = new ColumnType(kind, row.get(1), kind == ColumnType.Kind.TEXT && collated);
            fields.add(new Table.Field(
                    new Column(row.get(0), type, row.get(4).equals("0")), Table.Role.valueOf(row.get(5))));
        }
        return fields;
    }

    /** A type that is not known to have an exact equality is compared as text. */
    private static ColumnType.Kind kindOf(String base, String typeClass) {
        if ("erm".contains(typeClass)
                || Set.of("oid", "macaddr", "macaddr8", "pg_lsn", "char").contains(base)) {
            return ColumnType.Kind.SCALAR;
        }
        ColumnType.Kind kind = ColumnType.parse(base).kind();
        return kind == ColumnType.Kind.UNKNOWN || typeClass.equals("c") ? ColumnType.Kind.OPAQUE : kind;
    }

    List<String> triggers(Table table, Event event) {
        int bit = switch (event) {
            case INSERT -> 4;
            case DELETE -> 8;
            case UPDATE -> 16;
        };
        char ruleType = switch (event) {
            case UPDATE -> '2';
            case INSERT -> '3';
            case DELETE -> '4';
        };
        return rows(table.name(), """
                        SELECT 'the trigger', tgname FROM pg_trigger JOIN tree ON tree.oid = tgrelid
                        WHERE NOT tgisinternal AND tgenabled <> 'D' AND tgtype & %d <> 0
                        UNION SELECT 'the rule', rulename FROM pg_rewrite JOIN it ON it.oid = ev_class
                        WHERE ev_enabled <> 'D' AND ev_type = '%c' ORDER BY 1, 2""".formatted(bit, ruleType)).stream()
                .map(row -> row.get(0) + " " + quote(row.get(1)))
                .toList();
    }

    /** A key that points at a partitioned table also has a row for each partition, at either end. */
    List<Reference> references(Table table) {
        return Reference.fromRows(rows(table.name(), """
                SELECT k.oid, nspname, c.relname, child.attname, parent.attname,
                       CASE confdeltype WHEN 'c' THEN 'CASCADE' WHEN 'n' THEN 'SET NULL' WHEN 'd' THEN 'SET DEFAULT'
                            ELSE 'RESTRICT' END
                FROM pg_constraint k JOIN tree ON tree.oid = confrelid
                JOIN pg_class c ON c.oid = conrelid JOIN pg_namespace n ON n.oid = c.relnamespace
                CROSS JOIN unnest(conkey, confkey) WITH ORDINALITY AS pair (own, other, place)
                JOIN pg_attribute child ON child.attrelid = conrelid AND child.attnum = own
                JOIN pg_attribute parent ON parent.attrelid = confrelid AND parent.attnum = other
                WHERE contype = 'f' AND NOT EXISTS (
                    SELECT FROM pg_constraint up JOIN tree ON tree.oid = up.confrelid WHERE up.oid = k.conparentid)
                ORDER BY 2, 3, 1, place"""));
    }

    /** Takes back whatever default privileges give on this user's new tables. */
    String revokeDefaults(TableName created) {
        List<String> grantees = new ArrayList<>(List.of("PUBLIC"));
        grantees.addAll(session.texts("""
                SELECT DISTINCT grantee::regrole::text FROM pg_default_acl, aclexplode(defaclacl)
                WHERE defaclobjtype = 'r' AND pg_get_userbyid(defaclrole) = current_user
                  AND grantee NOT IN (0, defaclrole)"""));
        return "REVOKE ALL ON " + created.sql(Dialect.POSTGRES) + " FROM " + String.join(", ", grantees);
    }
}
