package dev.keepone.report;

import static dev.keepone.core.Wording.count;
import static dev.keepone.core.Wording.number;

import dev.keepone.core.Findings;
import dev.keepone.core.Findings.Row;
import dev.keepone.core.Reason;
import dev.keepone.core.Rule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One repeated key: its winner on top, and the other rows held against it. */
final class GroupCard {
    private static final int MOST_KEY_COLUMNS = 3;
    private static final int MOST_COLUMNS = 20;

    /** Columns in which the rows agree are shown only while the table has fewer than this. */
    private static final int COMFORTABLE_COLUMNS = 8;

    private static final int LONGEST_SOURCE = 40;
    private static final char UNDECODED = '\ufffd';

    private final Html html;
    private final Findings findings;
    private final Findings.Group group;
    private final boolean namesSources;
    private final List<Row> rows;
    private final Row top;
    private final NavigableSet<Integer> differing;

    GroupCard(Html html, Findings findings, Findings.Group group, boolean namesSources) {
        this.html = html;
        this.findings = findings;
        this.group = group;
        this.namesSources = namesSources;
        this.rows = group.rows().stream()
                .sorted(Comparator.comparing(row -> !row.winner()))
                .toList();
        this.top = rows.getFirst();
        this.differing = allColumns()
                .filter(column -> rows.stream().anyMatch(row -> differs(row, column)))
                .boxed()
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private IntStream allColumns() {
        return IntStream.range(0, findings.columns().size());
    }

    /** A database may spell equal values differently, such as 1.0 and 1.00. */
    private boolean differs(Row row, int column) {
        return group.conflicting() && !row.agrees(top, column);
    }

    void write(Rule rule) {
        List<Integer> heading = indexes(findings.key()
                .subList(0, Math.min(MOST_KEY_COLUMNS, findings.key().size())));
        NavigableSet<Integer> columns = columns(heading);
        html.open("section.card.group").open("header");
        heading(heading);
        html.element(
                group.conflicting() ? "span.badge.conflicts" : "span.badge.copies",
                number(group.size()) + (group.conflicting() ? " rows that conflict" : " exact copies"));
        String reason = Characters.cut(Reason.of(group, rule, findings.unit()), Page.LONGEST_SENTENCE);
        html.close().element("p.reason", Character.toUpperCase(reason.charAt(0)) + reason.substring(1) + ".");

        html.open("div.scroll", "tabindex", 0).open("table.rows");
        columnNames(columns);
        html.open("tbody");
        int shown = 0;
        while (shown < rows.size() && (shown < 2 || !html.isFull())) {
            row(rows.get(shown++), columns);
        }
        html.close().close().close();
        remarks(heading, columns, shown);
        html.close();
    }

    private List<Integer> indexes(List<String> names) {
        return names.stream().map(findings.columns()::indexOf).toList();
    }

    /** Those that decided, then those that differ, then any that the heading does not give. */
    private NavigableSet<Integer> columns(List<Integer> heading) {
        NavigableSet<Integer> columns = new TreeSet<>();
        List<Integer> deciders = indexes(group.decidedBy());
        columns.addAll(deciders.subList(Math.max(0, deciders.size() - MOST_COLUMNS), deciders.size()));
        differing.stream().takeWhile(column -> columns.size() < MOST_COLUMNS).forEach(columns::add);
        allColumns()
                .filter(column -> !heading.contains(column))
                .takeWhile(column -> columns.size() < COMFORTABLE_COLUMNS)
                .forEach(columns::add);
        return columns;
    }

    private void heading(List<Integer> key) {
        html.open("h3");
        for (int column : key) {
            html.open("span.term").open("span.dim");
            CellText.write(html, findings.columns().get(column));
            html.text(" = ").close();
            value(top, column, 0);
            html.close().text(" ");
        }
        if (findings.key().size() > key.size()) {
            html.element("span.dim", "and " + number(findings.key().size() - key.size()) + " more");
        }
        html.close();
    }

    private void columnNames(NavigableSet<Integer> columns) {
        html.open("thead")
                .open("tr")
                .element("th", "")
                .element("th.place", findings.unit().word());
        for (int column : columns) {
            html.open(decided(column) ? "th.decider" : "th");
            CellText.write(html, findings.columns().get(column));
            if (group.decidedBy().contains(findings.columns().get(column))) {
                html.text(" ").element("span.tag", decided(column) ? "decided" : "tied");
            }
            html.close();
        }
        html.close().close();
    }

    private boolean decided(int column) {
        List<String> deciders = group.decidedBy();
        return !deciders.isEmpty()
                && deciders.getLast().equals(findings.columns().get(column));
    }

    private void row(Row row, NavigableSet<Integer> columns) {
        html.open(row.winner() ? "tr.winner" : "tr")
                .element("th.verdict", row.winner() ? "✓ keep" : "remove", "scope", "row");
        html.open("td.place");
        if (namesSources) {
            html.element("bdi", Characters.cutMiddle(row.source(), LONGEST_SOURCE))
                    .text(":");
        }
        html.text(Long.toString(row.line())).close();
        for (int column : columns) {
            if (differs(row, column)) {
                html.open("td.differs");
                int at = mismatch(row, column);
                value(row, column, at);
                lookAlike(row, column, at);
            } else {
                html.open(row.winner() && decided(column) ? "td.decider" : "td");
                value(row, column, firstMismatch(column));
            }
            html.close();
        }
        html.close();
    }

    private int mismatch(Row row, int column) {
        return CellText.mismatch(row.cells().get(column), top.cells().get(column));
    }

    /** Where the first of the rows that differ in a column parts from the top one. */
    private int firstMismatch(int column) {
        return differing.contains(column) && top.cells().get(column).length() > CellText.LONGEST
                ? rows.stream()
                        .filter(row -> differs(row, column))
                        .findFirst()
                        .map(row -> mismatch(row, column))
                        .orElse(0)
                : 0;
    }

    private void value(Row row, int column, int focus) {
        String text = row.cells().get(column);
        if (row.nulls().contains(column)) {
            html.element(
                    "span.absent", text.isEmpty() ? "null" : "null (" + Characters.cut(text, Page.LONGEST_NAME) + ")");
        } else if (isSecret(column) || Secrets.areIn(text)) {
            html.element("span.absent", "hidden");
        } else {
            CellText.write(html, text, focus);
        }
    }

    private boolean isSecret(int column) {
        return Secrets.isName(findings.columns().get(column));
    }

    /** Names the letters at which two values part if they are of different scripts, such as a Cyrillic and a Latin a. */
    private void lookAlike(Row row, int column, int at) {
        String own = row.cells().get(column);
        String other = top.cells().get(column);
        if (at < Math.min(own.length(), other.length())
                && own.length() == other.length()
                && !isSecret(column)
                && !Secrets.areIn(own)
                && !Secrets.areIn(other)) {
            int letter = own.codePointAt(at);
            int otherLetter = other.codePointAt(at);
            if (Character.isLetter(letter)
                    && Character.isLetter(otherLetter)
                    && Character.UnicodeScript.of(letter) != Character.UnicodeScript.of(otherLetter)) {
                html.text(" ").element("span.cut", Characters.name(letter) + " for " + Characters.name(otherLetter));
            }
        }
    }

    private void remarks(List<Integer> heading, NavigableSet<Integer> columns, int shownRows) {
        long cutDiffering =
                differing.stream().filter(column -> !columns.contains(column)).count();
        long cutAgreeing = allColumns()
                .filter(column -> !columns.contains(column) && !heading.contains(column) && !differing.contains(column))
                .count();
        List<String> omitted = new ArrayList<>();
        if (group.size() > shownRows) {
            omitted.add(count(group.size() - shownRows, "more row") + " to remove");
        }
        if (cutDiffering > 0) {
            omitted.add(count(cutDiffering, "more column") + " in which these rows differ");
        }
        if (cutAgreeing > 0) {
            omitted.add(count(cutAgreeing, "column") + " in which these rows agree");
        }
        List<String> remarks = new ArrayList<>();
        if (!omitted.isEmpty()) {
            remarks.add("Not shown: " + String.join("; ", omitted) + ".");
        }
        if (group.conflicting() && differing.isEmpty()) {
            remarks.add("The conflict is in " + (group.size() > rows.size() ? "a row that is not shown, or in " : "")
                    + "a type or bytes that the text does not show.");
        }
        if (findings.unit() == Findings.Unit.LINE
                && rows.stream().anyMatch(row -> row.cells().stream().anyMatch(cell -> cell.indexOf(UNDECODED) >= 0))) {
            remarks.add(UNDECODED + " stands for bytes that are not UTF-8; --encoding shows them.");
        }
        if (columns.stream().anyMatch(this::isSecret) || heading.stream().anyMatch(this::isSecret)) {
            remarks.add("Columns that are named like passwords are hidden.");
        }
        if (!remarks.isEmpty()) {
            html.element("p.remark", String.join(" ", remarks));
        }
    }
}
