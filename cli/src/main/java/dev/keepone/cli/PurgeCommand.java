package dev.keepone.cli;

import dev.keepone.jdbc.Database;

/** {@code keepone purge}. */
final class PurgeCommand extends DatabaseCommand {
    final Option<String> runId = operand("RUN", "The run's id, as keepone history lists it.");

    PurgeCommand() {
        command.usageMessage().description("Drop a run's saved rows, after which it cannot be undone.");
    }

    @Override
    boolean writes() {
        return true;
    }

    @Override
    int execute(Database database, Terminal terminal) {
        tell(
                terminal,
                "Dropped the rows that run " + database.purge(runId.get()).id() + " saved.");
        return Main.DONE;
    }
}
