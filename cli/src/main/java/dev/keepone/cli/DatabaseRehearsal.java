package dev.keepone.cli;

import dev.keepone.jdbc.DriverRehearsal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The part of {@link Rehearsal} that is on databases. */
final class DatabaseRehearsal {
    private DatabaseRehearsal() {}

    static void run(Terminal terminal, Path directory) throws IOException {
        DriverRehearsal.keepSqliteLibrary();
        DriverRehearsal.loadServerClasses();
        String file = directory.resolve("table.csv").toString();
        for (String url : DriverRehearsal.sampleDatabases(directory)) {
            for (List<String> command : List.of(
                    List.of("check", "--report", file),
                    List.of("find"),
                    List.of("run"),
                    List.of("run", "-o", file),
                    List.of("run", "--into", "clean"),
                    List.of("run", "--apply"))) {
                List<String> arguments = new ArrayList<>(command);
                arguments.addAll(List.of("--db", url, "--table", "t", "-k", "k", "--max", "seen"));
                Main.run(terminal, arguments.toArray(String[]::new));
            }
            Main.run(terminal, "merge", file, "--db", url, "--into", "clean", "-k", "k", "--max", "seen", "--apply");
            Main.run(terminal, "history", "--db", url);
        }
    }
}
