package dev.keepone.core.sql;

import java.util.List;

/**
 * Statements to run in order, in one session.
 *
 * @param header what to know before running them, a sentence each
 */
public record Script(Dialect dialect, List<String> header, List<Step> steps) {
    /** Statements, without semicolons, under a comment that says what they are for. */
    public record Step(String purpose, List<String> statements) {
        public Step {
            statements = List.copyOf(statements);
        }
    }

    public Script {
        header = List.copyOf(header);
        steps = List.copyOf(steps);
    }

    public List<String> statements() {
        return steps.stream().flatMap(step -> step.statements().stream()).toList();
    }

    @Override
    public String toString() {
        SqlText text = new SqlText();
        header.forEach(sentence -> text.line(dialect.comment(sentence)));
        for (Step step : steps) {
            text.line("").line(dialect.comment(step.purpose()));
            step.statements().forEach(statement -> text.line(statement + ";"));
        }
        return text.toString();
    }
}
