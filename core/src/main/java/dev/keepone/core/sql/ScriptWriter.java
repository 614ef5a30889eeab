package dev.keepone.core.sql;

import dev.keepone.core.RemovalLimit;
import dev.keepone.core.Rule;
import dev.keepone.core.sql.ScriptTraits.Hinders;
import dev.keepone.core.sql.ScriptTraits.Transactions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The frame that every script shares: prepare, plan, change, check, commit.
 *
 * <p>The plan is a one-row table that comes to exist only if nothing stands in the way. Where a client could go on
 * after an error, each statement that changes rows reads it, and so fails too.
 */
final class ScriptWriter {
    /** A condition under which the script stops, and what it then says. */
    record Fault(SqlText condition, String message) {
        static Fault ifAny(SqlText query, String message) {
            return new Fault(SqlText.of("EXISTS ").bracketed(query), message);
        }
    }

    private final Dialect dialect;
    private final ScriptTraits traits;
    private final TableName table;
    private final List<String> header = new ArrayList<>();
    private final List<Script.Step> beforeTransaction = new ArrayList<>();
    private final List<Script.Step> inTransaction = new ArrayList<>();
    private final List<String> workTables = new ArrayList<>();

    ScriptWriter(Dialect dialect, TableName table) {
        this.dialect = dialect;
        this.traits = ScriptTraits.of(dialect);
        this.table = table;
    }

    ScriptTraits traits() {
        return traits;
    }

    void explain(String sentence) {
        header.add(sentence);
    }

    void backUp(TableName backup) {
        List<String> statements = new ArrayList<>();
        statements.add(create("", backup.sql(dialect), SqlText.of("SELECT * FROM " + table.sql(dialect))));
        traits.restrictBackup.ifPresent(restrict -> statements.add(Template.fill(restrict, backup.sql(dialect))));
        (traits.transactions == Transactions.WITH_TABLES ? inTransaction : beforeTransaction)
                .add(new Script.Step("Keep a copy of every row.", statements));
    }

    /** Stores a query's rows until the script ends, and returns the name to read them by. */
    String store(String purpose, String stem, SqlText query) {
        String name = workTable(stem);
        List<String> statements = new ArrayList<>();
        traits.dropLeftover.ifPresent(drop -> statements.add(Template.fill(drop, name)));
        statements.add(create(traits.temporary, name, query));
        workTables.add(name);
        (traits.transactions == Transactions.ROWS_ONLY ? beforeTransaction : inTransaction)
                .add(new Script.Step(purpose, statements));
        return name;
    }

    private String workTable(String stem) {
        if (traits.temporary.isEmpty()) {
            return table.withSuffix("_keepone_" + stem).sql(dialect);
        }
        return (dialect == Dialect.SQLSERVER ? "#" : "") + "keepone_" + stem;
    }

    private String create(String kind, String name, SqlText query) {
        if (dialect == Dialect.SQLSERVER) {
            return SqlText.of("SELECT * INTO " + name + " FROM ")
                    .bracketed(query)
                    .append(" AS query")
                    .toString();
        }
        return SqlText.of("CREATE " + kind + "TABLE " + name + " AS")
                .lines(query)
                .toString();
    }

    /** Counts the rows that the rule keeps, unless an obstacle or fault holds. Faults may name those counts. */
    void plan(Rule rule, Relation source, Set<Hinders> concerns, List<Fault> ownFaults) {
        List<Fault> faults = new ArrayList<>();
        for (ScriptTraits.Obstacle obstacle : traits.obstacles) {
            if (concerns.contains(obstacle.hinders())) {
                SqlText query = new SqlText();
                obstacle.query().forEach(line -> query.line(fill(line)));
                faults.add(Fault.ifAny(query, obstacle.message()));
            }
        }
        rule.maxRemoved().ifPresent(limit -> faults.add(beyond(limit)));
        faults.addAll(ownFaults);
        SqlText plan = SqlText.of("SELECT")
                .indented(SqlText.of("rows_read - extra_rows AS rows_kept,"))
                .indented(verdict(faults, "Nothing was changed.").append(" AS approved"))
                .line("FROM (SELECT COUNT(*) AS rows_read FROM " + source.sql() + ")" + dialect.alias("total"))
                .line("CROSS JOIN ")
                .bracketed(new Counts(rule, source).removedRows())
                .append(dialect.alias("extra"));
        store("Count the rows to keep, and stop if anything stands in the way.", "plan", plan);
    }

    private static Fault beyond(RemovalLimit limit) {
        String amount = limit.amount().toPlainString();
        String condition = switch (limit.unit()) {
            case ROWS -> "extra_rows > " + amount;
            case PERCENT -> "extra_rows * 100.0 > rows_read * " + (amount.contains(".") ? amount : amount + ".0");
        };
        return new Fault(SqlText.of(condition), "more rows would go than --max-removed " + limit + " allows");
    }

    /** The condition that makes a statement fail unless the plan was approved, if the engine needs one. */
    Optional<String> approved() {
        return traits.goesOnAfterErrors
                ? Optional.of("(SELECT approved FROM " + workTable("plan") + ") = 1")
                : Optional.empty();
    }

    /** Adds the plan's approval to a statement that ends in a WHERE clause. */
    SqlText ifApproved(SqlText statement) {
        approved().ifPresent(approved -> statement.line("AND " + approved));
        return statement;
    }

    void change(String purpose, SqlText... statements) {
        inTransaction.add(new Script.Step(
                purpose, List.of(statements).stream().map(SqlText::toString).toList()));
    }

    /** Ends the script with its check, whose faults may name the plan's {@code rows_kept}. */
    Script finish(List<Fault> faults) {
        if (!traits.client.isEmpty()) {
            explain("Run it in one session, with " + traits.client + ".");
        }
        if (!traits.locksWritersOut) {
            explain("Stop other writers first: this engine cannot keep them out for the whole script.");
        }
        boolean transactional = traits.transactions != Transactions.NONE;
        List<Script.Step> steps = new ArrayList<>(beforeTransaction);
        if (transactional) {
            steps.add(new Script.Step(
                    "Start the transaction.",
                    traits.begin.stream().map(this::fill).toList()));
        }
        steps.addAll(inTransaction);
        steps.add(new Script.Step(
                transactional ? "Check the result, and commit only if it is right." : "Check the result.",
                checkAndCommit(faults)));
        steps.add(new Script.Step(
                "Clear up.",
                workTables.stream()
                        .map(name -> Template.fill(traits.dropWorkTable, name))
                        .toList()));
        return new Script(dialect, header, steps);
    }

    private List<String> checkAndCommit(List<Fault> faults) {
        String plan = workTable("plan");
        if (traits.transactions == Transactions.NONE) {
            return List.of(selectFrom(verdict(faults, "The table was changed."), plan));
        }
        if (dialect == Dialect.SQLITE) {
            // An error undoes only its own statement, unless it comes from a constraint under OR ROLLBACK.
            workTables.add("keepone_check");
            return List.of(
                    "CREATE TEMPORARY TABLE keepone_check (\n    faults CONSTRAINT "
                            + dialect.quoted(message("the result is not as planned", "Nothing was changed."))
                            + " CHECK (faults = 0)\n)",
                    "INSERT OR ROLLBACK INTO keepone_check\n" + selectFrom(cases(faults, fault -> "1", "0"), plan),
                    "COMMIT");
        }
        if (dialect == Dialect.MYSQL || dialect == Dialect.MARIADB) {
            // An error undoes only its own statement, and a client that goes on would reach a plain COMMIT.
            Fault rolledBack = new Fault(SqlText.of("@keepone_end = 'ROLLBACK'"), "the result is not as planned");
            return List.of(
                    "SET @keepone_end = 'ROLLBACK'",
                    "SET @keepone_end = (\n" + selectFrom(cases(faults, fault -> "'ROLLBACK'", "'COMMIT'"), plan)
                            + "\n)",
                    "PREPARE keepone_end FROM @keepone_end",
                    "EXECUTE keepone_end",
                    "INSERT INTO " + plan + " SELECT 0, " + verdict(List.of(rolledBack), "Nothing was changed."));
        }
        return List.of(selectFrom(verdict(faults, "Nothing was changed."), plan), "COMMIT");
    }

    private static String selectFrom(SqlText value, String plan) {
        return value.prepend("SELECT ")
                .append(" AS verified")
                .line("FROM " + plan)
                .toString();
    }

    /** An expression that is 1, or raises the message of the first fault that holds. */
    private SqlText verdict(List<Fault> faults, String outcome) {
        if (faults.isEmpty()) {
            return SqlText.of("1");
        }
        Function<Fault, String> text = fault -> dialect.literal(message(fault.message(), outcome));
        if (traits.raise.isPresent()) {
            return cases(faults, text.andThen(message -> Template.fill(traits.raise.orElseThrow(), message)), "1");
        }
        return cases(faults, text, "'1'").prepend("CAST(").append(" AS " + traits.wholeNumber + ")");
    }

    private static String message(String fault, String outcome) {
        return "keepone: " + fault + ". " + outcome;
    }

    private static SqlText cases(List<Fault> faults, Function<Fault, String> result, String otherwise) {
        SqlText cases = new SqlText();
        for (Fault fault : faults) {
            cases.lines(new SqlText().lines(fault.condition()).prepend("WHEN "))
                    .indented(SqlText.of("THEN " + result.apply(fault)));
        }
        return SqlText.of("CASE").indented(cases.line("ELSE " + otherwise)).line("END");
    }

    private String fill(String template) {
        List<TableName.Part> parts = table.parts();
        Optional<String> schema =
                parts.size() > 1 ? Optional.of(parts.get(parts.size() - 2).name()) : Optional.empty();
        return Template.fill(
                template,
                Map.of(
                        "table", table.sql(dialect),
                        "text", dialect.literal(table.sql(dialect)),
                        "name", dialect.literal(table.table()),
                        "schema", schema.map(dialect::literal).orElse("NULL"),
                        "catalog", schema.map(name -> dialect.name(name) + ".").orElse("") + "sqlite_master"));
    }
}
