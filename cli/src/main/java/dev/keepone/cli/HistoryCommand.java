package dev.keepone.cli;

import static dev.keepone.core.Wording.number;
import static dev.keepone.core.Wording.printable;

import dev.keepone.jdbc.Database;
import dev.keepone.jdbc.Run;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** {@code keepone history}. */
final class HistoryCommand extends DatabaseCommand {
    HistoryCommand() {
        command.usageMessage().description("List the runs that changed a database's tables.");
    }

    @Override
    boolean writes() {
        return false;
    }

    @Override
    int execute(Database database, Terminal terminal) {
        List<List<String>> lines = new ArrayList<>();
        for (Run run : database.history()) {
            lines.add(List.of(
                    printable(run.id()),
                    run.started().truncatedTo(ChronoUnit.SECONDS).toString(),
                    printable(run.table().toString()),
                    run.action().name().toLowerCase(Locale.ROOT),
                    run.state().name().toLowerCase(Locale.ROOT),
                    number(run.removed()),
                    number(run.inserted()),
                    number(run.updated())));
        }
        if (lines.isEmpty()) {
            tell(terminal, "No run is recorded here.");
        } else {
            lines.add(0, List.of("run", "started", "table", "action", "state", "removed", "inserted", "updated"));
            terminal.print(FindingsText.aligned(lines).stripTrailing().stripIndent() + "\n");
        }
        return Main.DONE;
    }
}
