package dev.keepone.api;

import dev.keepone.core.Findings;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import dev.keepone.core.flow.Modify;
import dev.keepone.core.sql.TableName;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Input;
import dev.keepone.jdbc.Applied;
import dev.keepone.jdbc.Batch;
import dev.keepone.jdbc.Database;
import dev.keepone.jdbc.Job;
import dev.keepone.jdbc.Merged;
import dev.keepone.jdbc.Plan;
import dev.keepone.jdbc.RowSink;
import dev.keepone.jdbc.Run;
import dev.keepone.jdbc.Settings;
import dev.keepone.jdbc.Strategy;
import dev.keepone.report.FindingsPage;
import dev.keepone.report.PageFile;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A rule on a live table. The job is immutable, but its connection serves one call at a time. Each call runs its own
 * transactions on the connection, puts back the settings that it changes, and leaves it open.
 *
 * <p>After any failure but an {@link dev.keepone.jdbc.OutcomeUnknownException}, no row has changed.
 */
public final class TableJob {
    private final Lender lender;
    private final Dedup dedup;
    private final Job job;

    /** Gives work a database for as long as it runs. */
    private interface Lender {
        <T> T lend(Function<Database, T> work);
    }

    private TableJob(Lender lender, Dedup dedup, Job job) {
        this.lender = lender;
        this.dedup = dedup;
        this.job = job;
    }

    static TableJob on(Connection connection, Dedup dedup, String table) {
        Lender lender = new Lender() {
            @Override
            public <T> T lend(Function<Database, T> work) {
                try (Database database = Database.on(connection, Settings.DEFAULT)) {
                    return work.apply(database);
                }
            }
        };
        return new TableJob(lender, dedup, Job.of(table, dedup.withoutArrival()));
    }

    static TableJob in(Database database, Dedup dedup, String table) {
        Lender lender = new Lender() {
            @Override
            public <T> T lend(Function<Database, T> work) {
                return work.apply(database);
            }
        };
        return new TableJob(lender, dedup, Job.of(table, dedup.withoutArrival()));
    }

    /** A column that grows as rows arrive. It stands in for a file's row order. */
    public TableJob rowOrder(String column) {
        Job stated =
                new Job(job.table(), dedup.rule(), job.rowOrder(), job.strategy(), job.enforce(), job.ordersAsText());
        return new TableJob(lender, dedup, stated.withRowOrder(column));
    }

    public TableJob strategy(Strategy strategy) {
        return new TableJob(lender, dedup, job.using(strategy));
    }

    /** Adds a unique index on the key to the table that is written. */
    public TableJob enforce() {
        return new TableJob(lender, dedup, job.enforcing());
    }

    /** Lets order columns of text sort as text even if they hold numbers or dates, which is otherwise refused. */
    public TableJob orderAsText() {
        return new TableJob(lender, dedup, job.orderingAsText());
    }

    /** The rule as it is applied to this table. */
    public Rule rule() {
        return job.rule();
    }

    /** Where the choice of survivors in a table falls short of an imported rule, a sentence each. */
    public List<String> caveats() {
        return job.rowOrder().isEmpty() && dedup.reliesOnArrival() ? List.of(SqlJob.NO_ORDER) : List.of();
    }

    /** Lists the largest groups of duplicates with their winners. It only reads. */
    public Findings find(int groups, int rowsInEach) {
        return lender.lend(database -> database.find(job, groups, rowsInEach));
    }

    /** As {@link #find}, with a {@link Findings#profile}, and writes it all as one self-contained web page. */
    public Findings findAsHtml(Path page, int groups, int rowsInEach) {
        return findAsHtml(new Destination.File(page), groups, rowsInEach);
    }

    /** For a page that may go to a stream. */
    @Internal
    public Findings findAsHtml(Destination page, int groups, int rowsInEach) {
        List<Input> files =
                lender.lend(Database::file).<Input>map(Input::of).stream().toList();
        try (PageFile file = new PageFile(page, files)) {
            Findings findings = lender.lend(database -> database.profile(job, groups, rowsInEach));
            List<String> caveats =
                    Stream.concat(dedup.warnings().stream(), caveats().stream()).toList();
            file.write(FindingsPage.of(findings, job.rule(), List.of(job.table().toString()), caveats));
            return findings;
        }
    }

    /** Lists the most repeated keys, looking at nothing but the key. The key is unique if the summary counts none. */
    public Findings check(int groups) {
        return lender.lend(database -> database.check(job, groups));
    }

    /** Says what {@link #apply} would do, and refuses what it would refuse. It only reads. */
    public Plan plan(int groups, int rowsInEach) {
        return lender.lend(database -> database.plan(job, groups, rowsInEach));
    }

    /** Removes the duplicates and saves them for {@link #undo}, in one verified transaction. */
    public Applied apply() {
        return lender.lend(database -> database.apply(job));
    }

    /** Builds a new table of the survivors, and leaves this one alone. */
    public Applied copyTo(String newTable) {
        return lender.lend(database -> database.copy(job, TableName.parse(newTable)));
    }

    /** As {@link #copyTo(String)}, with a last change to the columns. */
    @Internal
    public Applied copyTo(String newTable, Modify modify) {
        return lender.lend(database -> database.copy(job, modify, TableName.parse(newTable)));
    }

    /** Streams the survivors. They are complete only if this returns. */
    public Summary export(RowSink sink) {
        return lender.lend(database -> database.export(job, sink));
    }

    /** As {@link #export(RowSink)}, with a last change to the columns. */
    @Internal
    public Applied export(RowSink sink, Modify modify) {
        return lender.lend(database -> database.export(job, modify, sink));
    }

    /** Says what {@link #merge} would do. It writes only temporary tables. */
    public Merged planMerge(Batch batch) {
        return lender.lend(database -> database.planMerge(job, batch));
    }

    /** Adds a batch's new keys to the table, and replaces the rows that the batch beats. */
    public Merged merge(Batch batch) {
        return lender.lend(database -> database.merge(job, batch));
    }

    /** Reverses the run of this id in the same database, unless that conflicts with a later write. */
    public Run undo(String runId) {
        return lender.lend(database -> database.undo(runId));
    }
}
