package dev.keepone.formats.datastage;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.flow.FieldType;
import dev.keepone.core.flow.Operation;
import dev.keepone.core.flow.Operation.Measure;
import dev.keepone.core.flow.Operation.Statistic;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the options of the {@code group} operator. */
final class Aggregation {
    private static final Map<String, Statistic> STATISTICS = Map.ofEntries(
            Map.entry("count", Statistic.COUNT),
            Map.entry("missing", Statistic.MISSING),
            Map.entry("sum", Statistic.SUM),
            Map.entry("min", Statistic.MIN),
            Map.entry("max", Statistic.MAX),
            Map.entry("mean", Statistic.MEAN),
            Map.entry("range", Statistic.RANGE),
            Map.entry("uss", Statistic.SUM_OF_SQUARES),
            Map.entry("css", Statistic.CORRECTED_SUM_OF_SQUARES),
            Map.entry("var", Statistic.VARIANCE),
            Map.entry("std", Statistic.STANDARD_DEVIATION),
            Map.entry("ste", Statistic.STANDARD_ERROR),
            Map.entry("cv", Statistic.PERCENT_VARIATION));

    private final KeyedOptions options;
    private final List<Measure> measures = new ArrayList<>();
    private String column = "";

    Aggregation(KeyedOptions options) {
        this.options = options;
    }

    /** An aggregation that cannot be translated is a boundary, like any other stage beside the deduplication. */
    Operation operation() {
        FieldType usual = Option.find(options.others(), "defaultToDecimal")
                .map(Aggregation::decimal)
                .orElse(FieldType.DFLOAT);
        for (Option option : options.others()) {
            String name = option.lowerCaseName();
            Statistic statistic = STATISTICS.get(name);
            if (statistic != null && !column.isEmpty()) {
                boolean counts = statistic == Statistic.COUNT || statistic == Statistic.MISSING;
                measures.add(
                        new Measure(option.value(), statistic, column, Optional.of(counts ? FieldType.INT64 : usual)));
            } else if (name.equals("countfield")) {
                measures.add(new Measure(option.value(), Statistic.ROWS, "", Optional.of(FieldType.INT64)));
            } else if (name.equals("reduce")) {
                column = option.value();
            } else if (name.equals("decimal") && !measures.isEmpty()) {
                retypeLast(Optional.of(decimal(option)));
            } else if (name.equals("preservetype") && !column.isEmpty() && !measures.isEmpty()) {
                retypeLast(Optional.empty());
            } else if (!name.matches("hash|sort|nul_res|defaulttodecimal")) {
                return new Operation.Boundary(
                        String.valueOf(option.unsupported().getMessage()), Operation.Passes.NOTHING);
            }
        }
        if (options.keys().isEmpty()) {
            throw new KeeponeException("It has no key, so the stage is unfinished.");
        }
        return new Operation.Aggregate(
                options.keys(),
                List.copyOf(measures),
                Option.find(options.others(), "nul_res").isPresent());
    }

    private void retypeLast(Optional<FieldType> type) {
        Measure last = measures.removeLast();
        measures.add(new Measure(
                last.target(),
                last.statistic(),
                last.column(),
                last.column().isEmpty() && type.isEmpty() ? last.type() : type));
    }

    private static FieldType decimal(Option option) {
        return FieldType.parse("decimal[" + String.join("", option.values()) + "]");
    }
}
