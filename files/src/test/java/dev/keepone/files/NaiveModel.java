package dev.keepone.files;

import dev.keepone.core.Keep;
import dev.keepone.core.Key;
import dev.keepone.core.NullKeys;
import dev.keepone.core.OrderTerm;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** The rule as its manual states it, by grouping and sorting objects. It shares no logic with the engine. */
final class NaiveModel {
    /** The rows of each repeated key, winner first; the keys in order of first appearance. */
    final List<List<Integer>> groups = new ArrayList<>();

    final int[] ranks;
    final boolean[] kept;
    final Summary summary;

    private final List<RandomTable.Row> rows;
    private final Rule rule;

    NaiveModel(List<RandomTable.Row> rows, Rule rule) {
        this.rows = rows;
        this.rule = rule;
        ranks = new int[rows.size()];
        kept = new boolean[rows.size()];
        Map<Object, List<Integer>> byKey = new LinkedHashMap<>();
        int keyless = 0;
        for (int row = 0; row < rows.size(); row++) {
            List<String> key = key(rows.get(row));
            boolean spared = rule.nullKeys() == NullKeys.KEEP
                    && rule.key().kind() != Key.Kind.WHOLE_ROW
                    && key.stream().allMatch(Objects::isNull);
            keyless += spared ? 1 : 0;
            byKey.computeIfAbsent(spared ? row : key, _ -> new ArrayList<>()).add(row);
        }
        Comparator<Integer> position = rule.keep() == Keep.LAST ? Comparator.reverseOrder() : Comparator.naturalOrder();
        int tied = 0;
        int survivors = 0;
        for (List<Integer> group : byKey.values()) {
            group.sort(byOrder().thenComparing(position));
            for (int place = 0; place < group.size(); place++) {
                ranks[group.get(place)] = place + 1;
            }
            kept[group.get(0)] = group.size() == 1 || rule.keep() != Keep.NONE;
            survivors += kept[group.get(0)] ? 1 : 0;
            if (group.size() > 1) {
                groups.add(group);
                boolean counts = !rule.order().isEmpty() && rule.keep() != Keep.NONE;
                tied += counts && byOrder().compare(group.get(0), group.get(1)) == 0 ? 1 : 0;
            }
        }
        summary = new Summary(rows.size(), survivors, rows.size() - survivors, groups.size(), keyless, tied);
    }

    boolean conflicts(List<Integer> group) {
        return group.stream().map(row -> rows.get(row).cells()).distinct().count() > 1;
    }

    long disagreements(String name) {
        int column = RandomTable.COLUMNS.indexOf(name);
        return groups.stream()
                .filter(group -> group.stream()
                                .map(row -> rows.get(row).cells().get(column))
                                .distinct()
                                .count()
                        > 1)
                .count();
    }

    private List<String> key(RandomTable.Row row) {
        List<String> key = new ArrayList<>();
        IntStream.range(0, RandomTable.COLUMNS.size())
                .filter(column -> rule.key().names().contains(RandomTable.COLUMNS.get(column))
                        == (rule.key().kind() == Key.Kind.COLUMNS))
                .forEach(column -> {
                    String text = row.cells().get(column);
                    text = rule.match().trim() ? text.replaceAll("\\A +| +\\z", "") : text;
                    text = rule.match().ignoreCase() ? text.toLowerCase(Locale.ROOT) : text;
                    key.add(text.isEmpty() ? null : text);
                });
        return key;
    }

    /** Winner first. */
    private Comparator<Integer> byOrder() {
        Comparator<Integer> order = Comparator.comparingInt(_ -> 0);
        for (OrderTerm term : rule.order()) {
            int column = RandomTable.COLUMNS.indexOf(term.column());
            order = order.thenComparing(row -> rows.get(row).values().get(column), byTerm(term));
        }
        return order;
    }

    @SuppressWarnings("unchecked")
    private Comparator<Object> byTerm(OrderTerm term) {
        Comparator<Object> ascending = (one, other) -> ((Comparable<Object>) one).compareTo(other);
        Comparator<Object> values = switch (term.kind()) {
            case ASCENDING, MIN -> ascending;
            case DESCENDING, MAX -> ascending.reversed();
            case ANY -> Comparator.comparingInt(_ -> 0);
        };
        boolean reversed = rule.keep() == Keep.LAST
                && (term.kind() == OrderTerm.Kind.ASCENDING || term.kind() == OrderTerm.Kind.DESCENDING);
        if (term.nulls() == OrderTerm.Nulls.LOSE) {
            return Comparator.nullsLast(reversed ? values.reversed() : values);
        }
        Comparator<Object> placed =
                term.nulls() == OrderTerm.Nulls.FIRST ? Comparator.nullsFirst(values) : Comparator.nullsLast(values);
        return reversed ? placed.reversed() : placed;
    }
}
