package dev.keepone.flows;

import static dev.keepone.core.Wording.quote;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Summary;
import dev.keepone.core.Wording;
import dev.keepone.core.flow.Field;
import dev.keepone.core.flow.FlowSql;
import dev.keepone.core.flow.Inlet;
import dev.keepone.core.flow.Outlet;
import dev.keepone.core.flow.Plan;
import dev.keepone.core.sql.Dialect;
import dev.keepone.files.io.Input;
import dev.keepone.files.io.Progress;
import dev.keepone.files.io.Source;
import dev.keepone.files.scan.Format;
import dev.keepone.files.scan.ReadOptions;
import dev.keepone.files.scan.Table;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;

/** One run of a flow: each part becomes a view or a table, and each outlet a file. */
final class Execution {
    private final FlowJob job;
    private final Workshop workshop;
    private final Map<String, Feed> feeds = new LinkedHashMap<>();
    private final Map<String, String> tables = new HashMap<>();
    private final Map<String, Summary> removals = new LinkedHashMap<>();

    Execution(FlowJob job, Workshop workshop) {
        this.job = job;
        this.workshop = workshop;
    }

    FlowEngine.Result run(Targets targets) {
        Plan plan = plan();
        Map<String, Outlet> outlets = new LinkedHashMap<>();
        for (String name : job.targets().keySet()) {
            Outlet outlet = plan.outlet(name);
            outlet.inlets().stream()
                    .filter(inlet -> !feeds.containsKey(inlet.name()))
                    .forEach(Inlet::requireTranslated);
            outlets.put(name, job.finish().apply(outlet));
        }
        List<Outlet> wanted = List.copyOf(outlets.values());
        FlowSql sql = new FlowSql(
                plan,
                wanted,
                new FlowSql.Options(
                        Dialect.DUCKDB,
                        inlet -> tables.computeIfAbsent(inlet.name(), _ -> workshop.newName()),
                        false,
                        FlowSql.Ordering.FULL));
        List<FlowSql.Part> parts = sql.parts();
        List<FlowSql.Removal> removing =
                parts.stream().flatMap(part -> part.removal().stream()).toList();
        if (job.removed().isPresent() && removing.size() != 1) {
            throw new KeeponeException("--removed needs one stage that removes duplicates, and this run has "
                    + removing.size() + ". Choose one with --stage.");
        }
        parts.forEach(this::make);
        Summary summary = summary(parts);

        Map<String, Long> written = new LinkedHashMap<>();
        outlets.forEach((name, outlet) -> written.put(
                name,
                targets.write(
                        Objects.requireNonNull(job.targets().get(name)),
                        outlet.fields(),
                        sql.rows(outlet).toString(),
                        outlet.format(),
                        feed(outlet.inlets().getFirst()),
                        workshop)));
        job.removed()
                .ifPresent(destination -> targets.write(
                        destination,
                        removing.getFirst().fields(),
                        removing.getFirst().removed().toString(),
                        Optional.empty(),
                        feeds.values().iterator().next(),
                        workshop));
        workshop.notes.addAll(plan.notes(wanted));
        return new FlowEngine.Result(summary, written, List.copyOf(workshop.notes), targets.commit());
    }

    /** The plan, with the files' own columns where the job declares none. */
    private Plan plan() {
        Plan declared = FlowJob.declared(job.flow(), job.stage());
        Map<String, List<Field>> columns = new HashMap<>();
        job.sources().forEach((name, inputs) -> {
            Feed feed = Feed.open(declared.inlet(name), inputs, workshop);
            if (feed.fields().isEmpty()) {
                throw new KeeponeException(inputs.getFirst().name()
                        + " is empty, and the job does not declare its columns. Give it a header.");
            }
            feeds.put(name, feed);
            columns.put(name, feed.fields());
        });
        return Plan.of(job.flow(), declared.settings().withColumns(columns));
    }

    private Feed feed(Inlet inlet) {
        return Objects.requireNonNull(feeds.get(inlet.name()), inlet.name());
    }

    private void make(FlowSql.Part part) {
        workshop.engine.progress().report("Running", 0, Progress.UNKNOWN);
        Map<String, String> ranks = part.ranks();
        if (part.inlet().isPresent()) {
            ranks = feed(part.inlet().get()).load(part);
        } else {
            workshop.duckDb.execute(
                    "CREATE VIEW " + part.name() + " AS " + part.query().orElseThrow());
        }
        ranks.forEach((rank, column) -> addRank(part, rank, column));
        countLosses(part);
        part.removal().ifPresent(removal -> {
            long[] counts = workshop.duckDb.query(removal.summary().toString()).getFirst().stream()
                    .mapToLong(Long::parseLong)
                    .toArray();
            Summary summary = new Summary(counts[0], counts[0] - counts[1], counts[1], counts[2], counts[3], counts[4]);
            job.maxRemoved().ifPresent(limit -> limit.enforce(summary));
            removals.put(part.stage(), summary);
        });
    }

    /** Has the text engine rank the column's distinct values, so that they are in the order that it would give them. */
    private void addRank(FlowSql.Part part, String rank, String column) {
        Path values = workshop.folder.resolve(workshop.newName());
        String name = Workshop.name(column);
        workshop.duckDb.copy(
                "SELECT DISTINCT " + name + " FROM " + part.name() + " WHERE " + name + " <> ''",
                values,
                "FORMAT csv, HEADER true, FORCE_QUOTE *");
        Source source = Source.open(
                new Input.File("The distinct values of " + quote(column), values),
                UTF_8,
                workshop.scratch,
                workshop.engine.progress());
        ReadOptions options = new ReadOptions(
                Optional.of(Format.CSV),
                Optional.of(','),
                OptionalInt.of(1),
                true,
                UTF_8,
                workshop.engine.options().nullValues());
        String staged = new Staging(
                        new Table(List.of(source), options, List.of()), List.of(0), List.of(column), workshop)
                .write();
        String ranked = workshop.newName();
        workshop.duckDb.execute(
                "CREATE TABLE " + ranked + " AS SELECT given.*, ranks.r0 AS " + Workshop.name(rank) + " FROM "
                        + part.name() + " AS given LEFT JOIN " + staged + " AS ranks ON given." + name + " = ranks.c0");
        workshop.duckDb.execute("CREATE OR REPLACE VIEW " + part.name() + " AS FROM " + ranked);
    }

    private void countLosses(FlowSql.Part part) {
        if (part.losses().isEmpty()) {
            return;
        }
        List<String> counts = workshop.duckDb
                .query(part.losses().stream()
                        .map(loss -> "COUNT(*) FILTER (" + loss.condition() + ")")
                        .collect(joining(", ", "SELECT ", " FROM " + part.from())))
                .getFirst();
        for (int index = 0; index < counts.size(); index++) {
            long count = Long.parseLong(counts.get(index));
            if (count > 0) {
                workshop.notes.add(Wording.printable(part.stage()) + ": "
                        + part.losses().get(index).sentence(count));
            }
        }
    }

    private Summary summary(List<FlowSql.Part> parts) {
        if (removals.size() == 1) {
            return removals.values().iterator().next();
        }
        removals.forEach((stage, summary) -> workshop.notes.add(Wording.printable(stage) + ": removed "
                + Wording.number(summary.rowsRemoved()) + " of " + Wording.count(summary.rowsRead(), "row") + "."));
        long removed =
                removals.values().stream().mapToLong(Summary::rowsRemoved).sum();
        long read = parts.stream()
                .filter(part -> part.inlet().isPresent())
                .mapToLong(part -> workshop.number("SELECT COUNT(*) FROM " + part.name()))
                .sum();
        // A copy can send one row to two stages that both remove it.
        read = Math.max(read, removed);
        return new Summary(
                read,
                read - removed,
                removed,
                removals.values().stream().mapToLong(Summary::duplicateKeys).sum(),
                0,
                removals.values().stream().mapToLong(Summary::tiedKeys).sum());
    }
}
