package dev.keepone.conformance;

import dev.keepone.core.Columns;
import dev.keepone.core.Keep;
import dev.keepone.core.Match;
import dev.keepone.core.Preference;
import dev.keepone.core.Projection;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import dev.keepone.core.sql.Column;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The rule's meaning in its plainest form, by comparing every row with every other. */
final class Reference {
    private final Sample sample;
    private final Rule rule;
    private final Columns columns;
    private final List<List<String>> keys;

    Reference(Sample sample, Rule rule) {
        this.sample = sample;
        this.rule = rule;
        this.columns = new Columns("sample", sample.schema().names());
        this.keys = sample.rows().stream().map(this::key).toList();
    }

    List<Integer> survivors() {
        return rows().filter(this::survives).mapToObj(row -> row + 1).toList();
    }

    List<Column> resultColumns() {
        List<Column> result = new ArrayList<>();
        for (Projection.Output output : rule.outputs(columns)) {
            result.add(sample.schema().columns().get(output.source()).named(output.name()));
        }
        rule.rank().ifPresent(rank -> result.add(Column.of(rank.column(), "integer")));
        return result;
    }

    Outcome outcome() {
        List<List<String>> kept = rows().filter(row -> rule.writesAllRows() || survives(row))
                .mapToObj(this::written)
                .toList();
        List<List<String>> removed = rows().filter(row -> !survives(row))
                .mapToObj(sample.rows()::get)
                .toList();
        int[] runnersUp = rows().filter(row -> group(row).indexOf(row) == 1).toArray();
        long tied = IntStream.of(runnersUp)
                .filter(row -> compare(group(row).getFirst(), row) == 0)
                .count();
        Summary summary = new Summary(
                keys.size(),
                keys.size() - removed.size(),
                removed.size(),
                runnersUp.length,
                rows().filter(this::keyless).count(),
                rule.order().isEmpty() || rule.keep() == Keep.NONE ? 0 : tied);
        return new Outcome(resultColumns().stream().map(Column::name).toList(), kept, removed, summary);
    }

    private IntStream rows() {
        return IntStream.range(0, keys.size());
    }

    private List<String> written(int row) {
        List<String> cells = new ArrayList<>();
        for (Projection.Output output : rule.outputs(columns)) {
            cells.add(sample.rows().get(row).get(output.source()));
        }
        if (rule.rank().isPresent()) {
            cells.add(Integer.toString(group(row).indexOf(row) + 1));
        }
        return cells;
    }

    private boolean survives(int row) {
        List<Integer> group = group(row);
        return rule.keep() == Keep.NONE ? group.size() == 1 : group.getFirst() == row;
    }

    /** The rows with this row's key, winner first. */
    private List<Integer> group(int row) {
        Comparator<Integer> position = Comparator.comparingInt(other -> laterWins(other) ? -other : other);
        Comparator<Integer> order = this::compare;
        return rows().filter(other ->
                        other == row || (!keyless(row) && keys.get(other).equals(keys.get(row))))
                .boxed()
                .sorted(order.thenComparing(position))
                .toList();
    }

    private boolean laterWins(int row) {
        boolean allNull = rule.order().stream()
                .allMatch(term -> sample.rows()
                        .get(row)
                        .get(columns.indexOf(term.column()))
                        .isEmpty());
        return rule.keep() == Keep.LAST && !(allNull && rule.keepsFirstWhenNull());
    }

    private boolean keyless(int row) {
        return rule.sparesKeylessRows() && keys.get(row).stream().allMatch(String::isEmpty);
    }

    private List<String> key(List<String> row) {
        List<String> key = new ArrayList<>();
        for (int column : rule.key().indexesIn(columns)) {
            Match match = rule.match().of(columns, column);
            String cell = match.trim() ? row.get(column).replaceAll("\\A +| +\\z", "") : row.get(column);
            int[] lower = cell.codePoints().map(Character::toLowerCase).toArray();
            key.add(match.ignoreCase() ? new String(lower, 0, lower.length) : cell);
        }
        return key;
    }

    private int compare(int leftRow, int rightRow) {
        for (Preference preference : rule.preferences()) {
            int column = columns.indexOf(preference.column());
            String left = sample.rows().get(leftRow).get(column);
            String right = sample.rows().get(rightRow).get(column);
            if (left.isEmpty() != right.isEmpty()) {
                return left.isEmpty() == preference.nullWins() ? -1 : 1;
            }
            if (!left.isEmpty() && preference.winner() != Preference.Winner.ANY_VALUE) {
                int order = Values.compare(
                        sample.schema().columns().get(column).type().kind(), left, right);
                if (order != 0) {
                    return preference.winner() == Preference.Winner.LOWEST ? order : -order;
                }
            }
        }
        return 0;
    }
}
