package dev.keepone.core.flow;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;

/** Finds the columns that a link must have, from what later stages name, for when nothing declares them. */
final class NamedColumns {
    private static final int MOST_LINKS = 200;

    private final List<String> needed = new ArrayList<>();
    private final Set<String> made = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    private NamedColumns() {}

    static List<String> after(Link start, Map<String, Step> consumers) {
        NamedColumns columns = new NamedColumns();
        Queue<Link> links = new ArrayDeque<>(List.of(start));
        for (int seen = 0; !links.isEmpty() && seen < MOST_LINKS; seen++) {
            String id = links.remove().id();
            Step step = consumers.get(id);
            boolean goesOn = step != null
                    && step.inputs().stream()
                            .filter(link -> link.id().equals(id))
                            .allMatch(link -> columns.passes(link.adapter()))
                    && columns.passes(step.operation());
            if (step != null && goesOn) {
                step.outputs().stream()
                        .filter(link -> columns.passes(link.adapter()))
                        .forEach(links::add);
            }
        }
        return columns.needed;
    }

    /** Takes note of the columns that the operation names, and says whether others pass through it. */
    private boolean passes(Operation operation) {
        switch (operation) {
            case Operation.Reshape(Modify modify) -> {
                return passes(modify);
            }
            case Operation.Partition partition -> need(partition.keys());
            case Operation.Sort sort -> {
                need(sort.keys());
                sort.flags().forEach(flag -> made.add(flag.column()));
            }
            case Operation.Deduplicate deduplicate -> need(deduplicate.keys());
            case Operation.Funnel funnel -> need(funnel.keys());
            case Operation.Aggregate aggregate -> {
                need(aggregate.keys());
                aggregate.measures().forEach(measure -> need(measure.column()));
                return false;
            }
            case Operation.Write write -> write.fields().forEach(field -> need(field.name()));
            case Operation.Read _, Operation.Boundary _, Operation.Refused _ -> {
                return false;
            }
        }
        return true;
    }

    private boolean passes(Modify modify) {
        modify.assignments().forEach(assignment -> need(assignment.source()));
        modify.drop().forEach(this::need);
        modify.assignments().forEach(assignment -> made.add(assignment.target()));
        modify.keep().forEach(this::need);
        return modify.keep().isEmpty();
    }

    private void need(List<SortKey> keys) {
        keys.forEach(key -> need(key.column()));
    }

    private void need(String column) {
        if (!column.isEmpty() && !made.contains(column)) {
            needed.add(column);
        }
    }
}
