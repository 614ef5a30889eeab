package dev.keepone.jdbc;

import dev.keepone.core.Findings;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Summary;
import dev.keepone.core.flow.Modify;
import dev.keepone.core.sql.TableName;
import dev.keepone.jdbc.engine.Engine;
import dev.keepone.jdbc.engine.Session;
import dev.keepone.jdbc.engine.SqlFailure;
import dev.keepone.jdbc.engine.Table;
import dev.keepone.jdbc.work.Copy;
import dev.keepone.jdbc.work.Deduplication;
import dev.keepone.jdbc.work.Entry;
import dev.keepone.jdbc.work.Ledger;
import dev.keepone.jdbc.work.Merge;
import dev.keepone.jdbc.work.Survey;
import dev.keepone.jdbc.work.Target;
import dev.keepone.jdbc.work.Undo;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Applies rules to the tables of PostgreSQL, MariaDB, MySQL, SQLite or DuckDB. Only {@link #cancel} is thread-safe.
 *
 * <p>Failures are {@link KeeponeException}s. After any but an {@link OutcomeUnknownException}, no row has changed.
 */
public final class Database implements AutoCloseable {
    private final Connection connection;
    private final Session session;
    private final Settings settings;
    private final boolean ownsConnection;

    private Database(Connection connection, Settings settings, boolean ownsConnection) {
        this.connection = connection;
        this.session = new Session(connection);
        this.settings = settings;
        this.ownsConnection = ownsConnection;
    }

    /** Connects, and closes the connection in {@link #close}. */
    public static Database open(DatabaseUrl url, Settings settings) {
        return new Database(url.connect(settings), settings, true);
    }

    /** Borrows a connection in autocommit mode. Each call runs its own transactions, and restores what it sets. */
    public static Database on(Connection connection, Settings settings) {
        return new Database(connection, settings, false);
    }

    /** The database's file, if it is one. What is written from its rows must be as private. */
    public Optional<Path> file() {
        try {
            return DatabaseUrl.fileOf(String.valueOf(connection.getMetaData().getURL()));
        } catch (SQLException e) {
            throw explained(new SqlFailure(e));
        }
    }

    /** Reads a table's columns from the catalog. */
    public Description describe(TableName table) {
        return with(engine -> {
            Table found = engine.describe(table);
            return new Description(
                    engine.dialect(),
                    found.name(),
                    engine.relation(found).schema().orElseThrow());
        });
    }

    /** Lists the largest groups with their winners. A row's {@code line} is its rank in its group. */
    public Findings find(Job job, int groups, int rowsInEach) {
        return with(engine -> new Survey(Target.of(engine, job)).find(groups, rowsInEach));
    }

    /** As {@link #find}, with {@link Findings#profile}, for which it reads the table again. */
    public Findings profile(Job job, int groups, int rowsInEach) {
        return with(engine -> new Survey(Target.of(engine, job)).profile(groups, rowsInEach));
    }

    /** Lists the most repeated keys, without their rows. It looks at nothing but the key. */
    public Findings check(Job job, int groups) {
        return with(engine -> new Survey(Target.of(engine, job)).check(groups));
    }

    /** Streams the survivors. They are complete only if this returns. */
    public Summary export(Job job, RowSink sink) {
        return export(job, Modify.NOTHING, sink).summary();
    }

    /** Streams the survivors as the specification makes them. The notes count the values that it cut or made null. */
    public Applied export(Job job, Modify modify, RowSink sink) {
        return with(engine -> new Copy(Target.of(engine, job), modify).to(sink));
    }

    /** Builds a new table of the survivors. It appears only once it has been verified. */
    public Applied copy(Job job, TableName into) {
        return copy(job, Modify.NOTHING, into);
    }

    /** Builds a new table of the survivors as the specification makes them. */
    public Applied copy(Job job, Modify modify, TableName into) {
        return with(engine -> new Copy(Target.of(engine, job), modify).into(into, job.enforce()));
    }

    /** Says what {@link #apply} would do, and refuses what it would refuse. It only reads. */
    public Plan plan(Job job, int groups, int rowsInEach) {
        return with(engine -> new Deduplication(Target.of(engine, job), job).plan(groups, rowsInEach));
    }

    /** Removes the table's duplicates and saves them, in one verified transaction. */
    public Applied apply(Job job) {
        return with(engine -> new Deduplication(Target.of(engine, job), job).apply());
    }

    /** Says what {@link #merge} would do. It writes only temporary tables. */
    public Merged planMerge(Job job, Batch batch) {
        return with(engine -> new Merge(engine, job, batch).plan());
    }

    /** Adds the batch's new keys to the job's table, and replaces the rows that the batch beats. */
    public Merged merge(Job job, Batch batch) {
        return with(engine -> new Merge(engine, job, batch).apply());
    }

    /** The runs in every schema that the user can read, oldest first. */
    public List<Run> history() {
        return with(engine -> Ledger.entries(engine).stream().map(Entry::run).toList());
    }

    /** Reverses a run, unless that conflicts with a later write. Returns the run as it was before. */
    public Run undo(String runId) {
        return with(engine -> Undo.of(engine, runId).apply());
    }

    /** Drops a run's saved rows for good. Returns the run as it was before. */
    public Run purge(String runId) {
        return with(engine -> Ledger.purge(engine, runId));
    }

    /**
     * Stops the call that another thread is making, which rolls back and throws, as every later call does. A commit that
     * has begun is left to finish. A statement that is only just being sent may miss the request, so repeat it.
     */
    public void cancel() {
        session.cancel();
    }

    private <T> T with(Function<Engine, T> work) {
        try {
            if (!session.call(Connection::getAutoCommit)) {
                throw new KeeponeException("keepone runs its own transactions, and would commit or roll back yours."
                        + " Give it a connection in autocommit mode.");
            }
            try (Engine engine = Engine.of(session, settings)) {
                try {
                    return work.apply(engine);
                } catch (SqlFailure failure) {
                    throw engine.isContention(failure) ? busy(failure) : failure;
                } finally {
                    engine.end();
                }
            }
        } catch (SqlFailure failure) {
            throw explained(failure);
        }
    }

    private KeeponeException explained(SqlFailure failure) {
        if (session.isCancelled()) {
            return new KeeponeException("The work was cancelled.", failure.error());
        }
        String what = session.isLostBy(failure) ? "The connection was lost: " : "The database reported: ";
        return new KeeponeException(what + failure.reason(), failure.error());
    }

    private KeeponeException busy(SqlFailure failure) {
        return new KeeponeException(
                "Another session is using the table, and keepone gave way (it waits for a lock for at most "
                        + BigDecimal.valueOf(settings.lockWait().toMillis(), 3)
                                .stripTrailingZeros()
                                .toPlainString()
                        + " s): " + failure.reason() + " Try again later, or raise --lock-timeout.",
                failure.error());
    }

    @Override
    public void close() {
        try {
            if (ownsConnection) {
                connection.close();
            }
        } catch (SQLException e) {
            // Every outcome has been reported by now, and a failure to hang up changes none.
        }
    }
}
