package dev.keepone.report;

import static dev.keepone.core.Wording.count;
import static dev.keepone.core.Wording.number;

import dev.keepone.core.Findings;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Rule;
import dev.keepone.core.RuleSentence;
import dev.keepone.core.Summary;
import java.util.ArrayList;
import java.util.List;

/** The page of {@code find}: what a rule would do to an input, and why. */
public final class FindingsPage {
    private static final int LONGEST_RULE = 3000;
    private static final int MOST_NOTES = 10;

    private final Html html;
    private final Findings findings;
    private final Summary summary;
    private final Rule rule;

    private FindingsPage(Html html, Findings findings, Rule rule) {
        this.html = html;
        this.findings = findings;
        this.summary = findings.summary();
        this.rule = rule;
    }

    /**
     * Returns the page.
     *
     * @param findings with their profile, unless nothing is repeated
     * @param sources the names of the files, or of the table
     * @param caveats what the reader should know of the rule, a sentence each
     */
    public static String of(Findings findings, Rule rule, List<String> sources, List<String> caveats) {
        return Page.of(
                "find", "Duplicates", sources, html -> new FindingsPage(html, findings, rule).write(sources, caveats));
    }

    private void write(List<String> sources, List<String> caveats) {
        html.open("p.rule")
                .element("b", "The rule. ")
                .text(Characters.cut(RuleSentence.of(rule), LONGEST_RULE))
                .close();
        counts();
        Page.notes(html, "ul.warnings", warnings(caveats), MOST_NOTES);
        if (summary.duplicateKeys() == 0) {
            html.element(
                    "p.card.clean",
                    summary.rowsRead() == 0
                            ? "There are no rows."
                            : "No key is repeated, so the rule would remove nothing.");
            return;
        }
        Charts charts = new Charts(html, findings, rule);
        charts.copiesAgainstConflicts();
        html.open("div.pair");
        charts.groupSizes();
        charts.disagreements();
        html.close();
        groups(sources.size() > 1 || hasOtherSource(sources.getFirst()));
    }

    private void counts() {
        long read = summary.rowsRead();
        long keyless = summary.keylessRows();
        html.open("dl.tiles");
        Page.tile(html, "plain", "Rows read", read, count(findings.columns().size(), "column"));
        Page.tile(
                html,
                "good",
                "Would keep",
                summary.rowsKept(),
                keyless > 0
                        ? number(keyless) + " of them with no key"
                        : Page.percent(summary.rowsKept(), read) + " of the rows");
        Page.tile(
                html,
                summary.rowsRemoved() > 0 ? "bad" : "plain",
                "Would remove",
                summary.rowsRemoved(),
                Page.percent(summary.rowsRemoved(), read) + " of the rows");
        Page.tile(
                html,
                "plain",
                "Repeated keys",
                summary.duplicateKeys(),
                number(findings.conflictingKeys().orElse(0)) + " with rows that conflict");
        html.close();
    }

    private List<String> warnings(List<String> caveats) {
        List<String> warnings = new ArrayList<>();
        try {
            rule.maxRemoved().ifPresent(limit -> limit.enforce(summary));
        } catch (KeeponeException e) {
            warnings.add("A run would stop: this is more than the rule's limit of "
                    + rule.maxRemoved().orElseThrow() + ".");
        }
        // Exact copies always tie, and it does not matter which of them stays.
        long tied = summary.tiedKeys()
                - (summary.duplicateKeys() - findings.conflictingKeys().orElse(0));
        if (tied > 0) {
            warnings.add("In " + count(tied, "key")
                    + " with rows that conflict, the best rows tie in the order, so the tie-break chooses.");
        }
        warnings.addAll(caveats);
        return warnings;
    }

    /** A folder or a pattern is one input of many files. */
    private boolean hasOtherSource(String input) {
        return findings.unit() != Findings.Unit.RANK
                && findings.largest().stream()
                        .flatMap(group -> group.rows().stream())
                        .anyMatch(row -> !row.source().equals(input));
    }

    private void groups(boolean namesSources) {
        html.element("h2", "The largest groups");
        html.open("p.legend");
        html.open("span")
                .element("span.swatch.differs", "value")
                .text(" differs from the top row")
                .close();
        html.open("span")
                .element("span.space", "·")
                .text(" outer or repeated space")
                .close();
        html.open("span")
                .element("span.sign", "\\t")
                .text(" invisible character")
                .close();
        html.close();
        int shown = 0;
        while (shown < findings.largest().size() && !html.isFull()) {
            new GroupCard(html, findings, findings.largest().get(shown++), namesSources).write(rule);
        }
        if (shown < summary.duplicateKeys()) {
            html.element(
                    "p.omitted",
                    "Not shown: " + count(summary.duplicateKeys() - shown, "more repeated key")
                            + ", which the figures above include. "
                            + (html.isFull() ? "The page is full." : "--groups N lists more."));
        }
    }
}
