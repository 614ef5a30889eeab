package dev.keepone.report;

import static dev.keepone.core.Wording.count;
import static dev.keepone.report.FlowLayout.BOX_HEIGHT;
import static dev.keepone.report.FlowLayout.BOX_WIDTH;

import dev.keepone.core.flow.Plan.Verdict;
import dev.keepone.formats.JobOutline;
import java.util.ArrayList;
import java.util.List;

/** A job as SVG: a box for each stage, which links to the stage's entry in the list, and an arrow for each link. */
final class FlowDrawing {
    static final int MOST_STAGES = 150;

    /** In widths of the drawing's fixed-pitch font. */
    private static final int LONGEST_LABEL = 20;

    private static final int WIDEST_IN_VIEW = 1030;
    private static final int PADDING = 9;
    private static final int ARROW = 6;

    private final Html html;
    private final JobOutline job;
    private final String jobAnchor;

    FlowDrawing(Html html, JobOutline job, String jobAnchor) {
        this.html = html;
        this.job = job;
        this.jobAnchor = jobAnchor;
    }

    static String anchor(String jobAnchor, int stage) {
        return jobAnchor + "-" + (stage + 1);
    }

    void write() {
        int stages = Math.min(MOST_STAGES, job.stages().size());
        int links = 0;
        boolean scrolls = false;
        html.open("figure").open("div.scroll.drawings", "tabindex", 0);
        for (FlowLayout part : FlowLayout.ofParts(stages, job.connections())) {
            html.open(
                    "svg.drawing",
                    "width",
                    part.width(),
                    "height",
                    part.height(),
                    "viewBox",
                    "0 0 " + part.width() + " " + part.height());
            part.routes().forEach(this::arrow);
            part.boxes().forEach(this::box);
            html.close();
            scrolls |= part.width() > WIDEST_IN_VIEW;
            links += part.routes().size();
        }
        html.close();
        if (scrolls) {
            html.element("p.remark", "The drawing is wider than the page. Scroll it sideways.");
        }
        List<String> omitted = new ArrayList<>();
        if (stages < job.stages().size()) {
            omitted.add("the last " + count(job.stages().size() - stages, "stage"));
        }
        if (links < job.connections().size()) {
            omitted.add(count(job.connections().size() - links, "link"));
        }
        if (!omitted.isEmpty()) {
            html.element("figcaption.remark", "Not drawn: " + String.join(" and ", omitted) + ".");
        }
        html.close();
    }

    /** Runs straight down through each layer that it passes, and curves only between layers, where no box is. */
    private void arrow(FlowLayout.Route route) {
        List<FlowLayout.Point> points = route.points();
        FlowLayout.Point at = points.getFirst();
        StringBuilder path = new StringBuilder("M" + at.x() + " " + (at.y() + BOX_HEIGHT));
        for (int index = 1; index < points.size(); index++) {
            FlowLayout.Point next = points.get(index);
            boolean last = index == points.size() - 1;
            int end = next.y() - (last ? ARROW : 0);
            int middle = (at.y() + BOX_HEIGHT + end) / 2;
            path.append("C" + at.x() + " " + middle + " " + next.x() + " " + middle + " " + next.x() + " " + end);
            path.append(last ? "" : "v" + BOX_HEIGHT);
            at = next;
        }
        html.open("g.link");
        if (!route.connection().name().isEmpty()) {
            html.element("title", Characters.cutMiddle(route.connection().name(), 2 * LONGEST_LABEL));
        }
        html.element("path", "", "d", path);
        html.element("path.head", "", "d", "M" + at.x() + " " + at.y() + "l-4-" + (ARROW + 1) + "h8z")
                .close();
    }

    private void box(int index, FlowLayout.Point top) {
        Verdict stage = job.stages().get(index);
        String tone = !stage.translated() ? "bad" : job.rules().containsKey(index) ? "good.main" : "good";
        int left = top.x() - BOX_WIDTH / 2;
        html.open("a.stage." + tone, "href", "#" + anchor(jobAnchor, index));
        html.element("title", Page.name(stage.stage()) + (stage.translated() ? ": translated" : ": not translated"));
        html.element("rect", "", "x", left, "y", top.y(), "width", BOX_WIDTH, "height", BOX_HEIGHT, "rx", 6);
        html.element("text", label(stage.stage(), LONGEST_LABEL), "x", left + PADDING, "y", top.y() + 18);
        html.element(
                "text.kind",
                (index + 1) + ". " + label(stage.kind(), LONGEST_LABEL - 4),
                "x",
                left + PADDING,
                "y",
                top.y() + 34);
        html.element(
                "text.mark", stage.translated() ? "✓" : "✕", "x", left + BOX_WIDTH - PADDING + 2, "y", top.y() + 34);
        html.close();
    }

    /** SVG does not wrap or clip text. Beyond the alphabets of Europe, a character may take the room of two. */
    private static String label(String name, int room) {
        StringBuilder visible = new StringBuilder();
        Characters.cutMiddle(name, room)
                .codePoints()
                .forEach(character -> visible.appendCodePoint(Characters.isHidden(character) ? '?' : character));
        boolean wide = visible.chars().anyMatch(character -> character >= 0x1100 && character != '…');
        return Characters.cutMiddle(visible.toString(), wide ? room / 2 : room);
    }
}
