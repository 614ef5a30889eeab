package dev.keepone.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.sql.Dialect;
import dev.keepone.jdbc.engine.Session;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Other sessions, lost connections and killed clients, on every engine. */
abstract class InterruptionContract extends MergeContract {
    /** Of the statements that are not catalog queries. */
    private static boolean isAStep(String sql) {
        return !sql.matches("(?s)(SET|PRAGMA|SHOW|WITH it|EXPLAIN).*|.*(information_schema|duckdb_|pragma_|_schema).*");
    }

    @ParameterizedTest
    @ValueSource(strings = {"delete", "rebuild", "merge", "undo"})
    void aConnectionCutAtAnyStepLeavesTheTableWhollyOldOrNew(String operation) throws SQLException {
        Batch batch = batch("id|k|at|note", "4|1|20|d", "5|3|20|e");
        boolean finished = false;
        int cuts = 0;
        for (; !finished; cuts++) {
            createOrders();
            if (operation.equals("merge")) {
                box.execute("DELETE FROM orders WHERE id > 2");
            }
            String earlier = operation.equals("undo") ? apply(LATEST) : "";
            Consumer<Database> work = on -> {
                switch (operation) {
                    case "merge" -> on.merge(LATEST, batch);
                    case "undo" -> on.undo(earlier);
                    default -> on.apply(LATEST.using(Strategy.valueOf(operation.toUpperCase(Locale.ROOT))));
                }
            };
            List<String> old = orders();
            List<String> wanted = operation.equals("undo") ? ALL : CLEAN;
            AtomicInteger stepsLeft = new AtomicInteger(cuts);
            Throwable failure;
            try (Connection real = box.connect()) {
                Connection cut = Watched.connection(real, sql -> {
                    if (isAStep(sql) && stepsLeft.getAndDecrement() == 0) {
                        sever(real);
                    }
                });
                failure = catchThrowable(() -> work.accept(Database.on(cut, Settings.DEFAULT)));
            }
            finished = stepsLeft.get() >= 0;
            assertThat(orders()).as("cut at step %d", cuts).isEqualTo(failure == null ? wanted : old);
            if (failure != null) {
                assertThat(failure).isInstanceOf(KeeponeException.class);
                work.accept(Database.on(box.connection(), Settings.DEFAULT));
                assertThat(orders()).isEqualTo(wanted);
            }
            // Whatever was left behind is listed, and can be purged.
            database.history().stream()
                    .filter(run -> run.state() != Run.State.PURGED)
                    .forEach(run -> database.purge(run.id()));
            assertThat(box.sideTables()).isEmpty();
        }
        assertThat(cuts).isGreaterThan(5);
    }

    @Test
    void aRunCancelledAtAnyStepLeavesNothingOrHasCommitted() throws SQLException {
        createOrders();
        int step = 0;
        for (boolean committed = false; !committed; step++) {
            AtomicInteger stepsLeft = new AtomicInteger(step);
            AtomicReference<Database> running = new AtomicReference<>();
            try (Connection real = box.connect()) {
                running.set(Database.on(
                        Watched.connection(real, sql -> {
                            if (isAStep(sql) && stepsLeft.getAndDecrement() == 0) {
                                running.get().cancel();
                            }
                        }),
                        Settings.DEFAULT));
                Throwable failure = catchThrowable(() -> running.get().apply(LATEST));
                committed = failure == null;
                if (!committed) {
                    assertThat(failure).hasMessage("The work was cancelled.");
                    assertThat(box.sideTables()).isEmpty();
                }
                assertThat(orders()).isEqualTo(committed ? CLEAN : ALL);
            }
        }
        assertThat(step).isGreaterThan(5);
        assertThat(database.history()).map(Run::state).containsExactly(Run.State.APPLIED);
    }

    private void sever(Connection connection) throws SQLException {
        if (dialect() == Dialect.POSTGRES) {
            connection.abort(Runnable::run);
        } else {
            connection.close();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aConnectionLostInTheCommitIsAnUnknownOutcomeThatHistorySettles(boolean arrived) throws SQLException {
        createOrders();
        AtomicBoolean recorded = new AtomicBoolean();
        try (Connection real = box.connect()) {
            Connection cut = Watched.connection(real, sql -> {
                if (sql.equals("COMMIT") && recorded.get()) {
                    if (arrived) {
                        new Session(real).run(sql);
                    }
                    sever(real);
                }
                recorded.compareAndSet(false, sql.contains("SET rows_removed"));
            });
            assertThatThrownBy(() -> Database.on(cut, IMPATIENT).apply(LATEST))
                    .isInstanceOf(OutcomeUnknownException.class)
                    .hasMessageContainingAll("outcome is unknown", "keepone history");
        }
        assertThat(orders()).isEqualTo(arrived ? CLEAN : ALL);
        assertThat(database.history().stream().anyMatch(run -> run.state() == Run.State.APPLIED))
                .isEqualTo(arrived);
    }

    @Test
    void aClientKilledWithItsRowsDeletedLosesNone() throws SQLException {
        createOrders();
        disconnect();
        box.whileClosed(() -> assertThat(KilledClient.run(box.url, "UPDATE ")).isEqualTo(KilledClient.KILLED));
        reconnect();
        assertThat(orders()).isEqualTo(ALL);
        Database.on(box.connection(), Settings.DEFAULT).apply(LATEST);
        assertThat(orders()).isEqualTo(CLEAN);
    }

    @ParameterizedTest
    @EnumSource(names = {"DELETE", "REBUILD"})
    void aWriteInTheMidstOfARunIsNeverLost(Strategy strategy) throws SQLException {
        createOrders();
        List<CompletableFuture<Void>> writes = new ArrayList<>();
        try (Connection real = box.connect();
                Connection writer = box.connect()) {
            Connection watched = Watched.connection(real, sql -> {
                if (sql.contains("_rows") && sql.contains("INSERT") && writes.isEmpty()) {
                    writes.add(CompletableFuture.runAsync(
                            () -> new Session(writer).run("INSERT INTO orders VALUES (6, 6, 10, 'f')")));
                    Throwable waiting = catchThrowable(() -> writes.get(0).get(200, TimeUnit.MILLISECONDS));
                    // DuckDB has no table lock. Its appends go on, unseen by the run.
                    assertThat(waiting instanceof java.util.concurrent.TimeoutException || dialect() == Dialect.DUCKDB)
                            .isTrue();
                }
            });
            Database.on(watched, Settings.DEFAULT).apply(LATEST.using(strategy));
            writes.get(0).join();
        }
        assertThat(orders()).containsExactly("2|2|10|b", "4|1|20|d", "5|3|20|e", "6|6|10|f");
    }

    @Test
    void givesWayToAnOpenTransaction() {
        createOrders();
        box.execute("BEGIN", "UPDATE orders SET note = 'z' WHERE id = 1");
        if (dialect() == Dialect.DUCKDB) {
            box.execute("DELETE FROM orders WHERE id = 3");
        }
        assertFails(() -> database.apply(LATEST), "Another session is using the table", "--lock-timeout");
        box.execute("ROLLBACK");
        assertThat(orders()).isEqualTo(ALL);
        assertThat(box.sideTables()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DELETE FROM orders WHERE k = 2",
                "UPDATE orders SET k = 1 WHERE k = 2",
                "INSERT INTO orders VALUES (9, NULL, 1, 'x')"
            })
    void aResultThatFailsItsCheckIsRolledBack(String damage) throws SQLException {
        createOrders();
        AtomicBoolean deleted = new AtomicBoolean();
        try (Connection real = box.connect()) {
            Connection watched = Watched.connection(real, sql -> {
                if (deleted.get() && sql.contains("AS census")) {
                    new Session(real).run(damage);
                }
                deleted.compareAndSet(false, sql.contains("DELETE") && sql.contains("_losers"));
            });
            assertFails(() -> Database.on(watched, IMPATIENT).apply(LATEST), "failed its check and was rolled back");
        }
        assertThat(orders()).isEqualTo(ALL);
        assertThat(database.history()).isEmpty();
    }
}
