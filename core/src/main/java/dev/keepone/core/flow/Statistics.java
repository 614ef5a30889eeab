package dev.keepone.core.flow;

import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The SQL of an aggregation's results. */
final class Statistics {
    private Statistics() {}

    /** Takes a grouping node, one of its measures, and the way to name an input column. */
    static String of(Functions sql, Node node, Value result, UnaryOperator<String> name) {
        Node.Group group = (Node.Group) node.work;
        Operation.Measure measure = Objects.requireNonNull(group.measures().get(result));
        if (measure.statistic() == Operation.Statistic.ROWS) {
            return converted(sql, node, "COUNT(*)", FieldType.INT64, result.field);
        }
        Field source = node.input().cell(measure.column()).field();
        String column = name.apply(source.name());
        String count = "COUNT(" + column + ")";
        if (measure.statistic() == Operation.Statistic.COUNT || measure.statistic() == Operation.Statistic.MISSING) {
            String counted = measure.statistic() == Operation.Statistic.COUNT ? count : "(COUNT(*) - " + count + ")";
            return converted(sql, node, counted, FieldType.INT64, result.field);
        }
        boolean picks =
                measure.statistic() == Operation.Statistic.MIN || measure.statistic() == Operation.Statistic.MAX;
        if (picks && result.field.type().equals(source.type())) {
            String picked = measure.statistic().name() + "(" + column + ")";
            return source.type().isNumber() && !group.nullResults() ? "COALESCE(" + picked + ", 0)" : picked;
        }
        // A sum of exact numbers is taken exactly.
        boolean exact =
                source.type().wholeDigits() < Integer.MAX_VALUE && measure.statistic() == Operation.Statistic.SUM;
        FieldType type =
                exact ? FieldType.decimal(FieldType.MOST_DIGITS, source.type().scale()) : FieldType.DFLOAT;
        String value = Derivation.of(sql, strictly(result.field.name(), type), source, column, node.stage)
                .sql();
        String statistic = switch (measure.statistic()) {
            case ROWS, COUNT, MISSING -> throw new IllegalStateException(measure.toString());
            case SUM, MIN, MAX -> measure.statistic().name() + "(" + value + ")";
            case MEAN -> "AVG(" + value + ")";
            case RANGE -> "(MAX(" + value + ") - MIN(" + value + "))";
            case SUM_OF_SQUARES -> "SUM(" + value + " * " + value + ")";
            case CORRECTED_SUM_OF_SQUARES -> "(" + sql.call("variance", value) + " * (" + count + " - 1))";
            case VARIANCE -> sql.call("variance", value);
            case STANDARD_DEVIATION -> "SQRT(" + sql.call("variance", value) + ")";
            case STANDARD_ERROR -> "SQRT(" + sql.call("variance", value) + " / " + count + ")";
            case PERCENT_VARIATION ->
                "(100 * SQRT(" + sql.call("variance", value) + ") / NULLIF(AVG(" + value + "), 0))";
        };
        return converted(
                sql, node, group.nullResults() ? statistic : "COALESCE(" + statistic + ", 0)", type, result.field);
    }

    private static String converted(Functions sql, Node node, String value, FieldType type, Field result) {
        Field source = new Field(result.name(), type, true);
        return Derivation.of(sql, strictly(result.name(), result.type()), source, value, node.stage)
                .sql();
    }

    /** A conversion that stops at a value which it cannot convert. */
    static Modify.Assignment strictly(String name, FieldType type) {
        return new Modify.Assignment(name, Optional.of(type), Modify.Nulls.AS_SOURCE, Optional.empty(), name);
    }
}
