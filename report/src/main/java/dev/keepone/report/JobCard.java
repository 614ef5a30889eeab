package dev.keepone.report;

import static dev.keepone.core.Wording.count;
import static dev.keepone.core.Wording.number;

import dev.keepone.core.flow.Plan.Verdict;
import dev.keepone.formats.JobOutline;
import java.nio.file.Path;

/** One job: its drawing, and beside it the verdict on each stage. */
final class JobCard {
    private static final int MOST_LISTED_STAGES = 300;
    private static final int MOST_NOTES = 5;

    private final Html html;
    private final JobOutline job;
    private final String anchor;

    JobCard(Html html, JobOutline job, String anchor) {
        this.html = html;
        this.job = job;
        this.anchor = anchor;
    }

    void write(Path file) {
        long translated = FlowsPage.translated(job.stages());
        html.open("section.card.job", "id", anchor).open("header").element("h2", Page.name(job.name()));
        if (!job.stages().isEmpty()) {
            html.element(
                    translated == job.stages().size() ? "span.badge.good" : "span.badge.conflicts",
                    number(translated) + " of " + count(job.stages().size(), "stage") + " translated");
        }
        html.close().element("p.remark", Page.name(file.toString()));
        Page.notes(html, "ul.warnings", job.warnings(), MOST_NOTES);
        if (!job.stages().isEmpty()) {
            html.open("div.flow");
            new FlowDrawing(html, job, anchor).write();
            stages();
            html.close();
        }
        html.close();
    }

    /** Lists the stages that are drawn and, of the rest, those that do not translate. */
    private void stages() {
        html.open("div.stages").open("ol");
        int shown = 0;
        for (int index = 0; index < job.stages().size() && shown < MOST_LISTED_STAGES; index++) {
            Verdict stage = job.stages().get(index);
            if (index >= FlowDrawing.MOST_STAGES && (stage.translated() || html.isFull())) {
                continue;
            }
            shown++;
            html.open(
                    stage.translated() ? "li.good" : "li.bad",
                    "id",
                    FlowDrawing.anchor(anchor, index),
                    "value",
                    index + 1);
            html.open("b")
                    .element("bdi", Page.name(stage.stage()))
                    .close()
                    .text(" ")
                    .element("bdi.dim", Page.name(stage.kind()))
                    .text(" ");
            html.element("span.status", stage.translated() ? "✓ translated" : "✕ not translated");
            String detail = stage.translated() ? job.rules().getOrDefault(index, "") : stage.reason();
            if (!detail.isEmpty()) {
                html.element("p", Characters.cut(detail, html.isFull() ? Page.LONGEST_NAME : Page.LONGEST_SENTENCE));
            }
            Page.notes(html, "ul.notes", stage.notes(), html.isFull() ? 0 : MOST_NOTES);
            html.close();
        }
        html.close();
        if (shown < job.stages().size()) {
            html.element(
                    "p.remark",
                    "Not listed: " + count(job.stages().size() - shown, "more stage") + ". --json lists them all.");
        }
        html.close();
    }
}
