package dev.keepone.report;

import static dev.keepone.core.Wording.count;
import static dev.keepone.core.Wording.number;

import dev.keepone.core.Findings;
import dev.keepone.core.Keep;
import dev.keepone.core.Profile;
import dev.keepone.core.Rule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The charts of a profile. Each is a table with bars, so that its figures can be read, copied and spoken. */
final class Charts {
    private static final int LARGEST_SINGLE_SIZE = 5;
    private static final int MOST_COLUMNS = 12;

    private final Html html;
    private final Findings findings;
    private final Profile profile;
    private final long repeatedKeys;
    private final int keptOfEach;

    /** The keys that have from so many to so many rows. */
    private record Bin(long from, long to, long keys, long removedRows) {}

    Charts(Html html, Findings findings, Rule rule) {
        this.html = html;
        this.findings = findings;
        this.profile = findings.profile().orElseThrow();
        this.repeatedKeys = findings.summary().duplicateKeys();
        this.keptOfEach = rule.keep() == Keep.NONE ? 0 : 1;
    }

    void copiesAgainstConflicts() {
        long conflicting = findings.conflictingKeys().orElseThrow();
        long exact = repeatedKeys - conflicting;
        html.open("section.card").element("h2", "Exact copies against conflicts");
        Page.bar(html, "split", exact, repeatedKeys);
        html.open("div.sides");
        side(
                "copies",
                exact,
                " with exact copies only",
                keptOfEach > 0 ? "Removing the copies loses no value." : "This rule keeps none of them.");
        side("conflicts", conflicting, " with rows that conflict", "The removed rows hold values that would be lost.");
        html.close().close();
    }

    private void side(String tone, long keys, String what, String consequence) {
        html.open("p." + tone)
                .element("b", count(keys, "key") + what)
                .text(" (" + Page.percent(keys, repeatedKeys) + ")");
        html.element("span.remark", keys > 0 ? consequence : "").close();
    }

    void groupSizes() {
        List<Bin> bins = bins();
        long most = bins.stream().mapToLong(Bin::keys).max().orElseThrow();
        html.open("section.card", "id", "sizes").element("h2", "Group sizes");
        Page.openTable(html, "table.chart", "Rows in group", "", "#Keys", "#Rows removed");
        for (Bin bin : bins) {
            html.open("tr").element("td", number(bin.from) + (bin.to > bin.from ? "–" + number(bin.to) : ""));
            html.open("td.track");
            Page.bar(html, "copies", bin.keys, most);
            html.close()
                    .element("td.number", number(bin.keys))
                    .element("td.number.dim", number(bin.removedRows))
                    .close();
        }
        html.close().close();
        html.element(
                        "p.remark",
                        "The largest group has " + count(profile.keysBySize().lastKey(), "row") + ".")
                .close();
    }

    /** One for each small size, and then one for each power of ten. */
    private List<Bin> bins() {
        List<Bin> bins = new ArrayList<>();
        long from = 2;
        while (from <= profile.keysBySize().lastKey()) {
            long to = from <= LARGEST_SINGLE_SIZE ? from : from <= 10 ? 10 : (from - 1) * 10;
            long keys = 0;
            long removedRows = 0;
            for (Map.Entry<Long, Long> size :
                    profile.keysBySize().subMap(from, to + 1).entrySet()) {
                keys += size.getValue();
                removedRows += size.getValue() * (size.getKey() - keptOfEach);
            }
            bins.add(new Bin(from, to, keys, removedRows));
            from = to + 1;
        }
        return bins;
    }

    void disagreements() {
        List<Long> keys = profile.disagreements();
        List<Integer> disagreeing = IntStream.range(0, keys.size())
                .filter(column -> keys.get(column) > 0)
                .boxed()
                .sorted(Comparator.comparing(keys::get, Comparator.reverseOrder()))
                .toList();
        html.open("section.card", "id", "columns").element("h2", "Columns that disagree most");
        if (disagreeing.isEmpty()) {
            html.element("p.remark", "None: the rows of each repeated key agree in every column.")
                    .close();
            return;
        }
        Page.openTable(html, "table.chart", "Column", "", "#Keys", "#Share");
        for (int column : disagreeing.subList(0, Math.min(MOST_COLUMNS, disagreeing.size()))) {
            html.open("tr").open("td.name");
            CellText.write(html, findings.columns().get(column));
            html.close().open("td.track");
            Page.bar(html, "conflicts", keys.get(column), repeatedKeys);
            html.close().element("td.number", number(keys.get(column)));
            html.element("td.number.dim", Page.percent(keys.get(column), repeatedKeys))
                    .close();
        }
        html.close().close();
        int unlisted = disagreeing.size() - MOST_COLUMNS;
        int agreeing = keys.size() - disagreeing.size();
        html.element(
                "p.remark",
                "Out of " + count(repeatedKeys, "repeated key") + "."
                        + (agreeing > 0 ? " Their rows always agree in " + count(agreeing, "other column") + "." : "")
                        + (unlisted > 0
                                ? " Not shown: " + count(unlisted, "more column") + " in which they differ."
                                : ""));
        html.close();
    }
}
