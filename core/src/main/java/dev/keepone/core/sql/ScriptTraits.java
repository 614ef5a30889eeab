package dev.keepone.core.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The table of how each engine changes a table safely. In a template, {@code {table}} is the table, {@code {text}} is
 * that as a literal, and {@code {name}} and {@code {schema}} are its parts as literals.
 */
final class ScriptTraits {
    private static final String CASCADES = "another table has a foreign key to this one, so deleting would affect it";
    private static final String TRIGGERS = "the table has triggers or rules that would act on this change";

    /** How to run a script so that it stops at the first error, for engines whose client does not. */
    String client = "";

    List<String> begin = List.of("BEGIN");
    Transactions transactions = Transactions.WITH_TABLES;
    boolean locksWritersOut = true;

    /** Whether statements after a failed one can still take effect, so that each must read the plan table. */
    boolean goesOnAfterErrors = true;

    /** Empty where there are no temporary tables. */
    String temporary = "TEMPORARY ";

    String dropWorkTable = "DROP TABLE {}";
    Optional<String> dropLeftover = Optional.empty();
    Optional<String> restrictBackup = Optional.empty();

    /** The function that raises an error. Without one, the message is cast to a number. */
    Optional<String> raise = Optional.empty();

    String wholeNumber = "INTEGER";
    Optional<String> insertOverwrite = Optional.empty();
    String insertOption = "";
    boolean hasMerge = true;
    final List<Obstacle> obstacles = new ArrayList<>();

    /** What a transaction can hold besides changes to rows. */
    enum Transactions {
        WITH_TABLES,
        WITH_TEMPORARY_TABLES,
        ROWS_ONLY,
        NONE
    }

    /** Which scripts an obstacle stands in the way of. */
    enum Hinders {
        ANY_CHANGE,
        DELETING,
        REFILLING
    }

    /** A catalog query that finds a row if the change would not be safe. */
    record Obstacle(Hinders hinders, String message, List<String> query) {}

    private ScriptTraits() {}

    static ScriptTraits of(Dialect dialect) {
        ScriptTraits traits = new ScriptTraits();
        return switch (dialect) {
            case ANSI -> traits.ansi();
            case DUCKDB -> traits.duckdb();
            case POSTGRES -> traits.postgres();
            case MYSQL, MARIADB -> traits.mysql();
            case SQLITE -> traits.sqlite();
            case SPARK, DATABRICKS -> traits.spark();
            case SNOWFLAKE -> traits.snowflake();
            case BIGQUERY -> traits.bigquery();
            case REDSHIFT -> traits.redshift();
            case SQLSERVER -> traits.sqlserver();
            case ORACLE -> traits.oracle();
            case TRINO -> traits.trino();
        };
    }

    private ScriptTraits ansi() {
        client = "a client that stops at the first error";
        begin = List.of("START TRANSACTION");
        locksWritersOut = false;
        temporary = "";
        return this;
    }

    private ScriptTraits duckdb() {
        dropLeftover = Optional.of("DROP TABLE IF EXISTS temp.{}");
        raise = Optional.of("ERROR({})");
        return this;
    }

    private ScriptTraits postgres() {
        // Row security would hide rows from the change and from its check alike. Turned off, it is an error.
        begin = List.of(
                "BEGIN",
                "SET LOCAL lock_timeout = '10s'",
                "SET LOCAL row_security = off",
                "LOCK TABLE {table} IN EXCLUSIVE MODE");
        goesOnAfterErrors = false;
        // With no policy, only the owner can read it, whatever the default privileges grant.
        restrictBackup = Optional.of("ALTER TABLE {} ENABLE ROW LEVEL SECURITY");
        insertOption = " OVERRIDING SYSTEM VALUE";
        String table = "CAST({text} AS regclass)";
        String tables = "(SELECT " + table + " UNION SELECT relid FROM pg_partition_tree(" + table + "))";
        obstacle(
                Hinders.DELETING,
                CASCADES,
                "SELECT 1 FROM pg_constraint WHERE confdeltype IN ('c', 'n', 'd')",
                "AND confrelid IN " + tables);
        obstacle(
                Hinders.DELETING,
                TRIGGERS,
                "SELECT 1 FROM pg_class WHERE oid IN " + tables,
                "AND (relhasrules OR oid IN (SELECT tgrelid FROM pg_trigger WHERE NOT tgisinternal))");
        return obstacle(
                Hinders.REFILLING,
                "other tables inherit from this one, and a rebuild would move their rows",
                "SELECT 1 FROM pg_class WHERE oid = " + table + " AND relkind = 'r' AND relhassubclass");
    }

    private ScriptTraits mysql() {
        // Only strict mode makes a failed cast an error. Without NO_AUTO_VALUE_ON_ZERO, an id of 0 is renumbered.
        begin = List.of(
                "SET SESSION sql_mode = CONCAT(@@sql_mode, ',STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO')",
                "SET SESSION max_sort_length = 16384, sort_buffer_size = 16777216",
                "SET TRANSACTION ISOLATION LEVEL SERIALIZABLE",
                "START TRANSACTION");
        transactions = Transactions.WITH_TEMPORARY_TABLES;
        dropWorkTable = "DROP TEMPORARY TABLE {}";
        dropLeftover = Optional.of("DROP TEMPORARY TABLE IF EXISTS {}");
        wholeNumber = "SIGNED";
        hasMerge = false;
        String schema = "COALESCE({schema}, DATABASE())";
        obstacle(
                Hinders.ANY_CHANGE,
                "the table's storage engine cannot roll back",
                "SELECT 1 FROM information_schema.TABLES JOIN information_schema.ENGINES USING (ENGINE)",
                "WHERE TABLE_SCHEMA = " + schema + " AND TABLE_NAME = {name} AND TRANSACTIONS <> 'YES'");
        obstacle(
                Hinders.DELETING,
                CASCADES,
                "SELECT 1 FROM information_schema.REFERENTIAL_CONSTRAINTS",
                "WHERE UNIQUE_CONSTRAINT_SCHEMA = " + schema + " AND REFERENCED_TABLE_NAME = {name}",
                "AND DELETE_RULE NOT IN ('RESTRICT', 'NO ACTION')");
        obstacle(
                Hinders.DELETING,
                TRIGGERS,
                "SELECT 1 FROM information_schema.TRIGGERS",
                "WHERE EVENT_OBJECT_SCHEMA = " + schema + " AND EVENT_OBJECT_TABLE = {name}");
        return obstacle(
                Hinders.REFILLING,
                "the table has invisible columns, which a rebuild would lose",
                "SELECT 1 FROM information_schema.COLUMNS",
                "WHERE TABLE_SCHEMA = " + schema + " AND TABLE_NAME = {name} AND EXTRA LIKE '%INVISIBLE%'");
    }

    private ScriptTraits sqlite() {
        client = "sqlite3 -bail";
        begin = List.of("BEGIN IMMEDIATE");
        dropLeftover = Optional.of("DROP TABLE IF EXISTS temp.{}");
        // Outside a trigger, a bad JSON path is the one way to stop with a message.
        raise = Optional.of("JSON_EXTRACT('0', {})");
        hasMerge = false;
        // Foreign keys are off by default, so even one without an action would be left with orphans.
        obstacle(
                Hinders.DELETING,
                CASCADES,
                "SELECT 1 FROM {catalog} AS child, pragma_foreign_key_list(child.name, {schema}) AS reference",
                "WHERE child.type = 'table' AND reference.`table` = {name} COLLATE NOCASE");
        return obstacle(
                Hinders.DELETING,
                TRIGGERS,
                "SELECT 1 FROM {catalog} WHERE type = 'trigger' AND tbl_name = {name} COLLATE NOCASE");
    }

    private ScriptTraits spark() {
        raise = Optional.of("RAISE_ERROR({})");
        insertOverwrite = Optional.of("INSERT OVERWRITE TABLE {}");
        return withoutTransactions();
    }

    private ScriptTraits trino() {
        raise = Optional.of("FAIL({})");
        return withoutTransactions();
    }

    private ScriptTraits withoutTransactions() {
        begin = List.of();
        transactions = Transactions.NONE;
        locksWritersOut = false;
        temporary = "";
        return this;
    }

    private ScriptTraits snowflake() {
        begin = List.of("ALTER SESSION SET TRANSACTION_ABORT_ON_ERROR = TRUE", "BEGIN TRANSACTION");
        client = "a client that stops at the first error";
        transactions = Transactions.ROWS_ONLY;
        locksWritersOut = false;
        insertOverwrite = Optional.of("INSERT OVERWRITE INTO {}");
        return this;
    }

    private ScriptTraits bigquery() {
        // A transaction reads one snapshot and deletes only from it, so it loses no one else's rows.
        begin = List.of("BEGIN TRANSACTION");
        transactions = Transactions.WITH_TEMPORARY_TABLES;
        goesOnAfterErrors = false;
        raise = Optional.of("ERROR({})");
        return this;
    }

    private ScriptTraits redshift() {
        begin = List.of("BEGIN", "LOCK {table}");
        goesOnAfterErrors = false;
        // Its MERGE has no WHEN MATCHED AND.
        hasMerge = false;
        return this;
    }

    private ScriptTraits sqlserver() {
        begin = List.of(
                "SET XACT_ABORT ON",
                "SET LOCK_TIMEOUT 10000",
                "BEGIN TRANSACTION",
                "SELECT COUNT(*) AS rows_locked FROM {table} WITH (TABLOCKX, HOLDLOCK)");
        goesOnAfterErrors = false;
        obstacle(
                Hinders.DELETING,
                CASCADES,
                "SELECT 1 FROM sys.foreign_keys",
                "WHERE referenced_object_id = OBJECT_ID({text}) AND delete_referential_action <> 0");
        return obstacle(Hinders.DELETING, TRIGGERS, "SELECT 1 FROM sys.triggers WHERE parent_id = OBJECT_ID({text})");
    }

    private ScriptTraits oracle() {
        client = "WHENEVER SQLERROR EXIT FAILURE ROLLBACK and SET DEFINE OFF";
        begin = List.of("LOCK TABLE {table} IN EXCLUSIVE MODE WAIT 10");
        transactions = Transactions.ROWS_ONLY;
        locksWritersOut = false;
        temporary = "";
        String owner = "UPPER(COALESCE({schema}, SYS_CONTEXT('USERENV', 'CURRENT_SCHEMA')))";
        obstacle(
                Hinders.DELETING,
                CASCADES,
                "SELECT 1 FROM all_constraints child JOIN all_constraints parent",
                "ON parent.owner = child.r_owner AND parent.constraint_name = child.r_constraint_name",
                "WHERE UPPER(parent.owner) = " + owner,
                "AND UPPER(parent.table_name) = UPPER({name}) AND child.delete_rule <> 'NO ACTION'");
        return obstacle(
                Hinders.DELETING,
                TRIGGERS,
                "SELECT 1 FROM all_triggers WHERE UPPER(table_owner) = " + owner,
                "AND UPPER(table_name) = UPPER({name})");
    }

    private ScriptTraits obstacle(Hinders hinders, String message, String... query) {
        obstacles.add(new Obstacle(hinders, message, List.of(query)));
        return this;
    }
}
