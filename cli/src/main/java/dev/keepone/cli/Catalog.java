package dev.keepone.cli;

import dev.keepone.core.sql.TableName;
import dev.keepone.jdbc.Database;
import dev.keepone.jdbc.DatabaseUrl;
import dev.keepone.jdbc.Description;
import dev.keepone.jdbc.Settings;
import java.io.Console;

/** Connects as the command line does: with the password from the URL, the environment or a prompt. */
final class Catalog {
    private Catalog() {}

    static Description describe(String url, TableName table, Terminal terminal) {
        try (Database database = connect(address(url).forReading(), Settings.DEFAULT, terminal)) {
            return database.describe(table);
        }
    }

    static DatabaseUrl address(String url) {
        return DatabaseUrl.parse(url).withPasswordFrom(System.getenv());
    }

    @SuppressWarnings("SystemConsoleNull") // The launcher says whether anyone is there to answer.
    static Database connect(DatabaseUrl address, Settings settings, Terminal terminal) {
        try {
            return Database.open(address, settings);
        } catch (DatabaseUrl.PasswordNeededException e) {
            Console console = terminal.errorsAreWatched() ? System.console() : null;
            char[] typed = console == null ? null : console.readPassword("Password for %s: ", address);
            if (typed == null) {
                throw e;
            }
            return Database.open(address.withPassword(new String(typed)), settings);
        }
    }
}
