package dev.keepone.jdbc.engine;

import static dev.keepone.core.Wording.count;
import static dev.keepone.core.Wording.number;
import static java.util.stream.Collectors.joining;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.sql.Dialect;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * Statements that a plan shows and a run executes, so that the two cannot differ.
 *
 * @param check takes what {@link Session#run} returned for the last statement, and throws to stop the run
 */
public record Step(String purpose, List<String> statements, Consumer<long[]> check) {
    public Step {
        statements = List.copyOf(statements);
    }

    public static Step of(String purpose, List<String> statements) {
        return new Step(purpose, statements, result -> {});
    }

    public static Step of(String purpose, String statement, Consumer<long[]> check) {
        return new Step(purpose, List.of(statement), check);
    }

    /** A statement that must count, or change, a number of rows that earlier steps decide. */
    public static Step counted(String purpose, String statement, LongSupplier expected) {
        return of(purpose, statement, result -> {
            if (result[0] != expected.getAsLong()) {
                throw new KeeponeException("The step \"" + purpose + "\" met " + count(result[0], "row") + " where "
                        + number(expected.getAsLong()) + " were planned, so the run was rolled back. Look for a"
                        + " trigger, rule or writer that acts on the table.");
            }
        });
    }

    public void run(Session session) {
        long[] result = {};
        for (String statement : statements) {
            result = session.run(statement);
        }
        check.accept(result);
    }

    /** The steps as a script to read. */
    public static String script(List<Step> steps, Dialect dialect) {
        return steps.stream()
                .filter(step -> !step.statements.isEmpty())
                .map(step -> dialect.comment(step.purpose) + "\n" + String.join(";\n", step.statements) + ";\n")
                .collect(joining("\n"));
    }
}
