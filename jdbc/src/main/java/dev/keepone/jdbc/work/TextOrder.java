package dev.keepone.jdbc.work;

import static dev.keepone.core.Wording.quote;
import static dev.keepone.core.Wording.quoteAll;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.Relation;
import dev.keepone.jdbc.engine.Engine;
import java.util.List;
import java.util.regex.Pattern;

/** Refuses to order by text that holds numbers or dates, where the text's order is not theirs. */
final class TextOrder {
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(,\\d+)*(\\.\\d+)?");
    private static final Pattern YEAR_FIRST = Pattern.compile("\\d{4}-\\d\\d-\\d\\d([T ]\\d.*)?");
    private static final Pattern YEAR_LAST = Pattern.compile(
            "(\\d\\d?[-/.]\\d\\d?[-/.]|\\d\\d?[- ]\\p{Alpha}{3,9}[- ]|\\p{Alpha}{3,9} \\d\\d?, )[12]\\d{3}([ ,T].*)?");

    private static final String SEPARATOR = "CASE WHEN SUBSTR(v, 11, 1) = 'T' THEN 1 WHEN LENGTH(v) > 10 THEN 0 END";
    private static final String OFFSET = """
            CASE WHEN LENGTH(v) <= 10 THEN NULL WHEN v LIKE '%:%+%' OR v LIKE '%:%-%'
                 THEN CASE WHEN v LIKE '%+00' OR v LIKE '%+00:00' OR v LIKE '%+0000' THEN 'Z'
                           WHEN SUBSTR(v, LENGTH(v) - 2, 1) IN ('+', '-') THEN SUBSTR(v, LENGTH(v) - 2)
                           WHEN SUBSTR(v, LENGTH(v) - 4, 1) IN ('+', '-') THEN SUBSTR(v, LENGTH(v) - 4)
                           ELSE SUBSTR(v, LENGTH(v) - 5) END
                 ELSE 'Z' END""";

    private final Engine engine;
    private final List<Relation> relations;
    private final String column;

    /** Takes relations whose rows are compared with each other, and a column of text that they all have. */
    TextOrder(Engine engine, List<Relation> relations, String column) {
        this.engine = engine;
        this.relations = relations;
        this.column = column;
    }

    void requireFaithful() {
        // Digits sort together, so the two ends tell what lies between them.
        List<String> ends = ends("v");
        if (ends.size() > 1 && misleads(ends)) {
            throw new KeeponeException("The order column " + quote(column) + " is text, and holds numbers or dates"
                    + " that do not sort correctly as text (it runs over " + quoteAll(ends) + "). Give the column"
                    + " their type or, if the order of the text is what you mean, give --order-as-text.");
        }
    }

    private boolean misleads(List<String> ends) {
        if (ends.stream().allMatch(NUMBER.asMatchPredicate())) {
            String point = engine.dialect() == Dialect.SQLITE
                    ? "INSTR(REPLACE(v, ',', '.'), '.')"
                    : "POSITION('.' IN REPLACE(v, ',', '.'))";
            List<String> wholeDigits =
                    ends("CASE WHEN v LIKE '-%' THEN 0 ELSE COALESCE(NULLIF(" + point + ", 0) - 1, LENGTH(v)) END");
            return wholeDigits.size() > 1 || wholeDigits.contains("0");
        }
        if (ends.stream().allMatch(YEAR_FIRST.asMatchPredicate())) {
            // SQLite's own check has seen to these.
            return engine.dialect() != Dialect.SQLITE
                    && (ends(SEPARATOR).size() > 1 || ends(OFFSET).size() > 1);
        }
        return ends.stream()
                .anyMatch(NUMBER.asMatchPredicate()
                        .or(YEAR_FIRST.asMatchPredicate())
                        .or(YEAR_LAST.asMatchPredicate()));
    }

    /** The lowest and highest of a term over each value {@code v}. MySQL cannot read a temporary table twice at once. */
    private List<String> ends(String term) {
        String isText = engine.dialect() == Dialect.SQLITE ? " AND typeof(v) = 'text'" : "";
        return relations.stream()
                .flatMap(relation -> engine
                        .session()
                        .rows("SELECT MIN(" + term + "), MAX(" + term + ") FROM (SELECT " + relation.name(column)
                                + " AS v FROM " + relation.sql() + " AS judged) AS texts WHERE LENGTH(v) > 0" + isText)
                        .getFirst()
                        .stream())
                .filter(end -> !end.isEmpty())
                .distinct()
                .toList();
    }
}
