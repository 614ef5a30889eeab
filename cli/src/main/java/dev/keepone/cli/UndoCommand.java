package dev.keepone.cli;

import static dev.keepone.core.Wording.count;
import static dev.keepone.core.Wording.number;
import static dev.keepone.core.Wording.quote;

import dev.keepone.jdbc.Database;
import dev.keepone.jdbc.Run;

/** {@code keepone undo}. */
final class UndoCommand extends DatabaseCommand {
    final Option<String> runId = operand("RUN", "The run's id, as keepone history lists it.");

    UndoCommand() {
        command.usageMessage().description("Reverse a run, unless that conflicts with a later write.");
    }

    @Override
    boolean writes() {
        return true;
    }

    @Override
    int execute(Database database, Terminal terminal) {
        Run run = database.undo(runId.get());
        tell(
                terminal,
                "Undid run " + run.id() + ": put back " + count(run.removed() + run.updated(), "row") + " of "
                        + quote(run.table().toString())
                        + (run.inserted() > 0 ? ", and took out " + number(run.inserted()) : "") + "."
                        + run.index()
                                .map(index -> " The index " + index + " is gone.")
                                .orElse(""));
        return Main.DONE;
    }
}
