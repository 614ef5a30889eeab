package dev.keepone.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.conformance.servers.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A Spark with its scripts, and its processes. All stay on loopback and end with us. */
final class SparkInstallation implements AutoCloseable {
    /** Stops the command when this JVM's end of the pipe closes, however the JVM ends. */
    private static final String TETHER =
            "exec 3<&0; \"$@\" </dev/null & child=$!;" + " (read -r _ <&3; kill $child) >/dev/null 2>&1 & wait $child";

    private final Path folder;
    private final Map<String, String> environment = new HashMap<>();
    private final List<Process> started = new ArrayList<>();
    private final Path installed;
    private final Path home;

    enum Release {
        /** conda-forge's Spark 4.1, with the Hadoop that docs/spark.md asks for. */
        CONDA,
        /** The jars that we compile against, under the same scripts, since conda-forge lacks that release. */
        LATEST
    }

    SparkInstallation(Path folder, Release release) throws IOException {
        this.folder = folder;
        installed = install();
        home = switch (release) {
            case CONDA ->
                withJars(Stream.concat(
                        list(installed.resolve("jars"))
                                .filter(jar -> !jar.getFileName().toString().matches("hadoop-client-(api|runtime)-.*")),
                        list(Path.of("target/hadoop").toAbsolutePath())));
            case LATEST ->
                withJars(Stream.of(Files.readString(Path.of("target/spark.classpath"))
                                .split(File.pathSeparator))
                        .map(Path::of));
        };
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

    static Path program() throws IOException {
        return Programs.find("spark-submit", "KEEPONE_PYSPARK_HOME", "", "pyspark=4.1.2");
    }

    private Path install() throws IOException {
        Path prefix = program().getParent().getParent();
        environment.put("PYSPARK_PYTHON", prefix.resolve("bin/python").toString());
        try (Stream<Path> libraries = Files.list(prefix.resolve("lib"))) {
            return libraries
                    .map(library -> library.resolve("site-packages/pyspark"))
                    .filter(Files::isDirectory)
                    .findFirst()
                    .orElseThrow();
        }
    }

    /** A home made of links, so that the installed one stays as it is. In its own folder, JUnit would warn of each. */
    private Path withJars(Stream<Path> jars) throws IOException {
        Path linked = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "spark-home");
        Path linkedJars = Files.createDirectories(linked.resolve("jars"));
        for (String part : List.of("bin", "python")) {
            Files.createSymbolicLink(linked.resolve(part), installed.resolve(part));
        }
        for (Path jar : jars.toList()) {
            Files.createSymbolicLink(linkedJars.resolve(jar.getFileName()), jar);
        }
        return linked;
    }

    private static Stream<Path> list(Path directory) throws IOException {
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.toList().stream();
        }
    }

    /** A variable for the processes that start from now on. */
    void set(String variable, String value) {
        environment.put(variable, value);
    }

    /** conda-forge's Spark as it comes. */
    Path installed() {
        return installed;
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
