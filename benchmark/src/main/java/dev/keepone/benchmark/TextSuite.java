package dev.keepone.benchmark;

import dev.keepone.benchmark.Case.Lineup;
import dev.keepone.benchmark.Contender.Role;
import dev.keepone.benchmark.TextJob.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** The cases on CSV and JSON Lines files. */
final class TextSuite {
    private static final Orders MAIN = new Orders(Shape.PLAIN, 10_000_000, 21);

    private final Workbench workbench;

    private TextSuite(Workbench workbench) {
        this.workbench = workbench;
    }

    static List<Case> cases() {
        return List.of(
                scaled("latest", "Latest per key", Rule.LATEST, MAIN),
                scaled("first", "Keep first", Rule.FIRST, MAIN),
                scaled("whole-row", "Whole row", Rule.WHOLE_ROW, MAIN),
                scaled("wide", "Wide rows", Rule.LATEST, new Orders(Shape.WIDE, 1_700_000, 21)),
                scaled("quoted", "All quoted", Rule.LATEST, new Orders(Shape.QUOTED, 7_000_000, 21)),
                scaled("long-keys", "Long keys", Rule.LATEST, new Orders(Shape.LONG_KEYS, 4_000_000, 21)),
                scaled("unlike-keys", "Long, unlike keys", Rule.LATEST, new Orders(Shape.UNLIKE_KEYS, 4_000_000, 21)),
                scaled("skewed", "Skewed keys", Rule.LATEST, new Orders(Shape.SKEWED, 10_000_000, 50)),
                scaled("no-duplicates", "No duplicates", Rule.LATEST, new Orders(Shape.PLAIN, 10_000_000, 0)),
                scaled("mostly-duplicates", "Few keys", Rule.LATEST, new Orders(Shape.PLAIN, 10_000_000, 99)),
                scaled("json-lines", "JSON Lines", Rule.LATEST, new Orders(Shape.JSON_LINES, 5_000_000, 21)),
                new Case("rule-file", workbench -> new TextSuite(workbench).ruleFiles()),
                new Case("ten-rows", workbench -> new TextSuite(workbench).tenRows()),
                new Case("ten-times", workbench -> new TextSuite(workbench).tenTimes()));
    }

    private static Case scaled(String name, String title, Rule rule, Orders orders) {
        return new Case(name, workbench -> {
            TextSuite suite = new TextSuite(workbench);
            TextJob job = suite.job(rule, orders.withRows(workbench.scaled(orders.rows())));
            return lineup(title, job, suite.everyTool(job));
        });
    }

    private Lineup tenRows() throws IOException {
        TextJob job = job(Rule.LATEST, MAIN.withRows(10));
        List<Contender> contenders = everyTool(job);
        if (workbench.uses(Tool.KEEPONE) && workbench.uses(Tool.POLARS)) {
            List<String> command = workbench.command(Tool.POLARS, TextQueries.polarsOneLiner(job, output(job)));
            contenders.add(contender("a Polars one-liner", Role.BASELINE, job, command));
        }
        return lineup("Ten rows", job, contenders);
    }

    /** Rows that tie are exact copies, so every format's rule leaves the same survivors. */
    private Lineup ruleFiles() throws IOException {
        String title = "Latest per key from a rule file";
        if (!workbench.uses(Tool.KEEPONE)) {
            return new Lineup(title, List.of(), OptionalLong.empty());
        }
        TextJob job = job(Rule.LATEST, MAIN.withRows(workbench.scaled(MAIN.rows())));
        String cdap = """
                {"name": "Deduplicate", "properties": {"uniqueFields": "order_id", "filterOperation": "updated_at:max"}}
                """;
        return lineup(
                title,
                job,
                List.of(
                        fromFile(Tool.KEEPONE.title, Role.KEEPONE, job, "key: order_id\nmax: updated_at\n"),
                        keepone("typed options", Role.BASELINE, job),
                        fromFile("CDAP", Role.BASELINE, job, cdap),
                        fromFile("Koheesio", Role.BASELINE, job, "columns: order_id\nsort_columns: updated_at\n")));
    }

    private Contender fromFile(String name, Role role, TextJob job, String rule) throws IOException {
        Path file = Files.writeString(workbench.scratch().resolve(name + ".rule"), rule);
        List<String> arguments =
                List.of("run", job.input().toString(), "-o", output(job).toString(), "--rule", file.toString());
        return contender(name, role, job, workbench.command(Tool.KEEPONE, arguments));
    }

    private Lineup tenTimes() throws IOException {
        String title = "Ten times the rows under `--memory 256m`";
        if (!workbench.uses(Tool.KEEPONE)) {
            return new Lineup(title, List.of(), OptionalLong.empty());
        }
        TextJob small = job(Rule.LATEST, MAIN.withRows(workbench.scaled(MAIN.rows())));
        TextJob large = job(Rule.LATEST, MAIN.withRows(small.orders().rows() * 10));
        // The default temporary directory may itself be held in memory.
        String[] bounded = {
            "--memory", "256m", "--temp-dir", workbench.scratch().toString()
        };
        return lineup(
                title,
                large,
                List.of(
                        keepone(Tool.KEEPONE.title, Role.KEEPONE, large, bounded),
                        keepone("a tenth of the rows", Role.BASELINE, small),
                        keepone("a tenth under the same limit", Role.BASELINE, small, bounded)));
    }

    private List<Contender> everyTool(TextJob job) throws IOException {
        List<Contender> contenders = new ArrayList<>();
        if (workbench.uses(Tool.KEEPONE)) {
            contenders.add(keepone(Tool.KEEPONE.title, Role.KEEPONE, job));
        }
        if (workbench.uses(Tool.DUCKDB)) {
            contenders.add(peer(Tool.DUCKDB, job, TextQueries.duckdb(job, output(job))));
        }
        if (workbench.uses(Tool.POLARS)) {
            contenders.add(peer(Tool.POLARS, job, TextQueries.polars(job, output(job))));
        }
        if (workbench.uses(Tool.QSV)) {
            contenders.add(peer(Tool.QSV, job, TextQueries.qsv(job, output(job))));
        }
        if (workbench.uses(Tool.MILLER)) {
            List<String> command = new ArrayList<>(
                    List.of("sh", "-c", "exec \"$@\" > \"$0\"", output(job).toString()));
            command.addAll(workbench.command(Tool.MILLER, TextQueries.miller(job)));
            contenders.add(contender(Tool.MILLER.title, Role.PEER, job, command));
        }
        return contenders;
    }

    private Contender keepone(String name, Role role, TextJob job, String... options) throws IOException {
        List<String> arguments = Stream.concat(TextQueries.keepone(job, output(job)).stream(), Stream.of(options))
                .toList();
        return contender(name, role, job, workbench.command(Tool.KEEPONE, arguments));
    }

    private Contender peer(Tool tool, TextJob job, List<String> arguments) throws IOException {
        return contender(tool.title, Role.PEER, job, workbench.command(tool, arguments));
    }

    private Contender contender(String name, Role role, TextJob job, List<String> command) {
        return new Contender(name, role, command, job.input(), new Survivors.TextFile(output(job)));
    }

    private Path output(TextJob job) {
        return workbench.scratch().resolve(job.isJson() ? "survivors.jsonl" : "survivors.csv");
    }

    private TextJob job(Rule rule, Orders orders) throws IOException {
        return new TextJob(rule, orders, OrdersFile.in(workbench.data(), orders));
    }

    static Lineup lineup(String title, TextJob job, List<Contender> contenders) throws IOException {
        Orders orders = job.orders();
        String work = String.format(
                Locale.ROOT,
                "%s: %,d rows, %d columns, %s, %d%% repeat a key",
                title,
                orders.rows(),
                orders.columns().size(),
                size(Files.size(job.input())),
                (orders.rows() - orders.distinctKeys()) * 100 / orders.rows());
        return new Lineup(
                work,
                contenders,
                job.rule() == Rule.WHOLE_ROW ? OptionalLong.empty() : OptionalLong.of(orders.distinctKeys()));
    }

    private static String size(long bytes) {
        if (bytes < 1_000_000) {
            return bytes + " bytes";
        }
        return String.format(Locale.ROOT, "%,d MB", bytes / 1_000_000);
    }
}
