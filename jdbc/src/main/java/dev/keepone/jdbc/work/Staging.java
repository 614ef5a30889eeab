package dev.keepone.jdbc.work;

import static dev.keepone.core.Wording.quote;
import static java.util.stream.Collectors.joining;

import dev.keepone.core.Columns;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Key;
import dev.keepone.core.OrderTerm;
import dev.keepone.core.Projection;
import dev.keepone.core.Rule;
import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.Relation;
import dev.keepone.core.sql.RuleTerms;
import dev.keepone.core.sql.Schema;
import dev.keepone.jdbc.Batch;
import dev.keepone.jdbc.Job;
import dev.keepone.jdbc.engine.Engine;
import dev.keepone.jdbc.engine.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** A batch, copied to a temporary table whose columns have the target's types, so that it compares as it will be stored. */
final class Staging {
    private final Engine engine;
    private final Table table;
    private final Job job;
    private final Batch batch;
    private final Optional<Table> staged;
    private final Columns given;

    /** The batch's columns that go to the target, and the target's names for them. */
    private final Map<Integer, String> written = new LinkedHashMap<>();

    private final Map<Integer, String> key = new LinkedHashMap<>();
    private final List<String> notes = new ArrayList<>();

    Staging(Engine engine, Table table, Job job, Batch batch) {
        this.engine = engine;
        this.table = table;
        this.job = job;
        this.batch = batch;
        if (batch instanceof Batch.Rows rows) {
            staged = Optional.empty();
            given = new Columns(rows.name(), rows.columns());
        } else {
            Table source = engine.describe(((Batch.Staged) batch).table());
            if (source.name().equals(table.name())) {
                throw new KeeponeException("--from and --into name the same table. To remove its duplicates, use run.");
            }
            engine.requireAllRows(source);
            staged = Optional.of(source);
            given = new Columns("The table " + source.label(), source.names());
        }
        matchColumns();
    }

    private void matchColumns() {
        Rule rule = job.rule();
        Columns stored = new Columns("The table " + table.label(), table.names());
        Set<Integer> ordering = new HashSet<>();
        rule.order().forEach(term -> ordering.add(given.indexOf(term.column())));
        job.rowOrder().ifPresent(column -> ordering.add(given.indexOf(column)));
        for (Projection.Output output : rule.outputs(given)) {
            if (stored.matches(output.name()).isEmpty()) {
                if (staged.isEmpty() || !ordering.contains(output.source())) {
                    throw new KeeponeException(given.source() + " has a column " + quote(output.name()) + " that "
                            + table.label() + " lacks. Leave it out with --drop, or match it with --rename.");
                }
                notes.add("The target has no " + quote(output.name()) + ", so that only ranks rows within the batch.");
                continue;
            }
            Table.Field field = table.fields().get(stored.indexOf(output.name()));
            if (written.containsValue(field.name())) {
                throw new KeeponeException(given.source() + " has two columns for " + quote(field.name()) + ".");
            }
            if (field.role() != Table.Role.GENERATED) {
                written.put(output.source(), field.name());
            }
        }
        for (int column : rule.key().indexesIn(given)) {
            String name = written.get(column);
            if (name != null) {
                key.put(column, name);
            } else if (rule.key().kind() == Key.Kind.COLUMNS) {
                throw new KeeponeException(
                        "The key column " + quote(given.names().get(column)) + " must be one that"
                                + " the merge writes to " + table.label() + ".");
            }
        }
        for (String name : written.values()) {
            if (table.field(name).role() == Table.Role.IDENTITY && !key.containsValue(name)) {
                throw new KeeponeException(quote(name) + " is GENERATED ALWAYS, so no row's can be replaced. Leave it"
                        + " out of the batch with --drop.");
            }
        }
        for (int column : ordering) {
            if (staged.isEmpty() && !written.containsKey(column)) {
                throw new KeeponeException(
                        "The order column " + quote(given.names().get(column)) + " takes its type" + " from "
                                + table.label() + ", so the merge must write it there.");
            }
        }
    }

    List<String> written() {
        return List.copyOf(written.values());
    }

    List<String> notes() {
        return notes;
    }

    /** The rule between a row of the batch and one of the target, by the target's names. */
    Rule ruleOnTarget() {
        List<OrderTerm> order = new ArrayList<>();
        boolean withinBatch = false;
        for (OrderTerm term : job.rule().order()) {
            String name = written.get(given.indexOf(term.column()));
            if (name == null ? order.isEmpty() : withinBatch) {
                throw new KeeponeException("To tell whether a row of the batch beats a stored one, the order must"
                        + " start with columns that " + table.label() + " stores. Put any others last.");
            }
            withinBatch = name == null;
            if (name != null) {
                order.add(new OrderTerm(name, term.kind(), term.nulls(), term.allowsText()));
            }
        }
        return keyAndKeep().order(order).build();
    }

    private Rule.Builder keyAndKeep() {
        return Target.byNames(job.rule(), given, key)
                .keep(job.rule().keep())
                .ties(job.rule().ties());
    }

    /** Creates and fills the temporary table. Returns the rule bound to it, whose result has the written columns. */
    RuleTerms load(RuleTerms onTarget, String runId) {
        String name = engine.temporary(table, Store.name(runId, "batch"));
        List<Integer> sources = new ArrayList<>(written.keySet());
        List<Column> columns = new ArrayList<>();
        List<String> shape = new ArrayList<>();
        for (String column : written.values()) {
            Column stored = onTarget.columns().get(onTarget.names().indexOf(column));
            columns.add(new Column(column, stored.type(), true));
            shape.add(engine.column("tgt", column));
        }
        // An outer join lets every column hold null, so that a loser or a keyless row gets as far as being judged.
        String from = " FROM (SELECT 1 AS one) AS one LEFT JOIN " + engine.sql(table) + " AS tgt ON 1 = 0";
        List<String> rowOrder = new ArrayList<>();
        if (staged.isPresent()) {
            from += " LEFT JOIN " + engine.sql(staged.get()) + " AS src ON 1 = 0";
            List<Column> own =
                    engine.relation(staged.get()).schema().orElseThrow().columns();
            for (int index = 0; index < own.size(); index++) {
                if (!written.containsKey(index)) {
                    String extra = onTarget.helper("extra_" + index);
                    sources.add(index);
                    columns.add(new Column(extra, own.get(index).type(), true));
                    shape.add(engine.column("src", own.get(index).name()) + " AS " + extra);
                }
            }
        } else {
            rowOrder.add(onTarget.helper("position"));
            shape.add("4294967296 AS " + rowOrder.getFirst());
        }
        engine.session()
                .runAll(engine.createTemporary(
                        name, "SELECT " + String.join(", ", shape) + from + " WHERE 1 = 0", List.of()));

        UnaryOperator<String> renamed =
                column -> columns.get(sources.indexOf(given.indexOf(column))).name();
        job.rowOrder().ifPresent(column -> rowOrder.add(0, renamed.apply(column)));
        List<String> primaryKey = staged.stream()
                .flatMap(source -> source.primaryKey().stream())
                .map(renamed)
                .toList();
        Rule rule = keyAndKeep()
                .order(job.rule().order().stream()
                        .map(term -> new OrderTerm(
                                renamed.apply(term.column()), term.kind(), term.nulls(), term.allowsText()))
                        .toList())
                .projection(new Projection(written(), List.of(), List.of()))
                .build();
        RuleTerms terms = new RuleTerms(
                rule,
                Relation.of(engine.dialect(), given.source(), name)
                        .withSchema(new Schema(columns, primaryKey))
                        .withRowOrder(rowOrder)
                        .withExactNames());
        switch (batch) {
            case Batch.Rows rows -> {
                requireTypedKey();
                new TextLoader(engine, name, columns, sources, terms).load(rows);
            }
            case Batch.Staged _ -> copy(staged.orElseThrow(), sources, terms);
        }
        return terms;
    }

    /** A SQLite column with no type converts nothing, so a file's 1 would be a new key beside the stored 1. */
    private void requireTypedKey() {
        for (String name : key.values()) {
            if (engine.dialect() == Dialect.SQLITE
                    && table.field(name).column().type().declared().matches("(?i)|any|blob")
                    // Numbers sort before all text.
                    && engine.session()
                                    .number("SELECT EXISTS (SELECT 1 FROM " + engine.sql(table) + " WHERE "
                                            + engine.column("", name) + " < '')")
                            > 0) {
                throw new KeeponeException("The key column " + quote(name) + " of " + table.label() + " has no type and"
                        + " holds numbers, which a file's text would never match. Load the file into a table with"
                        + " types, and merge with --from.");
            }
        }
    }

    private void copy(Table source, List<Integer> sources, RuleTerms terms) {
        Map<Integer, StagedColumn> staging = new LinkedHashMap<>();
        written.forEach((position, name) -> staging.put(
                position,
                new StagedColumn(
                        engine,
                        source,
                        source.columns().get(position),
                        table.field(name).column())));
        staging.values().forEach(StagedColumn::requireUnambiguous);
        // Rounding or cutting a key to the target's type could make different keys one.
        Map<Integer, String> ownKey = new LinkedHashMap<>();
        key.keySet().forEach(column -> ownKey.put(column, source.names().get(column)));
        boolean converts = key.entrySet().stream()
                .anyMatch(column -> !source.columns()
                        .get(column.getKey())
                        .type()
                        .equals(table.field(column.getValue()).column().type()));
        engine.session()
                .run("INSERT INTO " + terms.relation().sql() + " SELECT "
                        + sources.stream()
                                .map(position -> Optional.ofNullable(staging.get(position))
                                        .map(StagedColumn::converted)
                                        .orElseGet(() ->
                                                engine.column("", source.names().get(position))))
                                .collect(joining(", "))
                        + " FROM "
                        + engine.sql(source));
        if (converts) {
            RuleTerms before =
                    new RuleTerms(Target.byNames(job.rule(), given, ownKey).build(), engine.relation(source));
            if (Census.take(engine, before).keys() != Census.take(engine, terms).keys()) {
                throw new KeeponeException("Different keys of " + source.label() + " become the same in the types of "
                        + table.label() + ". Give the key's columns the same types in both.");
            }
        }
        staging.values().forEach(new Precision(terms)::requireHeld);
    }
}
