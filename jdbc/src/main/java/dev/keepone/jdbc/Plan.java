package dev.keepone.jdbc;

import dev.keepone.core.Findings;
import java.util.List;

/**
 * What {@link Database#apply} would do now.
 *
 * @param strategy never {@link Strategy#AUTO}
 * @param reason why that strategy, as a sentence
 * @param notes what else to know, a sentence each
 * @param sql the statements, to read rather than to run: the checks between them are made by keepone
 */
public record Plan(Findings findings, Strategy strategy, String reason, List<String> notes, String sql) {
    public Plan {
        notes = List.copyOf(notes);
    }
}
