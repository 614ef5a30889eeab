package dev.keepone.cli;

import dev.keepone.core.KeeponeException;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Input;
import dev.keepone.jdbc.Database;
import dev.keepone.jdbc.DatabaseUrl;
import dev.keepone.jdbc.OutcomeUnknownException;
import dev.keepone.jdbc.Settings;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A command on a database. Only such a command loads a driver. */
abstract class DatabaseCommand extends Subcommand {
    final Option<String> url = required(
            "--db",
            "URL",
            10,
            "A JDBC URL for PostgreSQL, MariaDB, MySQL, SQLite or DuckDB. The password comes from it,"
                    + " from KEEPONE_DB_PASSWORD, or from a prompt.");

    final Option<BigDecimal> lockTimeout = defaulted(
            BigDecimal.class,
            BigDecimal.TEN,
            "--lock-timeout",
            "SECONDS",
            500,
            "The longest wait for a lock. Default: 10.");

    final Option<Boolean> trustCatalog = flag(
            "--trust-catalog",
            501,
            "On MySQL and MariaDB, go on even if this user might not see every trigger and foreign key.");

    private String state = "Nothing was changed.";

    abstract int execute(Database database, Terminal terminal);

    /** Whether the command may change the database. */
    abstract boolean writes();

    /** The files that the command writes. */
    List<Path> outputFiles(Terminal terminal) {
        return terminal.redirection();
    }

    /** The files that the command reads, other than the database. */
    List<Input> inputFiles(Terminal terminal) {
        return List.of();
    }

    /** Sets the sentence that follows any error from now on. */
    final void reached(String stateNow) {
        state = stateNow;
    }

    @Override
    final String stateAfterFailure() {
        return state;
    }

    @Override
    final int execute(Terminal terminal) {
        DatabaseUrl address = Catalog.address(url.get());
        List<Input> inputs = new ArrayList<>(inputFiles(terminal));
        List<Path> outputs = outputFiles(terminal);
        Settings settings =
                new Settings(Duration.ofMillis((long) (lockTimeout.get().doubleValue() * 1000)), trustCatalog.get());
        try (Database database = Catalog.connect(writes() ? address : address.forReading(), settings, terminal)) {
            database.file().map(Input::of).ifPresent(inputs::add);
            Destination.refuseOverlap(inputs, outputs);
            return executeUntilInterrupted(database, terminal);
        }
    }

    private int executeUntilInterrupted(Database database, Terminal terminal) {
        try (DatabaseInterrupt interrupt = new DatabaseInterrupt(database)) {
            try {
                return execute(database, terminal);
            } catch (KeeponeException e) {
                if (e instanceof OutcomeUnknownException) {
                    reached("");
                }
                if (!interrupt.happened()) {
                    throw e;
                }
                // Said here, since the process ends once the interrupt is closed.
                return Main.failed(e, this, terminal);
            }
        }
    }

    final void tell(Terminal terminal, String sentence) {
        if (!quiet.get()) {
            terminal.tell(sentence);
        }
    }
}
