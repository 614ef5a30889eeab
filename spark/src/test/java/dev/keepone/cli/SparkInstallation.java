package dev.keepone.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.conformance.servers.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The Spark of {@code SPARK_HOME}, or else conda-forge's, and its processes. All stay on loopback and end with us. */
final class SparkInstallation implements AutoCloseable {
    /** Stops the command when this JVM's end of the pipe closes, however the JVM ends. */
    private static final String TETHER =
            "exec 3<&0; \"$@\" </dev/null & child=$!;" + " (read -r _ <&3; kill $child) >/dev/null 2>&1 & wait $child";

    private final Path folder;
    private final Map<String, String> environment = new HashMap<>();
    private final List<Process> started = new ArrayList<>();
    private final Path home;

    SparkInstallation(Path folder) throws IOException {
        this.folder = folder;
        String given = System.getenv("SPARK_HOME");
        home = given == null ? install() : Path.of(given);
        Path settings = Files.createDirectories(folder.resolve("conf"));
        Files.writeString(settings.resolve("spark-defaults.conf"), """
                spark.ui.enabled false
                spark.driver.host 127.0.0.1
                spark.driver.bindAddress 127.0.0.1
                spark.master.rest.enabled false
                spark.sql.shuffle.partitions 4
                spark.executor.extraJavaOptions -XX:TieredStopAtLevel=1 -XX:+UseSerialGC
                """);
        environment.putAll(Map.of(
                "SPARK_HOME", home.toString(),
                "SPARK_CONF_DIR", settings.toString(),
                "SPARK_LOCAL_IP", "127.0.0.1",
                "SPARK_LOCAL_DIRS", folder.resolve("local").toString(),
                "JAVA_HOME", System.getProperty("java.home"),
                "SPARK_SUBMIT_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
                "SPARK_DAEMON_JAVA_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"));
    }

    private Path install() throws IOException {
        Path prefix = Programs.find("spark-submit", "SPARK_HOME", "", "pyspark=4.1.2")
                .getParent()
                .getParent();
        environment.put("PYSPARK_PYTHON", prefix.resolve("bin/python").toString());
        try (Stream<Path> libraries = Files.list(prefix.resolve("lib"))) {
            return libraries
                    .map(library -> library.resolve("site-packages/pyspark"))
                    .filter(Files::isDirectory)
                    .findFirst()
                    .orElseThrow();
        }
    }

    Path home() {
        return home;
    }

    /** Starts a command whose output goes to {@link #log}. */
    Process start(String name, List<String> command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of("sh", "-c", TETHER, "sh"), command.stream())
                        .toList())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(name + ".log").toFile());
        builder.environment().putAll(environment);
        Process process = builder.start();
        started.add(process);
        return process;
    }

    /** Starts a master or worker on free ports. Neither can run without its status page, which stays on loopback. */
    Process startDaemon(String name, String mainClass, String... arguments) throws IOException {
        List<String> command =
                new ArrayList<>(List.of(home.resolve("bin/spark-class").toString(), mainClass));
        command.addAll(List.of("--host", "127.0.0.1", "--port", "0", "--webui-port", "0"));
        command.addAll(List.of(arguments));
        return start(name, command);
    }

    String log(String name) throws IOException {
        return new String(Files.readAllBytes(folder.resolve(name + ".log")), UTF_8);
    }

    @Override
    public void close() {
        List<ProcessHandle> all = started.stream()
                .flatMap(process -> Stream.concat(Stream.of(process.toHandle()), process.descendants()))
                .toList();
        all.forEach(ProcessHandle::destroyForcibly);
        started.forEach(process -> process.onExit().join());
    }
}
