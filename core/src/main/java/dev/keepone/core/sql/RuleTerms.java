package dev.keepone.core.sql;

import dev.keepone.core.Columns;
import dev.keepone.core.Keep;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Key;
import dev.keepone.core.Match;
import dev.keepone.core.OrderTerm;
import dev.keepone.core.Preference;
import dev.keepone.core.Projection;
import dev.keepone.core.Rule;
import dev.keepone.core.Ties;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * A rule bound to a relation's columns: the expressions that every query and script is made of. An alias parameter
 * qualifies the columns; {@link #BARE} leaves them unqualified.
 */
public final class RuleTerms {
    public static final String BARE = "";

    private final Rule rule;
    private final Relation relation;
    private final Comparisons comparisons;
    private final List<Column> columns;
    private final Columns names;
    private final Set<String> takenNames = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    public RuleTerms(Rule rule, Relation relation) {
        this.rule = rule;
        this.relation = relation;
        this.comparisons = new Comparisons(relation.dialect());
        this.columns = relation.schema().map(Schema::columns).orElseGet(() -> namedColumns(rule, relation));
        this.names =
                new Columns(relation.label(), columns.stream().map(Column::name).toList());
        rule.namedColumns().forEach(names::indexOf);
        for (OrderTerm term : rule.order()) {
            Column column = columns.get(names.indexOf(term.column()));
            column.type().requireSuits(term, relation.label());
            if (term.kind() != OrderTerm.Kind.ANY) {
                comparisons.requireTrueOrder(column);
            }
        }
        takenNames.addAll(names.names());
        takenNames.addAll(relation.rowOrder());
        rule.projection().renames().stream().map(Projection.Rename::to).forEach(takenNames::add);
        rule.rank().ifPresent(rank -> takenNames.add(rank.column()));
    }

    private static List<Column> namedColumns(Rule rule, Relation relation) {
        Set<String> seen = new HashSet<>();
        return Stream.concat(rule.namedColumns().stream(), relation.rowOrder().stream())
                .filter(name -> seen.add(relation.exactNames() ? name : name.toLowerCase(Locale.ROOT)))
                .map(name -> new Column(name, ColumnType.UNKNOWN, true))
                .toList();
    }

    public Rule rule() {
        return rule;
    }

    public Relation relation() {
        return relation;
    }

    /** The schema's columns or, without a schema, those that the rule names. */
    public List<Column> columns() {
        return columns;
    }

    public Columns names() {
        return names;
    }

    /** The row order columns that the schema lacks. */
    public List<String> hiddenColumns() {
        return relation.rowOrder().stream()
                .filter(name ->
                        !names.names().contains(name) && relation.schema().isPresent())
                .toList();
    }

    public List<Column> keyColumns() {
        if (rule.key().kind() != Key.Kind.COLUMNS) {
            requireSchema(rule.key().kind() == Key.Kind.WHOLE_ROW ? "compare whole rows" : "apply --key-except");
        }
        return rule.key().indexesIn(names).stream().map(columns::get).toList();
    }

    /** How one of the key's columns is compared. */
    public Match matchOf(Column column) {
        return rule.match().of(names, names.indexOf(column.name()));
    }

    /** Whether different values in one of the key's columns can match. */
    public boolean loosens(Column column) {
        return Comparisons.loosens(matchOf(column), column);
    }

    /** The schema, which the SQL needs in order to do what the words say. */
    public Schema requireSchema(String purpose) {
        return relation.schema()
                .orElseThrow(
                        () -> new KeeponeException("This " + relation.dialect().id()
                                + " SQL needs the table's column list to " + purpose
                                + ". Give it with --schema FILE or --columns a,b,c, or read it with --db URL."));
    }

    /** A name, ready for SQL, that no column of the input or the result has. */
    public String helper(String stem) {
        // Without the column list, only an unlikely name is safe.
        boolean brief = relation.schema().isPresent() && relation.dialect().allowsLeadingUnderscore();
        return unusedName((brief ? "_" : "keepone_") + stem);
    }

    String unusedName(String wanted) {
        String name = wanted;
        for (int attempt = 2; takenNames.contains(name); attempt++) {
            name = wanted + "_" + attempt;
        }
        return name;
    }

    public String column(String alias, String name) {
        return (alias.isEmpty() ? "" : alias + ".") + relation.name(name);
    }

    /** The terms for PARTITION BY or GROUP BY. There may be several for one column. */
    public List<String> partition(String alias) {
        return keyColumns().stream()
                .flatMap(column -> keyTerms(alias, column).stream())
                .toList();
    }

    List<String> keyTerms(String alias, Column column) {
        return comparisons.equalityTerms(column, column(alias, column.name()), matchOf(column));
    }

    /** The condition for a row that is nobody's duplicate, if the rule spares such rows and there can be any. */
    public Optional<String> keyless(String alias) {
        if (!rule.sparesKeylessRows() || !keyColumns().stream().allMatch(this::keyMayBeNull)) {
            return Optional.empty();
        }
        List<String> tests = keyColumns().stream()
                .map(column -> comparisons.presence(column, column(alias, column.name()), matchOf(column)) + " IS NULL")
                .toList();
        return Optional.of(tests.size() == 1 ? tests.getFirst() : "(" + String.join(" AND ", tests) + ")");
    }

    private boolean keyMayBeNull(Column column) {
        return column.nullable() || (matchOf(column).trim() && loosens(column));
    }

    /** The ORDER BY terms of the rule's own order, winner first, without the tie-break. May be empty. */
    public List<String> preferred(String alias) {
        return orderTerms(alias, rule.preferences());
    }

    /** The ORDER BY terms that put the winner first, tie-break included. Never empty. */
    public List<String> order(String alias) {
        if (rule.keep() == Keep.LAST
                && rule.order().isEmpty()
                && relation.rowOrder().isEmpty()
                && !copiesAreEqual()) {
            throw new KeeponeException("A table has no row order, so --keep last does not say which row to keep."
                    + " Add --order-by, or --row-order with a column that grows as rows arrive.");
        }
        List<String> terms = new ArrayList<>(preferred(alias));
        terms.addAll(firstAmongNulls(alias));
        terms.addAll(orderTerms(alias, tieBreak()));
        // Most engines demand an ORDER BY. The key is constant within its partition, so it chooses nothing.
        return terms.isEmpty() ? partition(alias) : terms;
    }

    /** Only a row order or a primary key says which row is first. The terms are null for a row with an order value. */
    private List<String> firstAmongNulls(String alias) {
        boolean positioned = !relation.rowOrder().isEmpty()
                || relation.schema()
                        .filter(schema -> !schema.primaryKey().isEmpty())
                        .isPresent();
        List<String> terms = new ArrayList<>();
        if (rule.keepsFirstWhenNull() && positioned) {
            for (Preference step : tieBreak()) {
                Column column = resolve(step.column());
                String value =
                        "CASE WHEN " + lacksOrderValues(alias) + " THEN " + column(alias, column.name()) + " END";
                terms.addAll(comparisons.orderTerms(
                        column, value, new Preference(column.name(), Preference.Winner.LOWEST, false)));
            }
        }
        return terms;
    }

    private String lacksOrderValues(String alias) {
        return String.join(
                " AND ",
                rule.order().stream()
                        .map(term -> column(alias, resolve(term.column()).name()) + " IS NULL")
                        .toList());
    }

    /** Whether the rows of a key are equal in every column, so that it cannot matter which is kept. */
    boolean copiesAreEqual() {
        return rule.key().kind() == Key.Kind.WHOLE_ROW && rule.match().isExact();
    }

    private List<String> orderTerms(String alias, List<Preference> preferences) {
        List<String> terms = new ArrayList<>();
        Set<String> constant = constantColumns();
        for (Preference preference : preferences) {
            Column column = resolve(preference.column());
            Column ordered = constant.contains(column.name()) ? column.notNull() : column;
            terms.addAll(comparisons.orderTerms(ordered, column(alias, column.name()), preference));
        }
        return terms;
    }

    private Column resolve(String name) {
        return hiddenColumns().contains(name) ? Column.of(name, "bigint").notNull() : columns.get(names.indexOf(name));
    }

    /** The columns that have one value in all the rows of a key. */
    Set<String> constantColumns() {
        Set<String> constant = new HashSet<>();
        for (Column column : keyColumns()) {
            if (!loosens(column)) {
                constant.add(column.name());
            }
        }
        return constant;
    }

    private List<Preference> tieBreak() {
        List<String> deciding = new ArrayList<>(relation.rowOrder());
        if (rule.ties() != Ties.ANY && hiddenColumns().isEmpty()) {
            relation.schema().ifPresent(schema -> deciding.addAll(identifying(schema)));
        }
        Set<String> settled = constantColumns();
        for (Preference preference : rule.preferences()) {
            if (preference.winner() != Preference.Winner.ANY_VALUE) {
                settled.add(resolve(preference.column()).name());
            }
        }
        Preference.Winner winner = rule.keep() == Keep.LAST ? Preference.Winner.HIGHEST : Preference.Winner.LOWEST;
        return deciding.stream()
                .filter(name -> settled.add(resolve(name).name()))
                .map(name -> new Preference(name, winner, false))
                .toList();
    }

    private List<String> identifying(Schema schema) {
        if (!schema.primaryKey().isEmpty()) {
            return schema.primaryKey();
        }
        return columns.stream().filter(comparisons::canOrder).map(Column::name).toList();
    }

    /** A window function over the rows of a key, such as {@code COUNT(*)}, in the given order if there is one. */
    public SqlText over(String function, String alias, List<String> order) {
        SqlText window = SqlText.of("PARTITION BY " + String.join(", ", partition(alias)));
        if (!order.isEmpty()) {
            window.line("ORDER BY " + String.join(", ", order));
        }
        return SqlText.of(function + " OVER ").bracketed(window);
    }

    /** A row's place among the rows of its key. Keyless rows are numbered together: see {@link #keyless}. */
    public SqlText rowNumber(String alias) {
        return over("ROW_NUMBER()", alias, order(alias));
    }

    /** What is 1 for a survivor and more for a loser. Keyless rows survive whatever it is. */
    public SqlText standing(String alias) {
        return rule.keep() == Keep.NONE ? over("COUNT(*)", alias, List.of()) : rowNumber(alias);
    }

    /** Makes an unqualified rank or standing 1 for a keyless row. */
    public SqlText sparingKeyless(SqlText number) {
        keyless(BARE)
                .ifPresent(keyless ->
                        number.prepend("CASE WHEN " + keyless + " THEN 1 ELSE ").append(" END"));
        return number;
    }

    /** The join condition for two rows with equal keys. It is null-safe only where it has to be. */
    public String sameKey(String left, String right) {
        List<Column> key = keyColumns();
        List<String> conditions = new ArrayList<>();
        for (Column column : key) {
            boolean nullsMatch = keyMayBeNull(column) && !(key.size() == 1 && rule.sparesKeylessRows());
            List<String> leftTerms = joinTerms(left, column);
            List<String> rightTerms = joinTerms(right, column);
            for (int index = 0; index < leftTerms.size(); index++) {
                conditions.add(
                        nullsMatch
                                ? relation.dialect().nullSafeEquals(leftTerms.get(index), rightTerms.get(index))
                                : leftTerms.get(index) + " = " + rightTerms.get(index));
            }
        }
        if (key.size() > 1) {
            keyless(left).ifPresent(keyless -> conditions.add("NOT " + keyless));
        }
        return String.join(" AND ", conditions);
    }

    /** Exact text is also equal by its own collation, and saying so lets the engine use an index on the column. */
    private List<String> joinTerms(String alias, Column column) {
        List<String> terms = new ArrayList<>(keyTerms(alias, column));
        String value = column(alias, column.name());
        if (column.type().kind() == ColumnType.Kind.TEXT && !loosens(column) && !terms.contains(value)) {
            terms.add(0, value);
        }
        return terms;
    }

    /**
     * The condition that a newly arrived row takes the place of a stored one with the same key. When the order leaves
     * them equal, the stored row stays unless the rule keeps the last and the new row differs.
     */
    public SqlText replaces(String arrived, String stored) {
        SqlText cases = new SqlText();
        for (Preference preference : rule.preferences()) {
            Column column = resolve(preference.column());
            addCases(cases, column, preference, column(arrived, column.name()), column(stored, column.name()));
        }
        if (rule.keepsFirstWhenNull()) {
            cases.line("WHEN " + lacksOrderValues(arrived) + " THEN 0");
        }
        String onTie = "0";
        if (rule.keep() == Keep.LAST) {
            requireSchema("tell whether a row has changed");
            if (columns.stream().allMatch(comparisons::canOrder)) {
                cases.line("WHEN " + sameValues(arrived, stored) + " THEN 0");
            }
            onTie = "1";
        }
        if (cases.toString().isEmpty()) {
            return SqlText.of(onTie + " = 1");
        }
        return SqlText.of("CASE").indented(cases.line("ELSE " + onTie)).line("END = 1");
    }

    private void addCases(SqlText cases, Column column, Preference preference, String arrived, String stored) {
        if (column.nullable()) {
            int nullWins = preference.nullWins() ? 1 : 0;
            cases.line("WHEN " + arrived + " IS NULL AND " + stored + " IS NOT NULL THEN " + nullWins);
            cases.line("WHEN " + arrived + " IS NOT NULL AND " + stored + " IS NULL THEN " + (1 - nullWins));
        }
        if (preference.winner() == Preference.Winner.ANY_VALUE) {
            return;
        }
        int higherWins = preference.winner() == Preference.Winner.HIGHEST ? 1 : 0;
        List<String> arrivedValues = comparisons.orderValues(column, arrived);
        List<String> storedValues = comparisons.orderValues(column, stored);
        for (int index = 0; index < arrivedValues.size(); index++) {
            cases.line("WHEN " + arrivedValues.get(index) + " > " + storedValues.get(index) + " THEN " + higherWins);
            cases.line(
                    "WHEN " + arrivedValues.get(index) + " < " + storedValues.get(index) + " THEN " + (1 - higherWins));
        }
    }

    /** The condition that two rows are exactly equal in every column. */
    public String sameValues(String left, String right) {
        List<String> conditions = new ArrayList<>();
        for (Column column : columns) {
            List<String> leftTerms = comparisons.equalityTerms(column, column(left, column.name()), Match.EXACT);
            List<String> rightTerms = comparisons.equalityTerms(column, column(right, column.name()), Match.EXACT);
            for (int index = 0; index < leftTerms.size(); index++) {
                conditions.add(relation.dialect().nullSafeEquals(leftTerms.get(index), rightTerms.get(index)));
            }
        }
        return String.join(" AND ", conditions);
    }

    /** Where the choice of survivors falls short of the rule for want of a schema, a sentence each. */
    public List<String> caveats() {
        List<String> caveats = new ArrayList<>();
        if (rule.keep() == Keep.NONE || copiesAreEqual()) {
            return caveats;
        }
        if (rule.ties() != Ties.ANY
                && relation.schema().isEmpty()
                && relation.rowOrder().isEmpty()) {
            caveats.add("Without the column list (--schema), the engine chooses among rows that tie in the order.");
        }
        boolean untyped = Stream.concat(rule.preferences().stream(), tieBreak().stream())
                .anyMatch(step -> resolve(step.column()).type().kind() == ColumnType.Kind.UNKNOWN);
        if (untyped && relation.dialect().traits().looseOrder) {
            caveats.add("Without column types (--schema), text is ordered by its collation, not by code point.");
        }
        return caveats;
    }
}
