package dev.keepone.report;

import static dev.keepone.core.Wording.count;
import static dev.keepone.core.Wording.number;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.keepone.core.flow.Plan.Verdict;
import dev.keepone.formats.JobOutline;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The page of {@code inspect}: each job's flow, with what translates and why the rest does not. */
public final class FlowsPage {
    private static final int MOST_ERRORS = 20;
    private static final int MOST_KINDS = 12;
    private static final int MOST_LISTED_JOBS = 200;

    private final Html html;
    private final List<Found> jobs;

    /** A job, and the file that it is in. */
    public record Found(Path file, JobOutline job) {}

    private FlowsPage(Html html, List<Found> jobs) {
        this.html = html;
        this.jobs = jobs;
    }

    /**
     * Returns the page.
     *
     * @param sources the names of the files and folders that were searched
     * @param errors why some files could not be read, a sentence each
     */
    public static String of(List<Found> jobs, List<String> sources, List<String> errors) {
        return Page.of("inspect", "Jobs", sources, html -> new FlowsPage(html, jobs).write(errors));
    }

    private void write(List<String> errors) {
        List<Verdict> stages =
                jobs.stream().flatMap(found -> found.job.stages().stream()).toList();
        counts(stages);
        Page.notes(html, "ul.warnings", errors, MOST_ERRORS);
        // The jobs come first, since the index can link only to those that found room.
        Html cards = new Html();
        int shown = 0;
        while (shown < Math.min(jobs.size(), MOST_LISTED_JOBS) && !cards.isFull()) {
            new JobCard(cards, jobs.get(shown).job, anchor(shown)).write(jobs.get(shown).file);
            shown++;
        }
        if (jobs.size() > 1) {
            html.open("div.pair");
            index(shown);
            obstacles(stages);
            html.close();
        }
        if (!stages.isEmpty()) {
            html.open("p.legend.boxes");
            html.element("span.swatch.good", "✓ translated").element("span.swatch.good.main", "✓ removes duplicates");
            html.element("span.swatch.bad", "✕ not translated").close();
        }
        html.add(cards);
        if (shown < jobs.size()) {
            html.element(
                    "p.omitted",
                    "Not drawn: " + count(jobs.size() - shown, "more job")
                            + ", which the figures above include. --job NAME draws any one, and --json lists them all.");
        }
    }

    private static String anchor(int job) {
        return "job-" + (job + 1);
    }

    static long translated(List<Verdict> stages) {
        return stages.stream().filter(Verdict::translated).count();
    }

    private void counts(List<Verdict> stages) {
        long translated = translated(stages);
        long others = stages.size() - translated;
        long whole = jobs.stream()
                .map(found -> found.job.stages())
                .filter(own -> !own.isEmpty() && translated(own) == own.size())
                .count();
        long deduplications =
                jobs.stream().mapToLong(found -> found.job.rules().size()).sum();
        html.open("dl.tiles");
        Page.tile(html, "plain", "Jobs", jobs.size(), number(whole) + " translated in full");
        Page.tile(html, "plain", "Stages", stages.size(), count(deduplications, "translated deduplication"));
        Page.tile(html, "good", "Translated", translated, Page.percent(translated, stages.size()) + " of the stages");
        Page.tile(
                html,
                others > 0 ? "bad" : "plain",
                "Not translated",
                others,
                Page.percent(others, stages.size()) + " of the stages");
        html.close();
    }

    private void index(int drawn) {
        html.open("section.card", "id", "jobs").element("h2", "Jobs").open("div.scroll.tall", "tabindex", 0);
        Page.openTable(html, "table.chart", "Job", "", "#Translated");
        for (int index = 0; index < Math.min(jobs.size(), MOST_LISTED_JOBS); index++) {
            JobOutline job = jobs.get(index).job;
            long translated = translated(job.stages());
            html.open("tr").open("td.name");
            if (index < drawn) {
                html.element(
                        "a",
                        Page.name(job.name()),
                        "href",
                        "#" + anchor(index),
                        "title",
                        Page.name(jobs.get(index).file.toString()));
            } else {
                html.text(Page.name(job.name()));
            }
            html.close().open("td.track");
            Page.bar(html, "good", translated, job.stages().size());
            html.close()
                    .element(
                            "td.number",
                            number(translated) + " of " + number(job.stages().size()))
                    .close();
        }
        html.close().close().close();
        if (jobs.size() > MOST_LISTED_JOBS) {
            html.element("p.remark", "Not shown: " + count(jobs.size() - MOST_LISTED_JOBS, "more job") + ".");
        }
        html.close();
    }

    private void obstacles(List<Verdict> stages) {
        List<Map.Entry<String, Long>> kinds = stages.stream()
                .filter(stage -> !stage.translated())
                .collect(groupingBy(Verdict::kind, TreeMap::new, counting()))
                .entrySet()
                .stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .toList();
        html.open("section.card", "id", "kinds").element("h2", "What does not translate");
        if (kinds.isEmpty()) {
            html.element("p.remark", "Nothing: every stage translates.").close();
            return;
        }
        Page.openTable(html, "table.chart", "Kind", "", "#Stages");
        for (Map.Entry<String, Long> kind : kinds.subList(0, Math.min(MOST_KINDS, kinds.size()))) {
            html.open("tr").element("td.name", Page.name(kind.getKey())).open("td.track");
            Page.bar(html, "bad", kind.getValue(), kinds.getFirst().getValue());
            html.close().element("td.number", number(kind.getValue())).close();
        }
        html.close().close();
        if (kinds.size() > MOST_KINDS) {
            html.element("p.remark", "Not shown: " + count(kinds.size() - MOST_KINDS, "more kind") + ".");
        }
        html.close();
    }
}
