package dev.keepone.core.sql;

import static dev.keepone.core.sql.RuleTerms.BARE;

import dev.keepone.core.Keep;
import dev.keepone.core.Projection;
import dev.keepone.core.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The queries that give a rule's survivors and losers. None ends in a semicolon, so each can be nested. */
public final class Queries {
    private static final String SOURCE_ALIAS = "src";

    private final RuleTerms terms;
    private final Rule rule;
    private final Relation relation;
    private final Dialect dialect;
    private final Traits traits;

    public Queries(Rule rule, Relation relation) {
        this.terms = new RuleTerms(rule, relation);
        this.rule = rule;
        this.relation = relation;
        this.dialect = relation.dialect();
        this.traits = dialect.traits();
    }

    public RuleTerms terms() {
        return terms;
    }

    /** The survivors, with the rule's projection and rank column, in no particular order. */
    public SqlText select() {
        if (distinctIsExact()) {
            return selectList("SELECT DISTINCT", outputs(List.of())).line("FROM " + relation.sql());
        }
        // QUALIFY sees the select list's aliases, and a rename could give one a key column's name.
        if (traits.qualify
                && rule.rank().isEmpty()
                && rule.projection().renames().isEmpty()) {
            return qualified();
        }
        if (starKeepsHelper() && !traits.rowId.isEmpty()) {
            return dialect == Dialect.POSTGRES ? byRowValue() : byRowId();
        }
        return ranked();
    }

    /** As {@link #select}, but with the {@link #leftoverColumn} at the end where that would be refused. */
    public SqlText selectAllowingLeftover() {
        if (leftoverColumn().isEmpty()) {
            return select();
        }
        return fromRanked(List.of("*"), List.of(terms.standing(BARE).append(" AS " + standingName())))
                .line("WHERE " + standingName() + " = 1" + orKeyless());
    }

    /** The helper column that only a column list could keep out of the result. */
    public Optional<String> leftoverColumn() {
        return starKeepsHelper() && traits.rowId.isEmpty() && !distinctIsExact()
                ? Optional.of(standingName())
                : Optional.empty();
    }

    /** What a reader of {@link #selectAllowingLeftover} has to know. */
    public Optional<String> leftoverCaveat() {
        return leftoverColumn()
                .map(name -> "Without the column list (--schema), the result ends in an extra column, " + name + ".");
    }

    /** The losers, with all their columns and then the hidden row order columns. */
    public SqlText removed() {
        terms.requireSchema("list the removed rows");
        List<String> all = Stream.concat(terms.names().names().stream(), terms.hiddenColumns().stream())
                .map(relation::name)
                .toList();
        return fromRanked(all, List.of(terms.standing(BARE).append(" AS " + standingName())))
                .line("WHERE " + standingName() + " > 1"
                        + terms.keyless(BARE)
                                .map(keyless -> " AND NOT " + keyless)
                                .orElse(""));
    }

    /**
     * The losers' values of some expressions, as {@code id_1}, {@code id_2} and so on: a primary key's columns, or
     * those of {@link Dialect#rowId}. Only these and the key and order columns are sorted.
     */
    public SqlText loserIds(List<String> idExpressions) {
        List<SqlText> inner = new ArrayList<>();
        List<String> ids = new ArrayList<>();
        for (String expression : idExpressions) {
            String id = terms.helper("id_" + (ids.size() + 1));
            inner.add(SqlText.of(expression + " AS " + id));
            ids.add(id + " AS id_" + (ids.size() + 1));
        }
        inner.add(terms.sparingKeyless(terms.standing(BARE)).append(" AS " + standingName()));
        return SqlText.of("SELECT " + String.join(", ", ids))
                .line("FROM ")
                .bracketed(SqlText.of("SELECT").list(inner, "    ").line("FROM " + relation.sql()))
                .append(dialect.alias("ranked"))
                .line("WHERE " + standingName() + " > 1");
    }

    /** The columns of {@link #select}. */
    public Schema resultSchema() {
        terms.requireSchema("give the result's schema");
        List<Column> result = new ArrayList<>();
        for (Projection.Output output : rule.outputs(terms.names())) {
            result.add(terms.columns().get(output.source()).named(output.name()));
        }
        rule.rank().ifPresent(rank -> result.add(Column.of(rank.column(), "bigint")));
        return Schema.of(result);
    }

    /** Whether the result is every column, with neither a list of them nor a way to leave the helper column out. */
    private boolean starKeepsHelper() {
        return isStar() && rule.projection().changesNothing() && rule.rank().isEmpty() && traits.starExcept.isEmpty();
    }

    private boolean distinctIsExact() {
        if (!terms.copiesAreEqual() || rule.keep() == Keep.NONE || rule.rank().isPresent()) {
            return false;
        }
        if (relation.schema().isEmpty()) {
            return rule.projection().changesNothing() && !traits.looseEquality;
        }
        return rule.outputs(terms.names()).size() == terms.columns().size()
                && terms.partition(BARE)
                        .equals(terms.names().names().stream()
                                .map(relation::name)
                                .toList());
    }

    private SqlText qualified() {
        // Redshift would take QUALIFY for the table's alias.
        String alias = dialect == Dialect.REDSHIFT ? dialect.alias(SOURCE_ALIAS) : "";
        List<String> outputs = new ArrayList<>(outputs(List.of()));
        return selectList("SELECT", outputs)
                .line("FROM " + relation.sql() + alias)
                .line("QUALIFY")
                .indented(terms.standing(BARE).append(" = 1" + orKeyless()));
    }

    /** PostgreSQL can carry a row as one value. Unlike its row ids, that works on views and foreign tables too. */
    private SqlText byRowValue() {
        String row = terms.helper("row");
        return SqlText.of("SELECT (" + row + ").*")
                .line("FROM ")
                .bracketed(SqlText.of("SELECT")
                        .list(
                                List.of(
                                        SqlText.of(row),
                                        terms.sparingKeyless(terms.standing(BARE))
                                                .append(" AS " + standingName())),
                                "    ")
                        .line("FROM " + relation.sql() + dialect.alias(row)))
                .append(dialect.alias("ranked"))
                .line("WHERE " + standingName() + " = 1");
    }

    private SqlText byRowId() {
        String id = traits.rowId.getFirst();
        SqlText select = SqlText.of("SELECT *").line("FROM " + relation.sql());
        if (dialect == Dialect.SQLITE) {
            // Some builds give a view's rows a null id, and so no survivors. A bad JSON path stops with a message.
            id = "COALESCE(" + id + ", JSON_EXTRACT('0', 'keepone: a view needs --schema or --columns'))";
        }
        return select.line("WHERE " + id + " NOT IN ").bracketed(loserIds(traits.rowId));
    }

    private SqlText ranked() {
        String rowNumber = terms.helper("row_num");
        List<String> helpers = new ArrayList<>();
        List<SqlText> windows = new ArrayList<>();
        if (rule.keep() != Keep.NONE || rule.rank().isPresent()) {
            helpers.add(rowNumber);
            windows.add(terms.rowNumber(BARE).append(" AS " + rowNumber));
        }
        if (rule.keep() == Keep.NONE && !rule.writesAllRows()) {
            helpers.add(standingName());
            windows.add(terms.standing(BARE).append(" AS " + standingName()));
        }
        List<String> outputs = new ArrayList<>(outputs(helpers));
        rule.rank()
                .ifPresent(rank -> outputs.add(
                        terms.sparingKeyless(SqlText.of(rowNumber)) + " AS " + relation.name(rank.column())));
        SqlText select = fromRanked(outputs, windows);
        return rule.writesAllRows() ? select : select.line("WHERE " + standingName() + " = 1" + orKeyless());
    }

    private SqlText fromRanked(List<String> outputs, List<SqlText> windows) {
        // Oracle has no bare star beside other columns.
        boolean aliased = dialect == Dialect.ORACLE;
        List<SqlText> inner = new ArrayList<>();
        inner.add(SqlText.of(aliased ? SOURCE_ALIAS + ".*" : "*"));
        inner.addAll(windows);
        return selectList("SELECT", outputs)
                .line("FROM ")
                .bracketed(SqlText.of("SELECT")
                        .list(inner, "    ")
                        .line("FROM " + relation.sql() + (aliased ? dialect.alias(SOURCE_ALIAS) : "")))
                .append(dialect.alias("ranked"));
    }

    private static SqlText selectList(String keyword, List<String> outputs) {
        if (outputs.equals(List.of("*"))) {
            return SqlText.of(keyword + " *");
        }
        return SqlText.of(keyword).list(outputs.stream().map(SqlText::of).toList(), "  ");
    }

    private boolean isStar() {
        return relation.schema().isEmpty() && rule.projection().select().isEmpty();
    }

    private List<String> outputs(List<String> helpers) {
        if (isStar()) {
            return List.of(star(helpers));
        }
        List<String> outputs = new ArrayList<>();
        for (Projection.Output output : rule.outputs(terms.names())) {
            String source = terms.names().names().get(output.source());
            outputs.add(relation.name(source)
                    + (source.equals(output.name()) ? "" : " AS " + relation.name(output.name())));
        }
        return List.copyOf(outputs);
    }

    private String star(List<String> helpers) {
        if (!rule.projection().renames().isEmpty()) {
            terms.requireSchema("rename a column");
        }
        if (!rule.projection().drop().isEmpty() && traits.starExcept.isEmpty()) {
            terms.requireSchema("leave a column out");
        }
        List<String> excluded = Stream.concat(rule.projection().drop().stream().map(relation::name), helpers.stream())
                .toList();
        if (excluded.isEmpty()) {
            return "*";
        }
        if (traits.starExcept.isEmpty()) {
            terms.requireSchema("name the columns of its result");
        }
        return "* " + traits.starExcept + " (" + String.join(", ", excluded) + ")";
    }

    private String standingName() {
        return terms.helper(rule.keep() == Keep.NONE ? "copies" : "row_num");
    }

    private String orKeyless() {
        return terms.keyless(BARE).map(keyless -> " OR " + keyless).orElse("");
    }
}
