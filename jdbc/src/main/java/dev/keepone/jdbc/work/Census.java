package dev.keepone.jdbc.work;

import static dev.keepone.core.Wording.count;
import static dev.keepone.core.Wording.number;
import static dev.keepone.core.sql.RuleTerms.BARE;

import dev.keepone.core.Keep;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import dev.keepone.core.sql.RuleTerms;
import dev.keepone.jdbc.engine.Engine;
import java.util.ArrayList;
import java.util.List;

/**
 * What a table holds, counted by grouping. It owes nothing to the ranking, which it is there to check.
 *
 * @param keys distinct keys, those of keyless rows aside
 * @param repeatedRows the rows of the repeated keys
 */
record Census(long rows, long keylessRows, long keys, long repeatedKeys, long repeatedRows) {
    static Census of(long[] result) {
        return new Census(result[0], result[1], result[2], result[3], result[4]);
    }

    /** Takes the rows to count, which have the columns of the terms' relation. */
    static String query(Engine engine, RuleTerms terms, String from) {
        // COUNT(DISTINCT) would skip nulls. Keyless rows fall into one group.
        String copies = terms.helper("copies");
        String keyless = terms.helper("keyless");
        String repeated = keyless + " = 0 AND " + copies + " > 1";
        return "SELECT SUM(" + copies + "), SUM(" + copies + " * " + keyless + "), SUM(1 - " + keyless + "),"
                + "\n       COUNT(CASE WHEN " + repeated + " THEN 1 END), SUM(CASE WHEN " + repeated + " THEN " + copies
                + " END)\nFROM (" + engine.selectByKey(terms) + " COUNT(*) AS " + copies + ", "
                + terms.keyless(BARE)
                        .map(test -> "MAX(CASE WHEN " + test + " THEN 1 ELSE 0 END)")
                        .orElse("0")
                + " AS " + keyless + "\n      FROM " + from + " GROUP BY " + String.join(", ", terms.partition(BARE))
                + ") AS census";
    }

    static Census take(Engine engine, RuleTerms terms) {
        return of(engine.session().run(query(engine, terms, terms.relation().sql())));
    }

    /** Counts the rows and the keyless rows, which is all that a list of the repeated keys does not tell. */
    static String rowsQuery(RuleTerms terms) {
        return "SELECT COUNT(*), "
                + terms.keyless(BARE)
                        .map(test -> "COUNT(CASE WHEN " + test + " THEN 1 END)")
                        .orElse("0")
                + " FROM " + terms.relation().sql();
    }

    /** Takes the result of {@link #rowsQuery}, and the totals of the repeated keys. */
    static Census of(long[] rows, long repeatedKeys, long repeatedRows) {
        return new Census(
                rows[0], rows[1], rows[0] - rows[1] - repeatedRows + repeatedKeys, repeatedKeys, repeatedRows);
    }

    long losers(Rule rule) {
        return repeatedRows - (rule.keep() == Keep.NONE ? 0 : repeatedKeys);
    }

    Summary summary(Rule rule, long tiedKeys) {
        return new Summary(rows, rows - losers(rule), losers(rule), repeatedKeys, keylessRows, tiedKeys);
    }

    /** The result is part of the rows counted here. So if it has as many keys, it has the same ones. */
    void requireCleanedIn(Census result, Rule rule) {
        long expectedKeys = keys - (rule.keep() == Keep.NONE ? repeatedKeys : 0);
        List<String> faults = new ArrayList<>();
        if (result.repeatedKeys > 0) {
            faults.add("it still repeats " + count(result.repeatedKeys, "key"));
        }
        if (result.keys != expectedKeys) {
            faults.add("it has " + count(result.keys, "key") + " instead of " + number(expectedKeys));
        }
        if (result.keylessRows != keylessRows) {
            faults.add("it has " + count(result.keylessRows, "keyless row") + " instead of " + number(keylessRows));
        }
        if (result.rows + losers(rule) != rows) {
            faults.add(number(result.rows) + " kept and " + number(losers(rule)) + " removed are not the "
                    + number(rows) + " read");
        }
        if (!faults.isEmpty()) {
            throw new KeeponeException("The result failed its check and was rolled back: " + String.join("; ", faults)
                    + ". Look for a trigger, rule or writer that acts on the table.");
        }
    }
}
