package dev.keepone.cli;

import static dev.keepone.core.Wording.count;
import static dev.keepone.core.Wording.number;
import static dev.keepone.core.Wording.printable;
import static dev.keepone.core.Wording.quote;

import dev.keepone.core.Findings;
import dev.keepone.core.Reason;
import dev.keepone.core.Rule;
import dev.keepone.files.io.Input;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Findings as text for a terminal. */
final class FindingsText {
    private static final int MOST_COLUMNS = 8;

    private final Findings findings;
    private final boolean severalSources;
    private final boolean isTable;

    /** Names each row's file unless that is the one input. A folder or a pattern is one input of many files. */
    static FindingsText ofFiles(Findings findings, List<Input> inputs) {
        return new FindingsText(
                findings,
                inputs.size() > 1
                        || findings.largest().stream()
                                .flatMap(group -> group.rows().stream())
                                .anyMatch(row -> findings.unit() == Findings.Unit.ROW
                                        && !row.source()
                                                .equals(inputs.getFirst().name())));
    }

    /** A table's rows have no lines and no order, so they go by their rank. */
    static FindingsText ofTable(Findings findings) {
        return new FindingsText(findings, false);
    }

    FindingsText(Findings findings, boolean severalSources) {
        this.isTable = findings.unit() == Findings.Unit.RANK;
        this.findings = findings;
        this.severalSources = severalSources;
    }

    /** A line for each key. */
    String keys() {
        StringBuilder text = new StringBuilder();
        for (Findings.Group group : findings.largest()) {
            String lines = group.rows().stream().map(this::place).collect(Collectors.joining(", "));
            String more = group.size() > group.rows().size() ? ", ..." : "";
            text.append(key(group) + ": " + count(group.size(), "row")
                    + (isTable ? "" : ", at " + unit() + "s " + lines + more) + "\n");
        }
        return text + unlisted();
    }

    /** A table for each group. */
    String groups(Rule rule) {
        return sample(rule) + unlisted();
    }

    /** As {@link #groups}, with no word of those that are left out. */
    String sample(Rule rule) {
        StringBuilder text = new StringBuilder();
        for (Findings.Group group : findings.largest()) {
            String kind = group.conflicting() ? " rows that conflict" : " exact copies";
            text.append(key(group) + ": " + number(group.size()) + kind + "; " + Reason.of(group, rule, findings.unit())
                    + "\n");
            text.append(aligned(table(group)));
            if (group.size() > group.rows().size()) {
                text.append("  and " + count(group.size() - group.rows().size(), "more row") + "\n");
            }
            text.append('\n');
        }
        return text.toString();
    }

    private String unlisted() {
        long more = findings.summary().duplicateKeys() - findings.largest().size();
        return more == 0 ? "" : count(more, "more duplicate key") + " not listed; --groups N lists more.\n";
    }

    private String key(Findings.Group group) {
        List<String> parts = new ArrayList<>();
        for (int index = 0; index < Math.min(MOST_COLUMNS, group.key().size()); index++) {
            String value = group.key().get(index);
            parts.add(printable(findings.key().get(index)) + " = " + (value.isEmpty() ? "null" : quote(value)));
        }
        return String.join(", ", parts) + (group.key().size() > MOST_COLUMNS ? ", ..." : "");
    }

    private List<List<String>> table(Findings.Group group) {
        List<Integer> columns = shownColumns(group);
        List<List<String>> table = new ArrayList<>();
        table.add(line("", unit(), findings.columns(), columns, ""));
        Map<List<?>, Findings.Row> originals = new HashMap<>();
        group.rows().stream()
                .filter(Findings.Row::winner)
                .forEach(row -> originals.put(List.of(row.cells(), row.nulls()), row));
        for (Findings.Row row : group.rows()) {
            Findings.Row original = originals.computeIfAbsent(List.of(row.cells(), row.nulls()), cells -> row);
            String note = group.conflicting() && !place(original).equals(place(row))
                    ? "(copy of " + unit() + " " + place(original) + ")"
                    : "";
            table.add(line(row.winner() ? "keep" : "remove", place(row), row.cells(), columns, note));
        }
        return table;
    }

    /** The columns that the heading does not already give or, if those are too many, the ones that tell rows apart. */
    private List<Integer> shownColumns(Findings.Group group) {
        List<String> names = findings.columns();
        List<Integer> shown = IntStream.range(0, names.size())
                .filter(column -> differs(group, column) || !findings.key().contains(names.get(column)))
                .boxed()
                .toList();
        if (shown.size() <= MOST_COLUMNS) {
            return shown;
        }
        List<Integer> telling = new ArrayList<>();
        group.decidedBy().stream().distinct().forEach(name -> telling.add(names.indexOf(name)));
        shown.stream()
                .filter(column -> differs(group, column) && !telling.contains(column))
                .limit(Math.max(0, MOST_COLUMNS - telling.size()))
                .forEachOrdered(telling::add);
        return List.copyOf(telling);
    }

    private static boolean differs(Findings.Group group, int column) {
        String first = group.rows().getFirst().cells().get(column);
        return group.rows().stream().anyMatch(row -> !row.cells().get(column).equals(first));
    }

    private static List<String> line(
            String verdict, String place, List<String> cells, List<Integer> columns, String note) {
        List<String> line = new ArrayList<>(List.of(verdict, place));
        columns.forEach(column -> line.add(printable(cells.get(column))));
        line.add(note);
        return line;
    }

    private String unit() {
        return findings.unit().word();
    }

    private String place(Findings.Row row) {
        return (severalSources ? row.source() + ":" : "") + row.line();
    }

    static String aligned(List<List<String>> table) {
        int[] widths = new int[table.getFirst().size()];
        for (List<String> line : table) {
            for (int column = 0; column < widths.length; column++) {
                widths[column] = Math.max(widths[column], line.get(column).length());
            }
        }
        StringBuilder text = new StringBuilder();
        for (List<String> line : table) {
            StringBuilder padded = new StringBuilder();
            for (int column = 0; column < widths.length; column++) {
                String cell = line.get(column);
                padded.append("  ").append(cell).append(" ".repeat(widths[column] - cell.length()));
            }
            text.append(padded.toString().stripTrailing()).append('\n');
        }
        return text.toString();
    }
}
