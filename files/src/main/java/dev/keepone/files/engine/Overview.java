package dev.keepone.files.engine;

import dev.keepone.core.Columns;
import dev.keepone.core.Findings;
import dev.keepone.core.OrderTerm;
import dev.keepone.core.Profile;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** The {@link Findings} of a typed table, before the listed rows are read: so far they have only their numbers. */
public record Overview(Summary summary, OptionalLong conflictingKeys, List<Group> largest, Optional<Profile> profile) {
    /**
     * The rows of one repeated key.
     *
     * @param decidingTerms how many order terms it takes to put the winner ahead of every other row, or 0 if none do
     */
    public record Group(long size, boolean conflicting, List<Long> rows, OptionalLong winner, int decidingTerms) {}

    /** Reads a listed row. */
    public interface RowReader {
        Findings.Row read(long row, boolean wins);
    }

    public Findings describe(Rule rule, Columns columns, RowReader reader) {
        List<Integer> key = rule.key().indexesIn(columns);
        List<String> order = new ArrayList<>();
        for (OrderTerm term : rule.order()) {
            order.add(columns.names().get(columns.indexOf(term.column())));
        }
        List<Findings.Group> groups = new ArrayList<>();
        for (Group group : largest) {
            List<Findings.Row> rows = group.rows.stream()
                    .map(row -> reader.read(row, group.winner.equals(OptionalLong.of(row))))
                    .toList();
            groups.add(new Findings.Group(
                    key.stream().map(rows.get(0).cells()::get).toList(),
                    group.size,
                    group.conflicting,
                    order.subList(0, group.decidingTerms),
                    rows));
        }
        List<String> keyNames = key.stream().map(columns.names()::get).toList();
        return new Findings(summary, conflictingKeys, columns.names(), keyNames, groups, Findings.Unit.ROW, profile);
    }
}
