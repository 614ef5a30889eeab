package dev.keepone.cli;

import dev.keepone.core.KeeponeException;
import dev.keepone.files.io.Failures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Hands a command to {@code spark-submit}, with the jar that has keepone's commands for Spark. */
final class SparkSubmit {
    /**
     * The variable that gives the exit status for "check found duplicates". spark-submit exits with 1 whenever it fails,
     * which must not pass for that.
     */
    static final String DUPLICATES_VARIABLE = "KEEPONE_DUPLICATES_STATUS";

    private static final int DUPLICATES_STATUS = 21;
    private static final int FAILURE_TOLD = Main.FAILED;
    private static final List<String> PASSED_ON =
            List.of("--master", "--conf", "--jars", "--packages", "--driver-memory", "--properties-file");

    /** Apache's releases before 3.4.3. A vendor's build has a suffix, and may have the fix. */
    private static final Pattern OLD_HADOOP =
            Pattern.compile("hadoop-client-api-(3\\.[0-3]\\.\\d+|3\\.4\\.[0-2])\\.jar");

    private final Map<String, String> environment;

    SparkSubmit(Map<String, String> environment) {
        this.environment = environment;
    }

    /** Returns the exit status. */
    int run(String... args) {
        Path jar = jar();
        ProcessBuilder builder = new ProcessBuilder(command(jar, args)).inheritIO();
        builder.environment().put(DUPLICATES_VARIABLE, Integer.toString(DUPLICATES_STATUS));
        if (!List.of(args).contains("--debug")) {
            // Saves four lines of warning about Spark 4.1. Unlike the flag, the property does not stop an older Java.
            builder.environment()
                    .merge(
                            "SPARK_SUBMIT_OPTS",
                            "-Dsun.misc.unsafe.memory.access=allow",
                            (given, ours) -> ours + " " + given);
            builder.environment()
                    .putIfAbsent(
                            "LOG4J_CONFIGURATION_FILE",
                            "jar:" + jar.toUri() + "!/dev/keepone/cli/spark-log4j2.properties");
        }
        Process process;
        try {
            process = builder.start();
        } catch (IOException e) {
            throw Failures.cannot("start spark-submit", e);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
        int status = process.onExit().join().exitValue();
        if (status == Main.DONE || status == FAILURE_TOLD) {
            return status;
        }
        if (status == DUPLICATES_STATUS) {
            return Main.DUPLICATES_FOUND;
        }
        throw new KeeponeException("spark-submit ended with status " + status + ". An output that is there is whole."
                + " keepone needs Spark 4.1 or later on Java 25; --debug shows Spark's log.");
    }

    List<String> command(Path jar, String... args) {
        Path program = program();
        refuseOldHadoop(program);
        List<String> command = new ArrayList<>(List.of(program.toString(), "--name", "keepone"));
        List<String> own = new ArrayList<>();
        Iterator<String> rest = List.of(args).iterator();
        while (rest.hasNext()) {
            String argument = rest.next();
            String option = argument.split("=", 2)[0];
            if (argument.equals("--")) {
                own.add(argument);
                rest.forEachRemaining(own::add);
            } else if (option.equals("--engine") || PASSED_ON.contains(option)) {
                if (argument.equals(option) && !rest.hasNext()) {
                    throw new KeeponeException(option + " needs a value.");
                }
                String value = argument.equals(option) ? rest.next() : argument.substring(option.length() + 1);
                command.addAll(option.equals("--engine") ? List.of() : List.of(option, value));
            } else {
                own.add(argument);
            }
        }
        // The summary and the exit status come from the driver, so it has to run here.
        command.addAll(List.of("--deploy-mode", "client", jar.toString()));
        command.addAll(own);
        return command;
    }

    private Path program() {
        String home = environment.getOrDefault("SPARK_HOME", "");
        if (!home.isEmpty()) {
            Path program = Path.of(home, "bin", "spark-submit");
            if (!Files.isExecutable(program)) {
                throw new KeeponeException("SPARK_HOME is " + home + ", which has no bin/spark-submit.");
            }
            return program;
        }
        return Stream.of(environment.getOrDefault("PATH", "").split(java.io.File.pathSeparator))
                .filter(directory -> !directory.isEmpty())
                .map(directory -> Path.of(directory, "spark-submit"))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new KeeponeException("--engine spark needs Spark's spark-submit, and there is none"
                        + " in SPARK_HOME or on the PATH. conda-forge's pyspark has one: conda install -c conda-forge"
                        + " pyspark. Nothing was changed."));
    }

    /** On Java 25, such a Spark ends in a stack trace about getSubject, often before any code of ours has run. */
    private void refuseOldHadoop(Path program) {
        for (Path jar : sparkJars(program)) {
            Matcher hadoop = OLD_HADOOP.matcher(jar.getFileName().toString());
            if (hadoop.matches()) {
                throw new KeeponeException("This Spark's Hadoop " + hadoop.group(1) + " cannot run on Java 25, so use"
                        + " Spark 4.2 or later, or Spark 4.1 with version 3.5.0 of hadoop-client-api and"
                        + " hadoop-client-runtime in place of those in " + jar.getParent() + ". Nothing was changed.");
            }
        }
    }

    /** Spark's jars lie beside its bin folder, except that pip and conda put them in the pyspark package. */
    private List<Path> sparkJars(Path program) {
        try {
            String named = environment.getOrDefault("SPARK_HOME", "");
            Path home =
                    named.isEmpty() ? program.toRealPath().resolveSibling("..").normalize() : Path.of(named);
            List<Path> own = list(home.resolve("jars"));
            if (!own.isEmpty()) {
                return own;
            }
            // Where several Pythons have a pyspark, there is no telling which will run.
            List<Path> packages = list(home.resolve("lib")).stream()
                    .filter(python -> !Files.isSymbolicLink(python))
                    .map(python -> python.resolve("site-packages/pyspark/jars"))
                    .filter(Files::isDirectory)
                    .toList();
            return packages.size() == 1 ? list(packages.getFirst()) : List.of();
        } catch (IOException _) {
            // spark-submit will say what is wrong with its own files.
            return List.of();
        }
    }

    private static List<Path> list(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.toList();
        }
    }

    private Path jar() {
        String named = environment.get("KEEPONE_SPARK_JAR");
        Path own = Path.of(System.getProperty("java.class.path")).toAbsolutePath();
        Path packaged = own.resolveSibling("keepone-spark.jar");
        Path built = own.resolve("../../../spark/target/keepone-spark.jar").normalize();
        Path usual = Files.exists(packaged) ? packaged : built;
        Path jar = named == null ? usual : Path.of(named);
        if (!Files.isRegularFile(jar)) {
            throw new KeeponeException("There is no " + jar + ". Build it with mvn -DskipTests package, or name it in"
                    + " KEEPONE_SPARK_JAR.");
        }
        return jar.toAbsolutePath();
    }
}
