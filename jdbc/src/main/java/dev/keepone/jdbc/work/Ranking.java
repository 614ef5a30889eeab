package dev.keepone.jdbc.work;

import static java.util.stream.Collectors.joining;

import dev.keepone.core.Rule;
import dev.keepone.core.sql.RuleTerms;
import dev.keepone.core.sql.SqlText;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Queries made of the generator's terms, for a run to store and act on. */
final class Ranking {
    static final String ROW = "tgt";

    private final Target target;
    private final RuleTerms terms;
    private final String from;

    Ranking(Target target) {
        this.target = target;
        this.terms = target.terms();
        this.from = "FROM " + terms.relation().sql() + " AS " + ROW;
    }

    String standing() {
        return terms.helper("standing");
    }

    /** The column that {@link #all} gives the row id, and {@link #losers} numbers. */
    String id(int number) {
        return terms.helper("id_" + number);
    }

    /** The condition on {@link #all} for one row of each key whose best rows tie. */
    String tied() {
        return standing() + " = 2 AND " + terms.helper("rank") + " = 1";
    }

    private List<SqlText> windows() {
        SqlText rank = target.mayTie() ? terms.over("RANK()", ROW, terms.preferred(ROW)) : SqlText.of("0");
        return List.of(
                terms.sparingKeyless(terms.standing(ROW)).append(" AS " + standing()),
                rank.append(" AS " + terms.helper("rank")));
    }

    /** Every row with its standing, which is 1 for a survivor. */
    String all(Optional<String> rowId) {
        List<SqlText> columns = new ArrayList<>();
        terms.columns().forEach(column -> columns.add(SqlText.of(terms.column(ROW, column.name()))));
        rowId.ifPresent(name -> columns.add(SqlText.of(ROW + "." + name + " AS " + id(1))));
        columns.addAll(windows());
        return SqlText.of("SELECT").list(columns, "  ").line(from).toString();
    }

    /** The losers as {@code id_1}, {@code id_2}... and {@code tied}. Takes any table of {@link #repeatedKeys}. */
    String losers(List<String> identity, Optional<String> repeated) {
        List<SqlText> columns = new ArrayList<>();
        List<String> ids = new ArrayList<>();
        for (String name : identity) {
            columns.add(SqlText.of(ROW + "." + name + " AS " + id(ids.size() + 1)));
            ids.add(id(ids.size() + 1) + " AS id_" + (ids.size() + 1));
        }
        columns.addAll(windows());
        SqlText ranked = SqlText.of("SELECT").list(columns, "  ").line(from);
        repeated.ifPresent(keys -> ranked.line("WHERE " + hasKeyIn(keys)));
        return SqlText.of("SELECT " + String.join(", ", ids) + ", CASE WHEN " + tied() + " THEN 1 ELSE 0 END AS tied")
                .line("FROM ")
                .bracketed(ranked)
                .append(" AS ranked")
                .line("WHERE " + standing() + " > 1")
                .toString();
    }

    /** The terms that are all equal for exact copies. */
    List<String> wholeRow() {
        return new RuleTerms(Rule.builder().build(), terms.relation()).partition(ROW);
    }

    String copies() {
        return terms.helper("copies");
    }

    /** The columns of {@link #repeatedKeys} that hold the key, in the form in which it is compared. */
    List<String> keyTerms() {
        return IntStream.rangeClosed(1, terms.partition(ROW).size())
                .mapToObj(number -> terms.helper("key_" + number))
                .toList();
    }

    /** Each repeated key and its {@link #copies}. */
    String repeatedKeys() {
        return grouped(target.engine().selectByKey(terms), ", COUNT(*) AS " + copies(), List.of())
                + "\nHAVING COUNT(*) > 1";
    }

    /** The {@link #keyTerms} of each group of keyed rows that are also equal in some further terms. */
    String grouped(List<String> moreTerms) {
        return grouped("SELECT", "", moreTerms);
    }

    private String grouped(String select, String moreColumns, List<String> moreTerms) {
        List<String> partition = terms.partition(ROW);
        List<String> names = keyTerms();
        Set<String> grouping = new LinkedHashSet<>(partition);
        grouping.addAll(moreTerms);
        return IntStream.range(0, names.size())
                        .mapToObj(index -> partition.get(index) + " AS " + names.get(index))
                        .collect(joining(", ", select + " ", moreColumns))
                + "\n" + from
                + terms.keyless(ROW).map(test -> " WHERE NOT (" + test + ")").orElse("")
                + "\nGROUP BY " + String.join(", ", grouping);
    }

    /** The condition that a row has the key of a row of {@link #repeatedKeys}, called {@code listed}. */
    String isListed() {
        return target.engine().hasListedKey(terms, terms.partition(ROW), keyTerms());
    }

    /** A condition that spares the ranking most rows whose keys are not in a table of {@link #repeatedKeys}. */
    String hasKeyIn(String repeated) {
        return target.engine().hasKeyIn(terms, terms.partition(ROW), repeated, keyTerms());
    }
}
