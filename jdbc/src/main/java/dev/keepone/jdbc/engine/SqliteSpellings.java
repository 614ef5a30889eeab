package dev.keepone.jdbc.engine;

import static dev.keepone.core.Wording.quote;
import static dev.keepone.core.Wording.quoteAll;
import static java.util.stream.Collectors.joining;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** SQLite has no type for times, and any column can hold anything. So an order column must be spelled one way. */
final class SqliteSpellings {
    /** How a value is spelled, where that decides whether it sorts correctly beside another. */
    private static final String SPELLING = """
            CASE WHEN typeof({}) IN ('integer', 'real') THEN 'number'
                 WHEN {} GLOB '[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9][ T][0-9]*'
                 THEN 'time' || substr({}, 11, 1) || ltrim(substr({}, 12), '0123456789:.')
                 WHEN {} GLOB '[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]' THEN NULL
                 WHEN {} GLOB '[0-9]*' AND ltrim({}, '0123456789') GLOB '[-/.]*[-/.][12][0-9][0-9][0-9]*'
                      AND substr({}, 1, 3) GLOB '*[-/.]*' THEN 'year last'
                 WHEN {} IS NOT NULL THEN typeof({}) END""";

    private static final String NUMBER_OR_TIME = "(?s)number|time.*";
    private static final Pattern PLAIN_TIME =
            Pattern.compile("(\\d{4}-\\d\\d-\\d\\d(?:[ T]\\d[\\d:.]*+)?)([Z+-][\\d:]*)?");

    private final Session session;
    private final List<Relation> relations;

    /** Takes relations whose rows are compared with each other. */
    SqliteSpellings(Session session, List<Relation> relations) {
        this.session = session;
        this.relations = relations;
    }

    /** Returns the columns that may hold text other than times. */
    List<String> requireOrderable(List<String> columns) {
        List<String> unlike = new ArrayList<>();
        List<String> texts = new ArrayList<>();
        for (String column : columns) {
            String value = relations.get(0).name(column);
            String spelling = SPELLING.replace("{}", value);
            for (List<String> first : session.rows("SELECT " + spelling + ", " + value + " FROM "
                    + rows(List.of(column)) + " WHERE " + value + " IS NOT NULL LIMIT 1")) {
                String kind = first.get(0);
                unlike.add(
                        kind.equals("year last")
                                ? "1"
                                : "NOT (" + quickMatch(value, kind, first.get(1)) + ") AND " + spelling + " <> "
                                        + Dialect.SQLITE.literal(kind.matches("[ -~]*") ? kind : ""));
                if (!kind.isEmpty() && !kind.matches(NUMBER_OR_TIME)) {
                    texts.add(column);
                }
            }
        }
        // One scan with no sort shows the usual case: every value is spelled as its column's first.
        if (unlike.isEmpty()
                || session.rows("SELECT 1 FROM " + rows(columns) + " WHERE " + String.join(" OR ", unlike) + " LIMIT 1")
                        .isEmpty()) {
            return texts;
        }
        columns.forEach(this::requireOneSpelling);
        return columns;
    }

    /** A cheap test that only values of the example's spelling pass. */
    private static String quickMatch(String value, String kind, String example) {
        if (kind.equals("number")) {
            return "typeof(" + value + ") IN ('integer', 'real')";
        }
        Matcher time = PLAIN_TIME.matcher(example);
        if (!time.matches() || !kind.matches("|time.*")) {
            return "0";
        }
        String pattern = time.group(1).replaceAll("\\d", "[0-9]") + example.substring(time.end(1));
        return "typeof(" + value + ") = 'text' AND " + value + " GLOB '" + pattern + "'";
    }

    private void requireOneSpelling(String column) {
        String value = relations.get(0).name(column);
        List<List<String>> spellings =
                session.rows("SELECT * FROM (SELECT " + SPELLING.replace("{}", value) + " AS spelling, MIN(" + value
                        + ") FROM " + rows(List.of(column)) + " GROUP BY 1) WHERE spelling IS NOT NULL");
        List<String> kinds = Engine.cells(spellings, 0);
        // Free text may look like anything. Only a column of numbers or times has an order to get wrong.
        boolean freeText = kinds.contains("text") && kinds.stream().noneMatch(kind -> kind.matches(NUMBER_OR_TIME));
        if (!freeText && (kinds.size() > 1 || kinds.contains("year last"))) {
            throw new KeeponeException("SQLite orders the column " + quote(column) + " by how its values are"
                    + " spelled, which is wrong for " + quoteAll(Engine.cells(spellings, 1))
                    + ". Store them all one way"
                    + " first, such as with datetime(), and make empty ones NULL.");
        }
    }

    private String rows(List<String> columns) {
        return relations.stream()
                .map(relation -> columns.stream()
                        .map(relation::name)
                        .collect(joining(", ", "SELECT ", " FROM " + relation.sql())))
                .collect(joining(" UNION ALL ", "(", ")"));
    }
}
