package dev.keepone.dist;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keepone.conformance.servers.Programs;
import dev.keepone.conformance.servers.Server;
import dev.keepone.core.sql.Dialect;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** Follows one page from top to bottom, in a directory that has the launcher and a copy of the examples. */
final class Reader {
    /** The manual's database, for which a throwaway one with the example table stands in. */
    private static final String DATABASE = "jdbc:postgresql://localhost/sales?user=me";

    /** Carries a block's variables over to the next. */
    private static final String PREAMBLE = "set -aeo pipefail; . ../variables; trap 'export -p >../variables' EXIT\n";

    private final Path directory;
    private final ProcessBuilder process;

    record Outcome(int status, String printed) {}

    Reader(Path scratch) throws IOException {
        directory = Files.createDirectories(scratch.resolve("work"));
        FileUtils.copyDirectory(
                Page.PROJECT.resolve("examples").toFile(),
                directory.resolve("examples").toFile());
        Files.createFile(scratch.resolve("variables"));
        Path launcher = Files.writeString(directory.resolve("keepone"), "#!/bin/sh\nexec \"$LAUNCHER\" \"$@\"\n");
        assertThat(launcher.toFile().setExecutable(true)).isTrue();
        process = new ProcessBuilder()
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(scratch.resolve("printed").toFile());
        process.environment().put("LAUNCHER", Page.PROJECT.resolve("keepone").toString());
        addToPath(directory);
    }

    Outcome type(String commands) throws IOException, SQLException, InterruptedException {
        if (commands.contains("$SPARK_HOME")) {
            installSpark();
        }
        String script = commands.contains(DATABASE) ? commands.replace(DATABASE, newDatabase()) : commands;
        return run(List.of("bash", "-c", PREAMBLE + script));
    }

    /** Compiles and runs imports and statements, in whatever order they come. */
    Outcome runJava(List<String> lines) throws IOException, InterruptedException {
        String imports =
                lines.stream().filter(line -> line.startsWith("import ")).collect(joining("\n"));
        String statements =
                lines.stream().filter(line -> !line.startsWith("import ")).collect(joining("\n"));
        Files.writeString(
                directory.resolve("Manual.java"),
                imports + "\nclass Manual { public static void main(String[] args) throws Exception {\n" + statements
                        + "\n}}");
        return run(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                Page.PROJECT.resolve("cli/target/keepone.jar").toString(),
                "Manual.java"));
    }

    private Outcome run(List<String> command) throws IOException, InterruptedException {
        Process running = process.command(command).start();
        running.getOutputStream().close();
        if (!running.waitFor(5, TimeUnit.MINUTES)) {
            running.descendants().forEach(ProcessHandle::destroyForcibly);
            running.destroyForcibly();
        }
        return new Outcome(
                running.waitFor(),
                Files.readString(process.redirectOutput().file().toPath()));
    }

    private static String newDatabase() throws IOException, SQLException {
        Server server = Server.shared(Dialect.POSTGRES);
        String url = server.url(server.newDatabase());
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute(Files.readString(Page.PROJECT.resolve("examples/orders.sql")));
        }
        return url;
    }

    /** A Spark 4.1 as it comes, made of links, so that the page can change its jars and the installed one stays whole. */
    private void installSpark() throws IOException {
        Path prefix = Programs.find("spark-submit", "KEEPONE_PYSPARK_HOME", "", "pyspark=4.1.2")
                .getParent()
                .getParent();
        Path installed;
        try (Stream<Path> libraries = Files.list(prefix.resolve("lib"))) {
            installed = libraries
                    .map(library -> library.resolve("site-packages/pyspark"))
                    .filter(Files::isDirectory)
                    .findFirst()
                    .orElseThrow();
        }
        // In its own folder, JUnit would warn of each link.
        Path home = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "spark-home");
        Path linkedJars = Files.createDirectories(home.resolve("jars"));
        Files.createSymbolicLink(home.resolve("bin"), installed.resolve("bin"));
        try (Stream<Path> jars = Files.list(installed.resolve("jars"))) {
            for (Path jar : jars.toList()) {
                Files.createSymbolicLink(linkedJars.resolve(jar.getFileName()), jar);
            }
        }
        process.environment().put("SPARK_HOME", home.toString());
        process.environment().put("JAVA_HOME", System.getProperty("java.home"));
        process.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
        process.environment()
                .put("SPARK_SUBMIT_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dspark.ui.enabled=false");
    }

    private void addToPath(Path programs) {
        process.environment().merge("PATH", programs + File.pathSeparator, (path, added) -> added + path);
    }
}
