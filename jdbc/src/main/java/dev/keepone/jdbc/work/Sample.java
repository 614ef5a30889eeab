package dev.keepone.jdbc.work;

import static java.util.stream.Collectors.joining;

import dev.keepone.core.Findings;
import dev.keepone.core.Keep;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Rule;
import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.RuleTerms;
import dev.keepone.jdbc.engine.Engine;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The largest groups of a table, and the totals of all its repeated keys, from one reading of a list of those. */
final class Sample {
    private static final String TOTALS = "repeated_keys, repeated_rows";

    private static final String ROW = Ranking.ROW;

    private final Target target;
    private final Engine engine;
    private final RuleTerms terms;
    private final Ranking ranking;
    private final String byGroup;
    private final String largest;
    private final int rowsInEach;

    /** Takes the name of a table of {@link Ranking#repeatedKeys}. */
    Sample(Target target, String repeated, int groups, int rowsInEach) {
        if (groups < 0 || rowsInEach < 0) {
            throw new KeeponeException("--groups and --rows cannot be negative.");
        }
        this.target = target;
        this.engine = target.engine();
        this.terms = target.terms();
        this.ranking = new Ranking(target);
        this.rowsInEach = rowsInEach;
        this.byGroup = "listed." + ranking.copies() + " DESC, listed." + String.join(", listed.", ranking.keyTerms());
        this.largest = "(SELECT listed.*, COUNT(*) OVER () AS " + terms.helper("keys") + ", SUM(" + ranking.copies()
                + ") OVER () AS " + terms.helper("rows") + " FROM " + repeated + " AS listed ORDER BY " + byGroup
                + " LIMIT "
                + Math.max(1, groups) + ") AS listed";
    }

    /** Whether each key is grouped by its very values, so that {@link #keysQuery} can show them. */
    boolean listsValues() {
        List<String> partition = terms.partition(ROW);
        List<Column> key = terms.keyColumns();
        return partition.size() == key.size()
                && IntStream.range(0, key.size())
                        .allMatch(index -> partition
                                .get(index)
                                .startsWith(terms.column(ROW, key.get(index).name())));
    }

    private String totals() {
        return "listed." + terms.helper("keys") + " AS repeated_keys, listed." + terms.helper("rows")
                + " AS repeated_rows";
    }

    /** One row of the totals alone, or none. Takes what is to come first in it. */
    String totalsQuery(String first) {
        return "SELECT " + first + ", " + totals() + " FROM " + largest;
    }

    /** Rows of the totals, size and key, largest first. It does not read the table again. */
    String keysQuery(String first) {
        List<Column> key = terms.keyColumns();
        return IntStream.range(0, key.size())
                .mapToObj(index -> engine.asText(
                        key.get(index), "listed." + ranking.keyTerms().get(index)))
                .collect(joining(
                        ", ",
                        "SELECT " + first + ", " + totals() + ", " + ranking.copies() + ", ",
                        " FROM " + largest + " ORDER BY " + byGroup));
    }

    /** Takes what follows the totals in the rows of {@link #keysQuery}. */
    static List<Findings.Group> keys(List<List<@Nullable String>> rows) {
        return rows.stream()
                .map(row -> key(
                        row.stream()
                                .skip(1)
                                .map(cell -> Objects.requireNonNullElse(cell, ""))
                                .toList(),
                        Long.parseLong(row.get(0))))
                .toList();
    }

    static Findings.Group key(List<String> values, long size) {
        return new Findings.Group(values, size, false, List.of(), List.of());
    }

    /** Rows of the totals, group, size, differing rows, place, the rank by each start of the order, and then the cells. */
    String rowsQuery(String first) {
        Rule rule = terms.rule();
        List<String> inner = new ArrayList<>(List.of(
                "DENSE_RANK() OVER (ORDER BY " + byGroup + ") AS group_number",
                "listed." + ranking.copies() + " AS group_size",
                terms.over("DENSE_RANK()", ROW, ranking.wholeRow()) + " AS version_number",
                (rule.keep() == Keep.NONE ? terms.over("ROW_NUMBER()", ROW, ranking.wholeRow()) : terms.rowNumber(ROW))
                        + " AS place"));
        List<String> rest = new ArrayList<>();
        for (int length = 1; length <= rule.order().size(); length++) {
            Rule start = rule.toBuilder().order(rule.order().subList(0, length)).build();
            rest.add("rank_" + length);
            inner.add(terms.over("RANK()", ROW, new RuleTerms(start, terms.relation()).preferred(ROW)) + " AS rank_"
                    + length);
        }
        for (Column column : terms.columns()) {
            String name = "cell_" + rest.size();
            rest.add(name);
            inner.add(engine.asText(column, terms.column(ROW, column.name())) + " AS " + name);
        }
        String cells = "place, " + String.join(", ", rest);
        // Not MAX: in a window, MariaDB works that out afresh for each row.
        return "SELECT " + first + ", compared.* FROM (SELECT " + TOTALS + ", group_number, group_size,"
                + " COUNT(NULLIF(version_number, 1)) OVER (PARTITION BY group_number) AS differing, " + cells
                + " FROM (SELECT " + totals() + ", " + String.join(", ", inner) + " FROM " + target.sql() + " AS " + ROW
                + " JOIN " + largest
                + " ON " + ranking.isListed() + ") AS ranked) AS compared WHERE place <= "
                + (Math.max(1, rowsInEach) + 1L)
                + " ORDER BY group_number, place";
    }

    /** Takes what follows the totals in the rows of {@link #rowsQuery}. */
    List<Findings.Group> groups(List<List<@Nullable String>> rows) {
        Map<String, List<List<@Nullable String>>> byNumber = new LinkedHashMap<>();
        for (List<@Nullable String> row : rows) {
            byNumber.computeIfAbsent(row.get(0), _ -> new ArrayList<>()).add(row);
        }
        return byNumber.values().stream().map(this::group).toList();
    }

    private Findings.Group group(List<List<@Nullable String>> rows) {
        boolean hasWinner = terms.rule().keep() != Keep.NONE;
        List<String> order = target.orderNames();
        int firstRank = 4;
        List<Findings.Row> shown = new ArrayList<>();
        for (List<@Nullable String> row : rows) {
            shown.add(Findings.Row.of(
                    target.table().name().toString(),
                    shown.size() + 1,
                    hasWinner && shown.isEmpty(),
                    row.subList(firstRank + order.size(), row.size())));
        }
        // The runner-up shares the first rank until the order term that decides.
        int decider = IntStream.range(0, hasWinner && rows.size() > 1 ? order.size() : 0)
                .filter(term -> !rows.get(1).get(firstRank + term).equals("1"))
                .findFirst()
                .orElse(-1);
        List<String> key = target.keyNames().stream()
                .map(name -> shown.get(0).cells().get(terms.names().indexOf(name)))
                .toList();
        return new Findings.Group(
                key,
                Long.parseLong(rows.get(0).get(1)),
                !rows.get(0).get(2).equals("0"),
                order.subList(0, decider + 1),
                shown.subList(0, (int) Math.min(shown.size(), Math.max(1, rowsInEach + (hasWinner ? 1L : 0L)))));
    }
}
