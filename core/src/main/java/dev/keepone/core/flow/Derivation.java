package dev.keepone.core.flow;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Wording;
import dev.keepone.core.sql.ColumnType;
import dev.keepone.core.sql.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * The SQL and the result of one assignment.
 *
 * @param losses the ways in which it changes a value without stopping
 */
public record Derivation(String sql, Field field, List<Loss> losses) {
    /** Starts the message of a query that a bad value stops. */
    public static final String FAILURE = "keepone: ";

    /**
     * Something that a run should count.
     *
     * @param condition holds for the input rows that it befalls
     * @param outcome finishes a sentence about such values
     */
    public record Loss(String condition, String outcome) {
        /** Says that it befell so many values. */
        public String sentence(long count) {
            return Wording.count(count, "value") + (count == 1 ? " was " : " were ") + outcome + ".";
        }
    }

    /** What to tell the user, if an engine's message is that of a query which a bad value stopped. */
    public static Optional<String> explain(String message) {
        int start = message.indexOf(FAILURE);
        if (start < 0) {
            return Optional.empty();
        }
        String reason = message.substring(start + FAILURE.length());
        return Optional.of(reason
                + (reason.contains("cannot become")
                        ? " Correct the value, or declare the target nullable to get a null."
                        : " Give it a value with handle_null, or declare it nullable."));
    }

    /** Takes the source column, its SQL, and the stage's name for messages. */
    static Derivation of(Functions sql, Modify.Assignment assignment, Field source, String column, String stage) {
        try {
            return derive(sql, assignment, source, column, stage);
        } catch (KeeponeException e) {
            throw new KeeponeException("Cannot make " + quote(assignment.target()) + ". " + e.getMessage(), e);
        }
    }

    private static Derivation derive(
            Functions sql, Modify.Assignment assignment, Field source, String column, String stage) {
        boolean checksNulls = source.nullable() && assignment.nulls() == Modify.Nulls.FORBIDDEN;
        if (assignment.call().isEmpty()
                && !checksNulls
                && assignment.type().orElse(source.type()).equals(source.type())) {
            boolean mayBeNull = source.nullable() || assignment.nulls() == Modify.Nulls.ALLOWED;
            return new Derivation(column, new Field(assignment.target(), source.type(), mayBeNull), List.of());
        }
        Casts casts = new Casts(sql);
        String function = assignment.call().map(Modify.Call::name).orElse("");
        Term value = new Term(column, source.type(), false);
        boolean nullable = source.nullable();
        switch (function) {
            case "", "handle_null" -> {}
            case "make_null" -> {
                value = value.then(
                        "NULLIF(" + column + ", " + casts.literal(literal(assignment), source.type()) + ")",
                        source.type());
                nullable = true;
            }
            case "null", "notnull" -> {
                String test = column + (function.equals("null") ? " IS NULL" : " IS NOT NULL");
                value = value.then("CASE WHEN " + test + " THEN 1 ELSE 0 END", FieldType.parse("int8"));
                nullable = false;
            }
            default -> value = Conversions.apply(sql, assignment.call().orElseThrow(), value, assignment.type());
        }
        String given = function.equals("make_null") ? value.sql() : column;
        List<Loss> losses = new ArrayList<>();
        FieldType type = assignment.type().orElse(value.type());
        // An engine makes a null, a word or an error of an infinite date. Here it is a value that cannot convert.
        boolean checksFinite = mayBeInfinite(sql, source) && converts(function, source.type(), type);
        UnaryOperator<String> ifFinite = text -> checksFinite ? Functions.when("isfinite(" + column + ")", text) : text;
        if (Casts.cuts(value.type().isText() ? value.type() : FieldType.STRING, type)) {
            String length = sql.call("length", casts.to(value, FieldType.STRING).sql());
            losses.add(new Loss(
                    ifFinite.apply(length) + " > " + type.size(),
                    "cut to the " + type.size() + " characters of " + quote(assignment.target())));
        }
        value = casts.to(value, type);

        String result = ifFinite.apply(value.sql());
        String about = "In the stage " + quote(stage) + ", ";
        boolean fallible = value.fallible() || checksFinite;
        if (fallible && assignment.nulls() == Modify.Nulls.ALLOWED) {
            losses.add(new Loss(
                    given + " IS NOT NULL AND " + result + " IS NULL",
                    "made null, since " + quote(assignment.target()) + " is a nullable " + type
                            + " that cannot hold it"));
        } else if (fallible) {
            String failure = fail(
                    sql,
                    about + "a value of " + quote(source.name()) + " cannot become the " + type + " "
                            + quote(assignment.target()) + ": ",
                    column,
                    type);
            result = "COALESCE(" + result + ", " + Functions.when(given + " IS NOT NULL", failure) + ")";
        }
        if (function.equals("handle_null")) {
            result = "COALESCE(" + result + ", " + casts.literal(literal(assignment), type) + ")";
            nullable = false;
        }
        if (nullable && assignment.nulls() == Modify.Nulls.FORBIDDEN) {
            String failure =
                    fail(sql, about + quote(assignment.target()) + " is not nullable, but gets a null", column, type);
            result = "COALESCE(" + result + ", " + failure + ")";
            nullable = false;
        }
        Field field = new Field(assignment.target(), type, nullable || assignment.nulls() == Modify.Nulls.ALLOWED);
        return new Derivation(result, field, List.copyOf(losses));
    }

    private static boolean converts(String function, FieldType from, FieldType to) {
        return switch (function) {
            case "null", "notnull" -> false;
            case "", "handle_null", "make_null" -> !to.equals(from);
            default -> true;
        };
    }

    private static boolean mayBeInfinite(Functions sql, Field source) {
        ColumnType.Kind kind = source.type().kind();
        return (sql.dialect() == Dialect.DUCKDB || sql.dialect() == Dialect.POSTGRES)
                && (kind == ColumnType.Kind.DATE || kind == ColumnType.Kind.TIMESTAMP);
    }

    /** The value is part of the message, which also keeps an engine from failing on it ahead of time. */
    private static String fail(Functions sql, String message, String value, FieldType type) {
        String text = sql.concat(List.of(sql.literal(FAILURE + message), "COALESCE(" + sql.text(value) + ", '')"));
        return sql.call("fail", text, sql.typeName(type));
    }

    private static String literal(Modify.Assignment assignment) {
        Modify.Call call = assignment.call().orElseThrow();
        if (call.arguments().size() != 1) {
            throw new KeeponeException(call.name() + " takes a column and a value, as in " + call.name() + "(A, 0).");
        }
        return call.arguments().getFirst();
    }
}
