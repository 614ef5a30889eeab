package dev.keepone.jdbc.engine;

import static dev.keepone.core.sql.RuleTerms.BARE;

import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.RuleTerms;
import java.util.List;

/**
 * A unique index for a rule's key.
 *
 * @param notes where it differs from the rule, a sentence each
 * @param collated whether it compares text by the columns' collations, and so may hold different keys equal
 */
public record UniqueIndex(String create, List<String> notes, boolean collated) {
    public UniqueIndex {
        notes = List.copyOf(notes);
    }

    static String statement(String name, String table, List<String> terms) {
        return "CREATE UNIQUE INDEX " + name + " ON " + table + " (" + String.join(", ", terms) + ")";
    }

    /** Whether two keys with a null in them can be duplicates, which a plain unique index would let through. */
    public static boolean matchesNulls(RuleTerms terms) {
        List<Column> key = terms.keyColumns();
        return key.stream()
                        .anyMatch(column ->
                                column.nullable() || (terms.matchOf(column).trim() && terms.loosens(column)))
                && !(key.size() == 1 && terms.rule().sparesKeylessRows());
    }

    static List<String> noteOnNulls(RuleTerms terms) {
        return matchesNulls(terms)
                ? List.of("This engine's unique index lets a key with a null in it repeat. Declare the key's columns"
                        + " NOT NULL to stop that too.")
                : List.of();
    }

    /** The clause that leaves keyless rows out of an index which holds nulls equal. */
    static String withoutKeyless(RuleTerms terms) {
        return terms.keyless(BARE)
                .map(keyless -> " WHERE NOT (" + keyless + ")")
                .orElse("");
    }
}
