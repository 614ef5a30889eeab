package dev.keepone.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keepone.cli.SparkInstallation.Release;
import dev.keepone.conformance.servers.Programs;
import dev.keepone.files.TextEngine;
import dev.keepone.files.engine.Resources;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Input;
import dev.keepone.files.scan.ReadOptions;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The packaged jars on an installed Spark. */
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class SparkSubmitIT {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    private static final Path JAR = ROOT.resolve("spark/target/keepone-spark.jar");
    private static final List<String> KEEPONE = List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-jar",
            ROOT.resolve("cli/target/keepone.jar").toString());

    @TempDir
    Path folder;

    private static <T> T await(Process running, Callable<Optional<T>> condition) throws Exception {
        while (true) {
            Optional<T> value = condition.call();
            if (value.isPresent()) {
                return value.get();
            }
            assertThat(running.waitFor(20, TimeUnit.MILLISECONDS))
                    .as("ended early")
                    .isFalse();
        }
    }

    @Test
    void aKilledExecutorChangesNothing() throws Exception {
        Random random = new Random(1);
        StringBuilder text = new StringBuilder("id,version,note\n");
        for (int row = 0; row < 60_000; row++) {
            text.append(random.nextInt(40_000) + "," + random.nextInt(3) + ",\"row\n" + row + "\"\n");
        }
        Path input = Files.writeString(folder.resolve("in.csv"), text);
        List<String> rule = List.of("-k", "id", "--max", "version", "--keep", "last");
        Path expected = folder.resolve("expected.csv");
        new TextEngine(ReadOptions.DEFAULT, Map.of(), Resources.defaults(), (_, _, _) -> {})
                .run(
                        RuleArguments.deduplicator(rule).rule(),
                        List.of(Input.of(input)),
                        new Destination.File(expected),
                        Optional.empty());

        try (SparkInstallation spark = new SparkInstallation(folder, Release.CONDA)) {
            Process master = spark.startDaemon("master", "org.apache.spark.deploy.master.Master");
            String url = await(
                    master,
                    () -> Pattern.compile("(spark://127.0.0.1:\\d+)\\s")
                            .matcher(spark.log("master"))
                            .results()
                            .findFirst()
                            .map(found -> found.group(1)));
            List<Process> workers = new ArrayList<>();
            for (String name : List.of("worker0", "worker1")) {
                workers.add(spark.startDaemon(
                        name,
                        "org.apache.spark.deploy.worker.Worker",
                        "--cores",
                        "1",
                        "--memory",
                        "1g",
                        "--work-dir",
                        name,
                        url));
            }
            List<String> command = new ArrayList<>(KEEPONE);
            command.addAll(List.of("run", "in.csv", "-o", "out.csv", "--engine", "spark", "--master", url, "--debug"));
            command.addAll(rule);
            for (String setting : List.of(
                    "spark.sql.files.maxPartitionBytes=200000",
                    "spark.serializer=org.apache.spark.serializer.KryoSerializer",
                    "spark.cores.max=2",
                    "spark.scheduler.minRegisteredResourcesRatio=1",
                    "spark.shuffle.io.maxRetries=0")) {
                command.addAll(List.of("--conf", setting));
            }
            Process run = spark.start("run", command);

            // The victim has finished a task of the shuffle, so its output is lost with it.
            String victim = await(
                    run,
                    () -> Pattern.compile(
                                    "(?s)Submitting \\d+ missing tasks from ShuffleMapStage.*?Finished task [^\\n]*\\(executor (\\d+)\\)")
                            .matcher(spark.log("run"))
                            .results()
                            .findFirst()
                            .map(found -> found.group(1)));
            List<ProcessHandle> executors = new ArrayList<>();
            for (int worker = 0; worker < workers.size(); worker++) {
                if (spark.log("worker" + worker).contains("\"--executor-id\" \"" + victim + "\"")) {
                    workers.get(worker)
                            .children()
                            .flatMap(ProcessHandle::children)
                            .forEach(executors::add);
                }
            }
            assertThat(executors).isNotEmpty().allMatch(ProcessHandle::destroyForcibly);

            assertThat(run.waitFor()).as(spark.log("run")).isZero();
            assertThat(spark.log("run")).contains("Lost executor " + victim, "Read 60,000 rows");
            assertThat(folder.resolve("out.csv")).hasSameBinaryContentAs(expected);
        }
    }

    /** Runs the manual's first command, checks its status, and gives what it printed. */
    private static String latestOrders(SparkInstallation spark, int status, String... options) throws Exception {
        List<String> command = new ArrayList<>(KEEPONE);
        command.addAll(List.of("run", ROOT.resolve("examples/orders.csv").toString(), "-k", "order_id"));
        command.addAll(List.of("--max", "loaded_at", "-o", "clean.csv", "--engine", "spark"));
        command.addAll(List.of(options));
        assertThat(spark.start("orders", command).waitFor())
                .as(spark.log("orders"))
                .isEqualTo(status);
        // Spark's own flags make the JVM print these two.
        return spark.log("orders").replaceAll("WARNING: (Using incubator modules|package sun.security.action).*\n", "");
    }

    @ParameterizedTest
    @EnumSource
    void aRunPrintsOnlyItsSummary(Release release) throws Exception {
        try (SparkInstallation spark = new SparkInstallation(folder, release)) {
            assertThat(latestOrders(spark, 0).lines())
                    .containsExactly(
                            "Read 10 rows: kept 5, removed 5 (4 duplicate keys).",
                            "1 key had rows that tie in the order, so the tie-break chose.");
            assertThat(folder.resolve("clean.csv"))
                    .content()
                    .hasLineCount(6)
                    .contains("delivered")
                    .doesNotContain("shipped");
        }
    }

    @Test
    void aStockSpark41IsToldWhichJarsToReplace() throws Exception {
        try (SparkInstallation spark = new SparkInstallation(folder, Release.CONDA)) {
            Path stock = spark.installed();
            String advice = "keepone: This Spark's Hadoop 3.4.2 cannot run on Java 25, so use Spark 4.2 or later, or"
                    + " Spark 4.1 with version 3.5.0 of hadoop-client-api and hadoop-client-runtime in place of those"
                    + " in " + stock.resolve("jars") + ". Nothing was changed.\n";
            spark.set("SPARK_HOME", stock.toString());
            assertThat(latestOrders(spark, 2)).isEqualTo(advice);

            spark.set("SPARK_HOME", "");
            spark.set("PATH", SparkInstallation.program().getParent() + File.pathSeparator + System.getenv("PATH"));
            assertThat(latestOrders(spark, 2)).isEqualTo(advice);
        }
    }

    @Test
    void aSparkOnAnOlderJavaIsToldSo() throws Exception {
        String older = Programs.find("java", "KEEPONE_JAVA21_HOME", "", "openjdk=21")
                .toRealPath()
                .getParent()
                .getParent()
                .toString();
        try (SparkInstallation spark = new SparkInstallation(folder, Release.CONDA)) {
            assertThat(latestOrders(
                            spark,
                            2,
                            "--master",
                            "local-cluster[1,1,1024]",
                            "--conf",
                            "spark.executorEnv.JAVA_HOME=" + older))
                    .isEqualTo("keepone: Spark's executors run on an older Java than 25, so set"
                            + " spark.executorEnv.JAVA_HOME to Java 25 or later. Nothing was changed.\n");

            Files.writeString(folder.resolve("conf/spark-env.sh"), "JAVA_HOME='" + older + "'\n");
            assertThat(latestOrders(spark, 2))
                    .isEqualTo("keepone: Spark is running on Java 21, so set JAVA_HOME to Java 25 or later, in Spark's"
                            + " conf/spark-env.sh too if that sets it. Nothing was changed.\n");
        }
    }

    @Test
    void thePySparkExampleRuns() throws Exception {
        try (SparkInstallation spark = new SparkInstallation(folder, Release.CONDA)) {
            Process run = spark.start(
                    "example",
                    List.of(
                            spark.home().resolve("bin/spark-submit").toString(),
                            "--master",
                            "local[1]",
                            "--jars",
                            JAR.toString(),
                            ROOT.resolve("examples/latest_orders.py").toString()));
            assertThat(run.waitFor()).as(spark.log("example")).isZero();
            assertThat(spark.log("example"))
                    .contains("delivered", "kept 5 of 10 rows")
                    .doesNotContain("shipped");
        }
    }

    @Test
    void theJarHasNoClassOutsideItsOwnPackages() throws IOException {
        try (ZipFile jar = new ZipFile(JAR.toFile())) {
            assertThat(jar.stream().map(ZipEntry::getName).filter(name -> name.endsWith(".class")))
                    .isNotEmpty()
                    .allMatch(name -> name.startsWith("dev/keepone/"));
        }
    }
}
