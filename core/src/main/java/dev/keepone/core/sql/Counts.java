package dev.keepone.core.sql;

import static dev.keepone.core.sql.RuleTerms.BARE;

import dev.keepone.core.Keep;
import dev.keepone.core.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The queries that count what a rule finds. None ends in a semicolon, so each can be nested. */
public final class Counts {
    private static final String SOURCE = "src";

    private final RuleTerms terms;
    private final Rule rule;
    private final Relation relation;
    private final Dialect dialect;

    public Counts(Rule rule, Relation relation) {
        this.terms = new RuleTerms(rule, relation);
        this.rule = rule;
        this.relation = relation;
        this.dialect = relation.dialect();
    }

    /** Each repeated key and its number of copies, most copies first. */
    public SqlText find() {
        List<Column> key = terms.keyColumns();
        // A qualified name cannot be taken for the alias that an aggregated key column gets.
        boolean plain = key.stream().allMatch(column -> isGrouped(BARE, column));
        String alias = plain ? BARE : SOURCE;
        String copies = terms.unusedName("copies");
        List<String> shown = new ArrayList<>();
        List<String> order = new ArrayList<>(List.of(copies + " DESC"));
        for (Column column : key) {
            shown.add(shown(alias, column));
            order.add(plain ? relation.name(column.name()) : Integer.toString(shown.size()));
        }
        return grouped(String.join(", ", shown) + ", COUNT(*) AS " + copies, alias)
                .line("HAVING COUNT(*) > 1")
                .line("ORDER BY " + String.join(", ", order));
    }

    /** No row if the key is unique. Otherwise one, with {@code duplicate_keys} and {@code extra_rows}. */
    public SqlText check() {
        SqlText totals = SqlText.of("SELECT COUNT(*) AS duplicate_keys, SUM(copies - 1) AS extra_rows")
                .line("FROM ")
                .bracketed(repeatedKeys())
                .append(dialect.alias("repeated"));
        return SqlText.of("SELECT duplicate_keys, extra_rows")
                .line("FROM ")
                .bracketed(totals)
                .append(dialect.alias("totals"))
                .line("WHERE duplicate_keys > 0");
    }

    /** A row for each repeated key, with only its {@code copies}. */
    public SqlText repeatedKeys() {
        return grouped("COUNT(*) AS copies", BARE).line("HAVING COUNT(*) > 1");
    }

    /** One row, whose {@code extra_rows} is the number of rows that the rule removes. */
    public SqlText removedRows() {
        return SqlText.of(
                        "SELECT COALESCE(SUM(copies" + (rule.keep() == Keep.NONE ? "" : " - 1") + "), 0) AS extra_rows")
                .line("FROM ")
                .bracketed(repeatedKeys())
                .append(dialect.alias("repeated"));
    }

    /**
     * One row of whole numbers: {@code rows_read}, {@code rows_removed}, {@code duplicate_keys}, {@code keyless_rows}
     * and {@code tied_keys}.
     */
    public SqlText summary() {
        return totals(findsTies() ? terms.preferred(BARE) : terms.partition(BARE), List.of(), List.of());
    }

    /**
     * As {@link #summary}, and from the same sort a last column, {@code losers}.
     *
     * @param id what identifies a row
     * @param aggregate makes an aggregate of an expression that is the id for a loser and null for any other row
     */
    public SqlText summaryWithLosers(String id, UnaryOperator<String> aggregate) {
        List<SqlText> carried = new ArrayList<>(List.of(SqlText.of(id + " AS " + terms.helper("id"))));
        String standing = terms.helper("row_num");
        if (rule.keep() == Keep.NONE) {
            standing = terms.helper("copies");
            carried.add(terms.standing(BARE).append(" AS " + standing));
        }
        String loser = "CASE WHEN " + terms.helper("keyless") + " = 0 AND " + standing + " > 1 THEN "
                + terms.helper("id") + " END";
        return totals(terms.order(BARE), carried, List.of(aggregate.apply(loser) + " AS losers"));
    }

    private boolean findsTies() {
        return !rule.order().isEmpty() && rule.keep() != Keep.NONE;
    }

    private SqlText totals(List<String> order, List<SqlText> carried, List<String> moreTotals) {
        String keyless = terms.helper("keyless");
        String rowNumber = terms.helper("row_num");
        String rank = terms.helper("rank");
        List<SqlText> windows = new ArrayList<>(carried);
        String isKeyless = terms.keyless(BARE)
                .map(test -> "CASE WHEN " + test + " THEN 1 ELSE 0 END")
                .orElse("0");
        windows.add(SqlText.of(isKeyless + " AS " + keyless));
        windows.add(terms.over("ROW_NUMBER()", BARE, order).append(" AS " + rowNumber));
        if (findsTies()) {
            windows.add(terms.over("RANK()", BARE, terms.preferred(BARE)).append(" AS " + rank));
        }
        String second = keyless + " = 0 AND " + rowNumber + " = 2";
        String removed = countOf(keyless + " = 0 AND " + rowNumber + " > 1")
                + (rule.keep() == Keep.NONE ? " + " + countOf(second) : "");
        List<String> totals = new ArrayList<>(List.of(
                "COUNT(*) AS rows_read",
                removed + " AS rows_removed",
                countOf(second) + " AS duplicate_keys",
                countOf(keyless + " = 1") + " AS keyless_rows",
                (findsTies() ? countOf(second + " AND " + rank + " = 1") : "0") + " AS tied_keys"));
        totals.addAll(moreTotals);
        return SqlText.of("SELECT")
                .list(totals.stream().map(SqlText::of).toList(), "  ")
                .line("FROM ")
                .bracketed(SqlText.of("SELECT").list(windows, "    ").line("FROM " + relation.sql()))
                .append(dialect.alias("ranked"));
    }

    private static String countOf(String condition) {
        return "COUNT(CASE WHEN " + condition + " THEN 1 END)";
    }

    private SqlText grouped(String selectList, String alias) {
        SqlText query = SqlText.of("SELECT " + selectList)
                .line("FROM " + relation.sql() + (alias.isEmpty() ? "" : dialect.alias(alias)));
        Optional<String> keyless = terms.keyless(alias);
        keyless.ifPresent(test -> query.line("WHERE NOT " + test));
        return query.line("GROUP BY " + String.join(", ", terms.partition(alias)));
    }

    private boolean isGrouped(String alias, Column column) {
        return terms.keyTerms(alias, column).contains(terms.column(alias, column.name()));
    }

    private String shown(String alias, Column column) {
        String value = terms.column(alias, column.name());
        if (isGrouped(alias, column)) {
            return value;
        }
        List<String> grouped = terms.keyTerms(alias, column);
        boolean hasMinimum =
                column.type().kind() != ColumnType.Kind.NESTED && column.type().kind() != ColumnType.Kind.OPAQUE;
        return (hasMinimum ? "MIN(" + value + ")" : grouped.getLast()) + " AS " + relation.name(column.name());
    }
}
