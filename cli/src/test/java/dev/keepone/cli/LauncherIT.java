package dev.keepone.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real process, through the launcher and a shell: pipes, signals and disks that fill. */
@Timeout(value = 3, unit = TimeUnit.MINUTES)
class LauncherIT {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    private static final String ROWS = IntStream.range(0, 200_000)
            .mapToObj(row -> row % 150_000 + ",some text," + row + "\n")
            .collect(Collectors.joining("", "id,text,version\n", ""));

    @TempDir
    Path directory;

    private Path work;

    private record Outcome(int status, String out, String errors) {}

    @BeforeEach
    void prepare() throws IOException {
        work = Files.createDirectory(directory.resolve("with space"));
        Files.createDirectory(directory.resolve("temp"));
        Files.createSymbolicLink(
                Files.createDirectory(directory.resolve("bin")).resolve("keepone"), ROOT.resolve("keepone"));
        Files.writeString(work.resolve("in.csv"), ROWS);
    }

    private Process start(String script) throws IOException {
        ProcessBuilder shell = new ProcessBuilder("bash", "-o", "pipefail", "-c", script)
                .directory(work.toFile())
                .redirectOutput(directory.resolve("out").toFile())
                .redirectError(directory.resolve("errors").toFile());
        shell.environment().merge("PATH", directory.resolve("bin") + ":", (path, bin) -> bin + path);
        shell.environment().put("TMPDIR", directory.resolve("temp").toString());
        return shell.start();
    }

    private Outcome shell(String script) throws IOException, InterruptedException {
        Process process = start(script);
        process.getOutputStream().close();
        int status = process.waitFor();
        return new Outcome(
                status, Files.readString(directory.resolve("out")), Files.readString(directory.resolve("errors")));
    }

    private void assertOnlyTheInputIsLeft() {
        assertThat(work.toFile().list()).containsExactly("in.csv");
        assertThat(work.resolve("in.csv")).hasContent(ROWS);
        assertThat(directory.resolve("temp")).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "run", "find", "check"})
    void theExamplesInHelpRun(String command) throws Exception {
        Files.createSymbolicLink(work.resolve("examples"), ROOT.resolve("examples"));
        List<String> examples = shell("keepone " + command + " --help")
                .out
                .lines()
                .filter(line -> line.startsWith("  keepone ") && !line.contains("--db"))
                .toList();
        assertThat(examples).isNotEmpty();
        for (String example : examples) {
            Outcome outcome = shell(example);
            assertThat(outcome.status).as(example + outcome.errors).isEqualTo(command.equals("check") ? 1 : 0);
        }
    }

    /** As for a user other than the one who ran it first, and who alone can read that file. */
    @Test
    void sqliteWorksWithoutTheCachedLibrary() throws Exception {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + work.resolve("t.db"));
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE t AS SELECT 1 AS k");
        }
        Outcome outcome = shell("""
                cache='%s'
                keepone --version && mkdir aside && mv "$cache"/*.jsa-sqlite aside || exit
                trap 'mv aside/* "$cache"' EXIT
                keepone check --db jdbc:sqlite:t.db --table t
                """.formatted(ROOT.resolve("cli/target")));
        assertThat(outcome.status).as(outcome.errors).isZero();
    }

    /**
     * The first use of a record's generated equals, hashCode or toString adds a third to a short run. Reading
     * annotations, each type of which needs a proxy class, doubles it.
     */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "run examples/orders.csv -k order_id --max loaded_at",
                "find examples/orders.csv -k order_id --max loaded_at",
                "run examples/orders.csv --rule examples/orders.rule.yaml",
                "run examples/orders.csv --rule examples/orders.cdap.json"
            })
    void commonCommandsLinkNoMethodsOfRecordsAndReadNoAnnotations(String command) throws Exception {
        Files.createSymbolicLink(work.resolve("examples"), ROOT.resolve("examples"));
        assertThat(shell("KEEPONE_JAVA_OPTS=-Xlog:class+load:file=classes keepone " + command).status)
                .isZero();
        assertThat(Files.readAllLines(work.resolve("classes")))
                .anyMatch(line -> line.contains("dev.keepone.cli.Main"))
                .noneMatch(line -> line.contains("java.lang.runtime.ObjectMethods"))
                .noneMatch(line -> line.contains("jdk.proxy"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"KEEPONE_JAVA_OPTS", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"})
    void optionsForTheJvmNeverPassForDuplicates(String variable) throws Exception {
        Outcome withCollector = shell(variable + "=-XX:+UseG1GC keepone check in.csv");
        assertThat(withCollector.status).as(withCollector.errors).isZero();

        Outcome misspelt = shell(variable + "=-Xmx4gb keepone check in.csv");
        assertThat(misspelt.status).isEqualTo(2);
        assertThat(misspelt.errors).contains("keepone: Java", "-Xmx4gb");
    }

    @Test
    void namesNeedNotBeAsciiInTheCLocale() throws Exception {
        assertThat(
                        shell(
                                "n=$(printf '\\303\\251'); printf \"$n\\n1\\n1\\n\" > $n; LC_ALL=C keepone run $n -k $n -q; rm $n"))
                .isEqualTo(new Outcome(0, "é\n1\n", ""));
    }

    @Test
    void aClosedPipeIsQuietAndCostsNoOtherResult() throws Exception {
        assertThat(shell("keepone run in.csv -k id | head -1")).isEqualTo(new Outcome(0, "id,text,version\n", ""));
        assertThat(shell("keepone run in.csv -k id -q --removed old.csv | head -1").status)
                .isZero();
        assertThat(Files.readAllLines(work.resolve("old.csv"))).hasSize(50_001);
        assertThat(shell("keepone check in.csv -k id --groups 9000 | head -1").status)
                .isEqualTo(1);
    }

    @Test
    void redirectionsCannotDamageTheInput() throws Exception {
        assertThat(shell("keepone run in.csv >> in.csv").errors).contains("is also the input in.csv");
        assertThat(shell("keepone run -o in.csv < in.csv").errors).contains("is also the input standard input");
        assertOnlyTheInputIsLeft();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"in.csv -o out.csv --removed old.csv", "in.csv --in-place", "in.csv --memory 1m", "<(cat in.csv)"
            })
    void aFullDiskLeavesNothingHalfDone(String arguments) throws Exception {
        // The launcher may have files of its own to write first.
        Outcome outcome = shell("keepone --version >/dev/null; ulimit -f 500; keepone run -k id " + arguments);
        assertThat(outcome.status).isEqualTo(2);
        assertThat(outcome.errors).contains("file too large").endsWith("Nothing was changed.\n");
        assertOnlyTheInputIsLeft();
    }

    @Test
    void anOutputThatBypassesTheCacheIsWholeOrAbsent() throws Exception {
        assertThat(shell("(echo id,text; seq -f '%.0f," + "x".repeat(500) + "' 120000) > ../large.csv;"
                        + " keepone run ../large.csv -k id -q -o out.csv && cmp ../large.csv out.csv && rm out.csv"))
                .isEqualTo(new Outcome(0, "", ""));
        assertThat(shell("ulimit -f 45000; keepone run ../large.csv -k id -o out.csv").errors)
                .contains("file too large")
                .endsWith("Nothing was changed.\n");
        assertOnlyTheInputIsLeft();
    }

    @Test
    void aFullStandardOutputIsAnError() throws Exception {
        assertThat(shell("keepone run in.csv > /dev/full").errors)
                .startsWith("keepone: Cannot write standard output: no space left on device.");
    }

    @Test
    void anInterruptedRunCleansUp() throws Exception {
        assertThat(signalMidRun("INT")).isEqualTo(130);
        assertOnlyTheInputIsLeft();
    }

    @Test
    void aKilledRunLeavesNoOutputAndTheNextOneCleansUp() throws Exception {
        signalMidRun("KILL");
        assertThat(work.resolve("out.csv")).doesNotExist();
        assertThat(shell("keepone run in.csv -k id -o out.csv && rm out.csv").status)
                .isZero();
        assertOnlyTheInputIsLeft();
    }

    /** More than a pipe holds has been taken in when the write returns, so the output and scratch files are open. */
    private int signalMidRun(String signal) throws Exception {
        // A process started in the background inherits an ignored SIGINT.
        Process run = start("exec env --default-signal=INT keepone run -k id -o out.csv");
        run.getOutputStream().write(Files.readAllBytes(work.resolve("in.csv")));
        assertThat(work.toFile().list()).hasSize(2);
        assertThat(new ProcessBuilder("bash", "-c", "kill -" + signal + " " + run.pid())
                        .start()
                        .waitFor())
                .isZero();
        return run.waitFor();
    }

    @Test
    void aSmallHeapSpills() throws Exception {
        Outcome outcome = shell(
                "KEEPONE_JAVA_OPTS='-Xmx48m -Xmn8m' keepone run $(yes in.csv | head -20) -k id --max version | wc -l");
        assertThat(outcome.errors).startsWith("Read 4,000,000 rows: kept 150,000,");
        assertThat(outcome.out.strip()).isEqualTo("150001");
        assertOnlyTheInputIsLeft();
    }
}
