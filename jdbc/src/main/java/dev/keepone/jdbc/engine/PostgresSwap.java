package dev.keepone.jdbc.engine;

import static dev.keepone.core.Wording.quoteAll;
import static java.util.stream.Collectors.joining;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.TableName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Puts a new table in an old one's place. It carries over a known list of things and refuses all others, and then
 * compares the two definitions before the commit.
 */
final class PostgresSwap {
    private static final String OBSTACLES = """
            , owned AS (
                SELECT objid, deptype FROM pg_depend JOIN it ON refobjid = it.oid JOIN pg_sequence ON seqrelid = objid
                WHERE classid = 'pg_class'::regclass AND refclassid = 'pg_class'::regclass)
            SELECT replace(pg_describe_object(classid, objid, 0), 'rule _RETURN on ', '') || ' depends on it'
            FROM pg_depend, it
            WHERE deptype <> 'i'
              AND (refclassid = 'pg_class'::regclass
                       AND (refobjid = it.oid OR refobjid IN (SELECT objid FROM owned WHERE deptype = 'i'))
                   OR refclassid = 'pg_type'::regclass
                       AND refobjid IN (reltype, (SELECT typarray FROM pg_type WHERE oid = reltype)))
              AND (classid, objid) NOT IN (
                  SELECT 'pg_attrdef'::regclass, oid FROM pg_attrdef WHERE adrelid = it.oid
                  UNION ALL SELECT 'pg_constraint'::regclass, oid FROM pg_constraint
                            WHERE conrelid = it.oid AND confrelid <> it.oid
                  UNION ALL SELECT 'pg_class'::regclass, indexrelid FROM pg_index WHERE indrelid = it.oid
                  UNION ALL SELECT 'pg_class'::regclass, objid FROM owned
                  UNION ALL SELECT 'pg_class'::regclass, it.oid)
            UNION SELECT obstacle FROM it, LATERAL (VALUES
                (relkind = 'p', 'it is partitioned'),
                (EXISTS (SELECT FROM pg_inherits WHERE inhrelid = it.oid), 'it is a partition or inherits'),
                (relrowsecurity OR relforcerowsecurity, 'it has row security'),
                (relreplident <> 'd', 'it has its own replica identity'),
                (reloftype <> 0, 'it is a typed table'),
                (relam NOT IN (0, 2), 'it has its own access method'),
                (NOT pg_has_role(relowner, 'USAGE'), 'this user does not own it'),
                (EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = it.oid
                         AND deptype = 'e'), 'it belongs to an extension'),
                (EXISTS (SELECT FROM pg_seclabel WHERE classoid = 'pg_class'::regclass AND objoid = it.oid),
                 'it has a security label'),
                (EXISTS (SELECT FROM pg_class WHERE oid = it.reltoastrelid AND reloptions IS NOT NULL),
                 'it has TOAST settings'),
                (reltablespace <> 0 OR EXISTS (SELECT FROM pg_index JOIN pg_class c ON c.oid = indexrelid
                                               WHERE indrelid = it.oid AND c.reltablespace <> 0),
                 'it or an index has its own tablespace'),
                (EXISTS (SELECT FROM pg_index WHERE indrelid = it.oid AND NOT indisvalid), 'it has an invalid index'),
                (EXISTS (SELECT FROM pg_attribute WHERE attrelid = it.oid AND attnum > 0 AND NOT attisdropped
                         AND (attstattarget >= 0 OR attoptions IS NOT NULL)), 'a column has statistics settings'),
                (EXISTS (SELECT FROM aclexplode(relacl) WHERE grantor <> relowner)
                 OR EXISTS (SELECT FROM pg_attribute, aclexplode(attacl)
                            WHERE attrelid = it.oid AND grantor <> relowner),
                 'someone other than its owner has granted access to it'),
                (EXISTS (SELECT FROM owned JOIN pg_class c ON c.oid = objid WHERE deptype = 'i'
                         AND (c.relacl IS NOT NULL OR obj_description(c.oid, 'pg_class') IS NOT NULL)),
                 'its identity sequence has grants or a comment')
            ) AS test (holds, obstacle) WHERE holds
            UNION SELECT format('the constraint %I is %s', conname,
                                CASE contype WHEN 'x' THEN 'an exclusion' ELSE 'not valid' END)
            FROM pg_constraint JOIN it ON conrelid = it.oid WHERE contype = 'x' OR NOT convalidated AND contype <> 'f'
            UNION SELECT format('the publication %I has it', pubname)
            FROM pg_publication_tables, it WHERE tablename = relname AND schemaname::text = (
                SELECT nspname::text FROM pg_namespace WHERE oid = relnamespace)
            ORDER BY 1""";

    /** Each privilege on the table or a column, in the words of GRANT. */
    private static final String PRIVILEGES = """
            SELECT privilege_type || columns, CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END,
                   CASE WHEN is_grantable THEN ' WITH GRANT OPTION' ELSE '' END
            FROM (SELECT coalesce(relacl, acldefault('r', relowner)), '' FROM it
                  UNION ALL SELECT attacl, format(' (%I)', attname) FROM pg_attribute JOIN it ON attrelid = it.oid
                            WHERE NOT attisdropped) AS granted (acl, columns), aclexplode(acl)
            ORDER BY 1, 2""";

    private static final String DEFINITION = """
            SELECT concat_ws(' ', relowner::regrole, relpersistence, reloptions, obj_description(oid, 'pg_class'))
            FROM it
            UNION ALL SELECT concat_ws(' ', attname, format_type(atttypid, atttypmod), attnotnull, attidentity,
                                       attgenerated, attcollation, attstorage, pg_get_expr(adbin, adrelid),
                                       col_description(it.oid, attnum),
                                       pg_get_serial_sequence(it.oid::regclass::text, attname))
            FROM it JOIN pg_attribute ON attrelid = it.oid LEFT JOIN pg_attrdef ON adrelid = it.oid AND adnum = attnum
            WHERE attnum > 0 AND NOT attisdropped
            UNION ALL SELECT concat_ws(' ', pg_get_indexdef(indexrelid), indisclustered,
                                       obj_description(indexrelid, 'pg_class'))
            FROM pg_index JOIN it ON indrelid = it.oid
            UNION ALL SELECT concat_ws(' ', conname, pg_get_constraintdef(k.oid), obj_description(k.oid, 'pg_constraint'))
            FROM pg_constraint k JOIN it ON conrelid = it.oid WHERE contype <> 'n'
            ORDER BY 1""";

    private final PostgresCatalog catalog;
    private final Table table;
    private final TableName freshName;
    private final TableName oldName;
    private final String live;
    private final String fresh;
    private final String old;
    private final List<String> beforeSwap = new ArrayList<>();
    private final List<String> afterSwap = new ArrayList<>();

    PostgresSwap(PostgresCatalog catalog, Table table, TableName fresh, TableName old) {
        this.catalog = catalog;
        this.table = table;
        this.freshName = fresh;
        this.oldName = old;
        this.live = table.name().sql(Dialect.POSTGRES);
        this.fresh = fresh.sql(Dialect.POSTGRES);
        this.old = old.sql(Dialect.POSTGRES);
    }

    Swap plan() {
        List<String> obstacles = catalog.about(table, OBSTACLES);
        if (!obstacles.isEmpty()) {
            throw new KeeponeException("A rebuild cannot leave " + table.label() + " as it was: "
                    + obstacles.stream()
                            .map(text -> text.replaceAll("\\p{Cc}", " "))
                            .collect(joining("; "))
                    + ". Use --strategy delete, which keeps the table itself.");
        }
        List<String> own = rows("""
                SELECT CASE relpersistence WHEN 'u' THEN 'UNLOGGED ' ELSE '' END,
                       ' WITH (' || array_to_string(reloptions, ', ') || ')', relowner::regrole,
                       quote_nullable(obj_description(oid, 'pg_class'))
                FROM it""").get(0);
        Step create = Step.of(
                "Create the new table.",
                List.of(
                        "CREATE " + own.get(0) + "TABLE " + fresh + " (LIKE " + live
                                + " INCLUDING ALL EXCLUDING INDEXES EXCLUDING IDENTITY)" + own.get(1),
                        catalog.revokeDefaults(freshName),
                        "ALTER TABLE " + fresh + " OWNER TO " + own.get(2),
                        "COMMENT ON TABLE " + fresh + " IS " + own.get(3)));
        afterSwap.add("ALTER TABLE " + live + " RENAME TO " + name(oldName.table()));
        afterSwap.add("ALTER TABLE " + fresh + " RENAME TO " + name(table.name().table()));
        carryIndexes();
        carryForeignKeys();
        carrySequences();
        carryPrivileges(own.get(2));
        beforeSwap.add("ANALYZE " + fresh);
        List<String> before = definition();
        return new Swap(
                create,
                List.of(
                        Step.of("Give it the indexes and foreign keys.", beforeSwap),
                        new Step(
                                "Swap the tables, and move names, sequences and grants to the new one.",
                                afterSwap,
                                result -> requireSame(before))));
    }

    /** Indexes are built under spare names while reads go on. The old table gives its own up, which frees the names. */
    private void carryIndexes() {
        int number = 0;
        for (List<String> index : rows("""
                SELECT c.relname, CASE WHEN indisunique THEN 'UNIQUE ' ELSE '' END,
                       substr(pg_get_indexdef(indexrelid), 1 + length(format('CREATE %sINDEX %I ON %I.%I',
                           CASE WHEN indisunique THEN 'UNIQUE ' END, c.relname, nspname, it.relname))),
                       CASE contype WHEN 'p' THEN 'PRIMARY KEY' WHEN 'u' THEN 'UNIQUE' END,
                       concat(CASE WHEN condeferrable THEN ' DEFERRABLE' END,
                              CASE WHEN condeferred THEN ' INITIALLY DEFERRED' END),
                       quote_literal(obj_description(indexrelid, 'pg_class')),
                       quote_literal(obj_description(k.oid, 'pg_constraint')), indisclustered::int
                FROM it JOIN pg_index ON indrelid = it.oid JOIN pg_class c ON c.oid = indexrelid
                JOIN pg_namespace n ON n.oid = it.relnamespace
                LEFT JOIN pg_constraint k ON conindid = indexrelid AND conrelid = it.oid AND contype IN ('p', 'u')
                ORDER BY 1""")) {
            String name = name(index.get(0));
            String spare = freshName.table() + "_" + ++number;
            beforeSwap.add("CREATE " + index.get(1) + "INDEX " + spare + " ON " + fresh + index.get(2));
            if (index.get(3).isEmpty()) {
                afterSwap.add("DROP INDEX " + sibling(index.get(0)));
                afterSwap.add("ALTER INDEX " + sibling(spare) + " RENAME TO " + name);
            } else {
                afterSwap.add("ALTER TABLE " + old + " DROP CONSTRAINT " + name);
                afterSwap.add("ALTER TABLE " + live + " ADD CONSTRAINT " + name + " " + index.get(3) + " USING INDEX "
                        + spare + index.get(4));
            }
            comment("INDEX " + sibling(index.get(0)), index.get(5));
            comment("CONSTRAINT " + name + " ON " + live, index.get(6));
            if (index.get(7).equals("1")) {
                afterSwap.add("ALTER TABLE " + live + " CLUSTER ON " + name);
            }
        }
    }

    /** Left on the old table, a foreign key would let its parent delete the kept rows, or be held back by them. */
    private void carryForeignKeys() {
        for (List<String> key : rows("""
                SELECT conname, pg_get_constraintdef(k.oid), quote_literal(obj_description(k.oid, 'pg_constraint'))
                FROM pg_constraint k JOIN it ON conrelid = it.oid WHERE contype = 'f' AND conparentid = 0 ORDER BY 1""")) {
            String name = name(key.get(0));
            beforeSwap.add("ALTER TABLE " + fresh + " ADD CONSTRAINT " + name + " " + key.get(1));
            afterSwap.add("ALTER TABLE " + old + " DROP CONSTRAINT " + name);
            comment("CONSTRAINT " + name + " ON " + live, key.get(2));
        }
    }

    private void carrySequences() {
        int number = 0;
        for (List<String> owned : rows("""
                SELECT attname, c.relname, CASE attidentity WHEN 'a' THEN 'ALWAYS' ELSE 'BY DEFAULT' END, deptype,
                       format('START %s INCREMENT %s MINVALUE %s MAXVALUE %s CACHE %s %s', seqstart, seqincrement,
                              seqmin, seqmax, seqcache, CASE WHEN seqcycle THEN 'CYCLE' ELSE 'NO CYCLE' END)
                FROM pg_depend JOIN it ON refobjid = it.oid JOIN pg_sequence ON seqrelid = objid
                JOIN pg_class c ON c.oid = objid JOIN pg_attribute ON attrelid = it.oid AND attnum = refobjsubid
                WHERE classid = 'pg_class'::regclass AND refclassid = 'pg_class'::regclass ORDER BY 2""")) {
            String column = name(owned.get(0));
            String sequence = sibling(owned.get(1));
            if (!owned.get(3).equals("i")) {
                afterSwap.add("ALTER SEQUENCE " + sequence + " OWNED BY " + live + "." + column);
                afterSwap.add("ALTER TABLE " + old + " ALTER " + column + " DROP DEFAULT");
                continue;
            }
            // The position is the old sequence's, which may be far beyond the highest id that is left.
            String spare = oldName.table() + "_" + ++number;
            afterSwap.add("ALTER SEQUENCE " + sequence + " RENAME TO " + spare);
            afterSwap.add("ALTER TABLE " + live + " ALTER " + column + " ADD GENERATED " + owned.get(2)
                    + " AS IDENTITY (SEQUENCE NAME " + sequence + " " + owned.get(4) + ")");
            afterSwap.add("SELECT setval(" + Dialect.POSTGRES.literal(sequence) + ", last_value, is_called) FROM "
                    + sibling(spare));
            afterSwap.add("ALTER TABLE " + old + " ALTER " + column + " DROP IDENTITY");
        }
    }

    /** The old table loses its grants, which would outlive any later REVOKE on the new one. */
    private void carryPrivileges(String owner) {
        Set<String> others = new LinkedHashSet<>(List.of("PUBLIC"));
        Map<String, List<String>> byGrantee = new LinkedHashMap<>();
        for (List<String> privilege : rows(PRIVILEGES)) {
            others.add(privilege.get(1));
            byGrantee
                    .computeIfAbsent(privilege.get(1) + privilege.get(2), _ -> new ArrayList<>())
                    .add(privilege.get(0));
        }
        others.remove(owner);
        afterSwap.add("REVOKE ALL ON " + old + " FROM " + String.join(", ", others));
        if (byGrantee.size() > 1
                || !catalog.about(table, "SELECT 1 FROM it WHERE relacl IS NOT NULL")
                        .isEmpty()) {
            afterSwap.add("REVOKE ALL ON " + live + " FROM " + owner);
            byGrantee.forEach((grantee, privileges) ->
                    afterSwap.add("GRANT " + String.join(", ", privileges) + " ON " + live + " TO " + grantee));
        }
    }

    private void comment(String object, String literal) {
        if (!literal.isEmpty()) {
            afterSwap.add("COMMENT ON " + object + " IS " + literal);
        }
    }

    private List<String> definition() {
        return Stream.concat(
                        catalog.about(table, DEFINITION).stream(),
                        rows(PRIVILEGES).stream().map(privilege -> String.join(" ", privilege)))
                .toList();
    }

    private void requireSame(List<String> before) {
        List<String> after = definition();
        if (!after.equals(before)) {
            List<String> differences = Stream.concat(before.stream(), after.stream())
                    .filter(line -> before.contains(line) != after.contains(line))
                    .toList();
            throw new KeeponeException("The rebuilt " + table.label() + " is not defined as the old one was, in "
                    + quoteAll(differences) + ", so the run was rolled back. Use --strategy delete.");
        }
    }

    private List<List<String>> rows(String query) {
        return catalog.rows(table.name(), query);
    }

    private String sibling(String name) {
        return table.sibling(name).sql(Dialect.POSTGRES);
    }

    private static String name(String name) {
        return Dialect.POSTGRES.exactName(name);
    }
}
