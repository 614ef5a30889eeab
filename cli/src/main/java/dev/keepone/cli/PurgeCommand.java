package dev.keepone.cli;

import dev.keepone.jdbc.Database;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code keepone purge}. */
@Command(name = "purge", description = "Drop a run's saved rows, after which it cannot be undone.")
final class PurgeCommand extends DatabaseCommand {
    @Parameters(paramLabel = "RUN", description = "The run's id, as keepone history lists it.")
    String runId = "";

    @Override
    boolean writes() {
        return true;
    }

    @Override
    int execute(Database database, Terminal terminal) {
        tell(terminal, "Dropped the rows that run " + database.purge(runId).id() + " saved.");
        return Main.DONE;
    }
}
