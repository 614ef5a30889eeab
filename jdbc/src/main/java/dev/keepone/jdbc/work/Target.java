package dev.keepone.jdbc.work;

import dev.keepone.core.Columns;
import dev.keepone.core.Keep;
import dev.keepone.core.Key;
import dev.keepone.core.Match;
import dev.keepone.core.NullKeys;
import dev.keepone.core.Preference;
import dev.keepone.core.Rule;
import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.ColumnType;
import dev.keepone.core.sql.Relation;
import dev.keepone.core.sql.RuleTerms;
import dev.keepone.jdbc.Job;
import dev.keepone.jdbc.engine.Engine;
import dev.keepone.jdbc.engine.Session;
import dev.keepone.jdbc.engine.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A rule bound to a live table. */
public record Target(Engine engine, Table table, RuleTerms terms, boolean ordersAsText) {
    /** The cost of planning a join grows much faster than its number of terms, and engines limit that number. */
    private static final int MOST_TERMS_TO_JOIN_BY = 32;

    Target(Engine engine, Table table, RuleTerms terms) {
        this(engine, table, terms, false);
    }

    public static Target of(Engine engine, Job job) {
        Table table = engine.describe(job.table());
        engine.requireAllRows(table);
        engine.useUniversalTime(table);
        return new Target(
                engine,
                table,
                new RuleTerms(
                        job.rule(),
                        engine.relation(table).orderedBy(job.rowOrder().stream().toList())),
                job.ordersAsText());
    }

    Session session() {
        return engine.session();
    }

    Rule rule() {
        return terms.rule();
    }

    String sql() {
        return engine.sql(table);
    }

    List<String> keyNames() {
        return terms.keyColumns().stream().map(Column::name).toList();
    }

    /** The columns of the rule's order, as the table spells them. */
    List<String> orderNames() {
        return rule().order().stream()
                .map(term -> terms.names().names().get(terms.names().indexOf(term.column())))
                .toList();
    }

    /** Also refuses a rule that does not say who wins, even where nothing is duplicated. */
    void requireRankable() {
        terms.standing(RuleTerms.BARE);
        requireOrderable();
    }

    void requireOrderable() {
        requireOrderable(List.of(terms.relation()));
    }

    /** Throws if the rows of these relations, which have this table's order columns, would be ranked wrongly. */
    void requireOrderable(List<Relation> relations) {
        if (ordersAsText) {
            return;
        }
        List<Column> compared = Stream.concat(
                        orderedByValue(),
                        terms.relation().rowOrder().stream()
                                .filter(terms.names().names()::contains))
                .map(this::column)
                .toList();
        List<String> unjudged = engine.requireOrderable(
                relations, compared.stream().map(Column::name).distinct().toList());
        for (Column column : compared) {
            boolean mayBeText = column.type().kind() == ColumnType.Kind.TEXT
                    || column.type().kind() == ColumnType.Kind.UNKNOWN;
            if (mayBeText && unjudged.contains(column.name())) {
                new TextOrder(engine, relations, column.name()).requireFaithful();
            }
        }
    }

    /** Whether to find the repeated keys first, and rank only their rows. */
    boolean ranksRepeatsOnly() {
        return engine.ranksRepeatsOnly(table) && terms.partition(RuleTerms.BARE).size() <= MOST_TERMS_TO_JOIN_BY;
    }

    /** Whether a key's best rows can be equal in every order term, as they cannot if those take in the primary key. */
    boolean mayTie() {
        if (rule().order().isEmpty() || rule().keep() == Keep.NONE) {
            return false;
        }
        List<String> equalInATie = Stream.concat(
                        terms.keyColumns().stream().filter(column -> !terms.loosens(column)),
                        orderedByValue().map(this::column))
                .map(Column::name)
                .toList();
        return !equalInATie.containsAll(table.primaryKey()) || !engine.hasDistinctRows(table);
    }

    private Stream<String> orderedByValue() {
        return rule().preferences().stream()
                .filter(step -> step.winner() != Preference.Winner.ANY_VALUE)
                .map(Preference::column);
    }

    private Column column(String typed) {
        return terms.columns().get(terms.names().indexOf(typed));
    }

    /** The same table under another rule, or as another relation. */
    Target with(Rule rule, Relation relation) {
        return new Target(engine, table, new RuleTerms(rule, relation), ordersAsText);
    }

    /** This rule's key, with its columns named outright. */
    Rule.Builder keyByNames() {
        Map<Integer, String> key = new LinkedHashMap<>();
        keyNames().forEach(name -> key.put(terms.names().indexOf(name), name));
        return byNames(rule(), terms.names(), key);
    }

    /** A rule that compares keys as the given one does. Takes the positions of their columns, and new names. */
    static Rule.Builder byNames(Rule rule, Columns columns, Map<Integer, String> key) {
        List<String> ignoreCase = new ArrayList<>();
        List<String> trim = new ArrayList<>();
        key.forEach((position, name) -> {
            Match match = rule.match().of(columns, position);
            if (match.ignoreCase()) {
                ignoreCase.add(name);
            }
            if (match.trim()) {
                trim.add(name);
            }
        });
        return Rule.builder()
                .key(Key.of(List.copyOf(key.values())))
                .match(new Match(false, false, ignoreCase, trim))
                .nullKeys(rule.sparesKeylessRows() ? NullKeys.KEEP : NullKeys.EQUAL);
    }
}
