package dev.keepone.api;

import dev.keepone.core.Columns;
import dev.keepone.core.Keep;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Key;
import dev.keepone.core.Match;
import dev.keepone.core.NullKeys;
import dev.keepone.core.OrderTerm;
import dev.keepone.core.Projection;
import dev.keepone.core.RemovalLimit;
import dev.keepone.core.Rule;
import dev.keepone.core.RuleSentence;
import dev.keepone.core.RuleSyntax;
import dev.keepone.core.Ties;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.Schema;
import dev.keepone.core.sql.TableName;
import dev.keepone.files.io.Input;
import dev.keepone.files.order.OrderType;
import dev.keepone.formats.Imported;
import dev.keepone.formats.RuleFiles;
import dev.keepone.formats.Selection;
import dev.keepone.formats.yaml.YamlFormat;
import dev.keepone.jdbc.Database;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A rule for removing duplicates, and the way to apply it to files, a table or objects. Immutable and thread-safe.
 *
 * <pre>{@code
 * Summary summary = Dedup.byKey("order_id").max("loaded_at").onFiles(input).writeTo(output);
 * }</pre>
 *
 * <p>Each method that states a part of the rule means what the option of its name does. A column's name is taken as it
 * stands, with no quoting. Methods that take columns or terms add to those already there.
 */
public final class Dedup {
    private final Rule rule;

    /** What the rule's file says beside the rule. Null if there is none, so that no reader's class is loaded. */
    private final Imported.@Nullable OfRule file;

    /** Whether the rule's file keeps the last only to break the ties of a max or min, as CDAP does. */
    private final boolean lastOnlyForTies;

    private Dedup(Rule rule, Imported.@Nullable OfRule file, boolean lastOnlyForTies) {
        this.rule = rule;
        this.file = file;
        this.lastOnlyForTies = lastOnlyForTies;
    }

    /** Rows are duplicates when they are equal in every column. */
    public static Dedup wholeRows() {
        return of(Rule.builder().build());
    }

    public static Dedup byKey(String... columns) {
        return of(Rule.builder().key(Key.of(List.of(columns))).build());
    }

    public static Dedup byAllExcept(String... columns) {
        return of(Rule.builder().key(Key.allExcept(List.of(columns))).build());
    }

    public static Dedup of(Rule rule) {
        return new Dedup(rule, null, false);
    }

    @Internal
    public static Dedup ofFile(Imported.OfRule file) {
        Rule rule = file.rule();
        return new Dedup(rule, file, rule.keepsFirstWhenNull() && !hasDirection(rule.order()));
    }

    /** Reads a keepone rule file, a CDAP plugin or pipeline, a Koheesio configuration or a DataStage export. */
    public static Dedup load(Path file) {
        return load(file, Selection.ALL);
    }

    /** Reads one job or stage of a file, with values for its parameters. Show the user its {@link #warnings}. */
    public static Dedup load(Path file, Selection selection) {
        Imported.OfRule loaded = RuleFiles.load(file, selection).asRule();
        if (loaded.hints().modify().isPresent()) {
            throw new KeeponeException(file + " has the field \"modify\", which only the command line applies.");
        }
        return ofFile(loaded);
    }

    /** Another rule, which keeps what this one's file says of the input. */
    @Internal
    public Dedup with(Rule changed) {
        return with(changed, false);
    }

    private Dedup with(Rule changed, boolean stillOnlyForTies) {
        return new Dedup(changed, file == null ? null : file.with(changed), stillOnlyForTies);
    }

    private Dedup with(Rule.Builder changed) {
        return with(changed.build(), lastOnlyForTies);
    }

    /** Compares these columns of the key in lower case; with none named, all of them. */
    public Dedup ignoreCase(String... columns) {
        Match match = rule.match();
        return matching(new Match(
                match.ignoreCase() || columns.length == 0,
                match.trim(),
                plus(match.ignoreCaseIn(), columns),
                match.trimIn()));
    }

    /** Compares these columns of the key without their outer spaces; with none named, all of them. */
    public Dedup trim(String... columns) {
        Match match = rule.match();
        return matching(new Match(
                match.ignoreCase(),
                match.trim() || columns.length == 0,
                match.ignoreCaseIn(),
                plus(match.trimIn(), columns)));
    }

    private Dedup matching(Match match) {
        match.requireWithin(rule.key());
        return with(rule.toBuilder().match(match));
    }

    /** The highest or latest value wins. */
    public Dedup max(String column) {
        return orderBy(OrderTerm.of(column, OrderTerm.Kind.MAX));
    }

    /** The lowest or earliest value wins. */
    public Dedup min(String column) {
        return orderBy(OrderTerm.of(column, OrderTerm.Kind.MIN));
    }

    /** A row that has a value wins. */
    public Dedup any(String column) {
        return orderBy(OrderTerm.of(column, OrderTerm.Kind.ANY));
    }

    /**
     * Takes terms such as {@code OrderTerm.desc("at").nullsFirst()}. A direction replaces the tie-break of a rule from
     * CDAP, which would reverse it, so a remaining tie then goes to the first row.
     */
    public Dedup orderBy(OrderTerm... terms) {
        Rule.Builder changed = rule.toBuilder().order(plus(rule.order(), terms));
        if (lastOnlyForTies && hasDirection(List.of(terms))) {
            changed.keep(Keep.FIRST).ties(rule.ties() == Ties.FIRST_WHEN_NULL ? Ties.STABLE : rule.ties());
            return with(changed.build());
        }
        return with(changed);
    }

    private static boolean hasDirection(List<OrderTerm> terms) {
        return terms.stream()
                .anyMatch(term -> term.kind() == OrderTerm.Kind.ASCENDING || term.kind() == OrderTerm.Kind.DESCENDING);
    }

    /** Takes terms as they are typed: {@code column [asc|desc] [nulls first|last], ...}. */
    public Dedup orderBy(String terms) {
        return orderBy(RuleSyntax.order(terms).toArray(OrderTerm[]::new));
    }

    public Dedup keep(Keep keep) {
        return with(rule.toBuilder().keep(keep).build());
    }

    public Dedup nullKeys(NullKeys nullKeys) {
        return with(rule.toBuilder().nullKeys(nullKeys));
    }

    public Dedup ties(Ties ties) {
        return with(rule.toBuilder().ties(ties));
    }

    public Dedup select(String... columns) {
        Projection old = rule.projection();
        return with(
                rule.toBuilder().projection(new Projection(plus(old.select(), columns), old.drop(), old.renames())));
    }

    public Dedup drop(String... columns) {
        Projection old = rule.projection();
        return with(
                rule.toBuilder().projection(new Projection(old.select(), plus(old.drop(), columns), old.renames())));
    }

    public Dedup rename(String column, String newName) {
        Projection old = rule.projection();
        Projection.Rename[] added = {new Projection.Rename(newName, column)};
        return with(rule.toBuilder().projection(new Projection(old.select(), old.drop(), plus(old.renames(), added))));
    }

    /** Adds a column that holds each survivor's rank, which is 1. */
    public Dedup rankColumn(String name) {
        return with(rule.toBuilder().rank(new Rule.Rank(name, false)));
    }

    /** Writes the losers too, with each row's rank in its key. */
    public Dedup rankAllRows(String name) {
        return with(rule.toBuilder().rank(new Rule.Rank(name, true)));
    }

    /** Fails, changing nothing, rather than remove more than this: a number of rows, or a share such as "2.5%". */
    public Dedup maxRemoved(String limit) {
        return with(rule.toBuilder().maxRemoved(RemovalLimit.parse(limit)));
    }

    private static <T> List<T> plus(List<T> old, T[] added) {
        return Stream.concat(old.stream(), List.of(added).stream()).toList();
    }

    /** Takes CSV, TSV or JSON Lines, or Parquet files and folders. Several are read as one. */
    public FileJob onFiles(Path... files) {
        return onInputs(Stream.of(files).map(Input::of).toList());
    }

    @Internal
    public FileJob onInputs(List<Input> inputs) {
        return FileJob.of(this, inputs);
    }

    /** The types of order columns in text: those stated, and those of the rule's file for the others. */
    @Internal
    public Map<String, OrderType> orderTypes(Map<String, OrderType> stated) {
        if (file == null) {
            return stated;
        }
        Columns overridden = new Columns("The types", List.copyOf(stated.keySet()));
        Map<String, OrderType> types = new LinkedHashMap<>(stated);
        file.orderTypes().forEach((column, type) -> {
            if (overridden.matches(column).isEmpty()) {
                types.put(column, OrderType.parse(type));
            }
        });
        return types;
    }

    /**
     * Takes a table of PostgreSQL, MariaDB, MySQL, SQLite or DuckDB.
     *
     * @param connection in autocommit mode. It stays the caller's, and is never closed.
     * @param table as it is typed in SQL, perhaps with a schema and quotes
     */
    public TableJob onTable(Connection connection, String table) {
        return TableJob.on(connection, this, table);
    }

    /** Takes a table of a database that stays the caller's to close. */
    public TableJob onTable(Database database, String table) {
        return TableJob.in(database, this, table);
    }

    /** Takes the caller's own objects. A record's components are its columns; {@link ObjectJob#column} adds others. */
    public <T> ObjectJob<T> onObjects(Class<T> type) {
        return ObjectJob.of(rule, type);
    }

    /** Writes SQL for a table that is named as it is typed. It connects to nothing. */
    public SqlJob sql(Dialect dialect, String table) {
        return sql(dialect, TableName.parse(table));
    }

    public SqlJob sql(Dialect dialect, TableName table) {
        return SqlJob.of(this, dialect, table);
    }

    Optional<Schema> declaredSchema() {
        return file == null ? Optional.empty() : file.schema();
    }

    /** Whether another product would choose by the order in which rows arrive, which a table does not have. */
    boolean reliesOnArrival() {
        return file != null
                && file.hints().foreign()
                && rule.order().isEmpty()
                && rule.keep() != Keep.NONE
                && rule.key().kind() == Key.Kind.COLUMNS;
    }

    /** The rule for a table with no row order. An order by the key leaves everything to the tie-break. */
    Rule withoutArrival() {
        return reliesOnArrival() && rule.keep() == Keep.LAST
                ? orderBy(rule.key().names().stream().map(OrderTerm::asc).toArray(OrderTerm[]::new)).rule
                : rule;
    }

    /** The rule as a value, with equality. */
    public Rule rule() {
        return rule;
    }

    /** What the user should know of the file that the rule was loaded from, a sentence each. */
    public List<String> warnings() {
        return file == null ? List.of() : file.warnings();
    }

    /** A rule file that {@link #load} reads as the same rule, in this release and every later one. */
    public String toYaml() {
        return YamlFormat.write(file == null ? Imported.OfRule.of(rule) : file);
    }

    /** What the rule does, in words. */
    @Override
    public String toString() {
        return RuleSentence.of(rule);
    }
}
