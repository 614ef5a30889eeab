package dev.keepone.jdbc;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** A process that applies the usual job and dies, with no clean-up, just before the first statement that matches. */
final class KilledClient {
    static final int KILLED = 137;

    private KilledClient() {}

    public static void main(String[] arguments) throws SQLException {
        Connection connection = Watched.connection(DriverManager.getConnection(arguments[0]), sql -> {
            if (sql.startsWith(arguments[1])) {
                Runtime.getRuntime().halt(KILLED);
            }
        });
        Database.on(connection, Settings.DEFAULT).apply(Fixture.LATEST);
    }

    static int run(String url, String statementStart) {
        try {
            return new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-XX:TieredStopAtLevel=1",
                            "-cp",
                            System.getProperty("java.class.path"),
                            KilledClient.class.getName(),
                            url,
                            statementStart)
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start()
                    .onExit()
                    .join()
                    .exitValue();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
