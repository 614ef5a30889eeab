package dev.keepone.jdbc.work;

import dev.keepone.core.Findings;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import dev.keepone.jdbc.Applied;
import dev.keepone.jdbc.Job;
import dev.keepone.jdbc.Plan;
import dev.keepone.jdbc.Run;
import dev.keepone.jdbc.Strategy;
import dev.keepone.jdbc.engine.Engine;
import dev.keepone.jdbc.engine.Event;
import dev.keepone.jdbc.engine.Step;
import dev.keepone.jdbc.engine.Table;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Removes a table's duplicates. The plan prints the very steps that the run executes. */
public final class Deduplication {
    private final Target target;
    private final Engine engine;
    private final Table table;
    private final Rule rule;
    private final Hazards hazards;
    private final Enforcement enforcement;
    private final Entry entry;
    private final boolean rebuilds;

    public Deduplication(Target target, Job job) {
        this.target = target;
        this.engine = target.engine();
        this.table = target.table();
        this.rule = target.rule();
        if (!rule.projection().changesNothing() || rule.rank().isPresent()) {
            throw new KeeponeException("Removing duplicates leaves a table's columns as they are, so it takes no"
                    + " --select, --drop, --rename or --rank-column. Use --into or -o to get other columns.");
        }
        this.hazards = new Hazards(engine, table);
        this.rebuilds = job.strategy() == Strategy.REBUILD;
        hazards.requireNone(EnumSet.of(Event.DELETE));
        this.enforcement = new Enforcement(target, job.enforce());
        this.entry = Entry.starting(
                target, rebuilds ? Run.Action.REBUILD : Run.Action.DELETE, enforcement.name(), List.of());
    }

    public Plan plan(int groups, int rowsInEach) {
        engine.session().runAll(engine.beginReading(table));
        Removal removal = new Removal(target, entry, rebuilds);
        Findings findings = new Survey(target).sample(groups, rowsInEach);
        rule.maxRemoved().ifPresent(limit -> limit.enforce(findings.summary()));
        if (findings.summary().rowsRemoved() > 0) {
            run(removal.childChecksWithoutWriting());
        }
        run(enforcement.precheck());

        List<Step> steps = new ArrayList<>(change(removal).opening());
        steps.add(locking());
        steps.addAll(removal.counting());
        steps.addAll(enforcement.precheck());
        steps.addAll(removal.removing());
        steps.addAll(enforcement.beforeCommit());
        steps.add(Step.of("Record the run in keepone_runs, and commit.", List.of("COMMIT")));
        steps.addAll(enforcement.afterCommit());
        return new Plan(
                findings,
                rebuilds ? Strategy.REBUILD : Strategy.DELETE,
                removal.reason(),
                notes(removal),
                Step.script(steps, engine.dialect()));
    }

    public Applied apply() {
        Summary summary;
        Run run;
        List<String> notes;
        // Refuses before anything is created or locked. Only what is seen under the lock is acted on.
        try (Change change = change(new Removal(target, entry, rebuilds))) {
            change.open();
            locking().run(engine.session());
            hazards.requireAsDescribed();
            hazards.requireNone(EnumSet.of(Event.DELETE));
            Removal removal = new Removal(target, entry, rebuilds);
            notes = notes(removal);
            target.requireOrderable();
            run(removal.counting());
            rule.maxRemoved().ifPresent(limit -> limit.enforce(removal.summary()));
            boolean clean = removal.summary().rowsRemoved() == 0;
            if (clean && enforcement.name().isEmpty()) {
                return new Applied(removal.summary(), Optional.empty(), enforcement.notes(), Optional.empty());
            }
            run(enforcement.precheck());
            run(clean ? removal.tidying() : removal.removing());
            run(enforcement.beforeCommit());
            summary = removal.summary();
            run = change.commit(summary.rowsRemoved(), 0, 0);
        }
        return new Applied(summary, Optional.of(run), notes, enforcement.finish());
    }

    private Change change(Removal removal) {
        return new Change(engine, table, entry, removal.stores());
    }

    private Step locking() {
        return Step.of("Lock out writers.", engine.lockOutWriters(table));
    }

    private List<String> notes(Removal removal) {
        return Stream.of(removal.notes(), engine.notes(table), enforcement.notes())
                .flatMap(List::stream)
                .toList();
    }

    private void run(List<Step> steps) {
        steps.forEach(step -> step.run(engine.session()));
    }
}
