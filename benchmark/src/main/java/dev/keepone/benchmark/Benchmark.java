package dev.keepone.benchmark;

import dev.keepone.benchmark.Case.Lineup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line of {@code benchmark/run}. */
@CommandLine.Command(
        name = "benchmark/run",
        sortOptions = false,
        description = "Times keepone beside its peers on Linux, checks that the survivors agree, and prints a Markdown"
                + " table. A peer that is " + Race.HOPELESS + " times slower than the fastest peer runs only once.")
public final class Benchmark implements Callable<Integer> {
    private static final Path ROOT = Path.of(System.getProperty("keepone.root", "."));

    /** Every suite's cases. */
    private static final List<Case> CASES = Stream.of(
                    TextSuite.cases(),
                    CornerSuite.cases(),
                    DataStageSuite.cases(),
                    ParquetSuite.cases(),
                    WorkbookSuite.cases(),
                    PostgresSuite.cases(),
                    TableSuite.cases())
            .flatMap(List::stream)
            .toList();

    @Parameters(
            paramLabel = "CASE",
            completionCandidates = CaseNames.class,
            description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
    private List<String> names = new ArrayList<>();

    @Option(names = "--runs", paramLabel = "N", description = "Runs of each contender. Default: ${DEFAULT-VALUE}.")
    private int runs = 3;

    @Option(
            names = "--back-to-back",
            description = "Time each contender's runs in a row, after a warm-up run, instead of taking turns.")
    private boolean backToBack;

    @Option(
            names = "--tools",
            paramLabel = "TOOL",
            split = ",",
            description = "Who runs: any of ${COMPLETION-CANDIDATES}. Default: all but Miller, which needs minutes and"
                    + " many gigabytes at full scale.")
    private Set<Tool> tools = EnumSet.complementOf(EnumSet.of(Tool.MILLER));

    @Option(names = "--peers", paramLabel = "DIR", description = "Where to look for the peers' programs before PATH.")
    private Optional<Path> peers = Optional.empty();

    @Option(names = "--scale", paramLabel = "FACTOR", description = "Multiplies row counts: 0.01 makes a quick trial.")
    private double scale = 1;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Where inputs are generated and reused, and outputs written. Default: benchmark/target/data.")
    private Path data = ROOT.resolve("benchmark/target/data");

    @Option(names = "--commands", description = "Print each contender's command instead of running it.")
    private boolean commands;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException {
        try {
            if (runs < 1 || scale <= 0) {
                throw new BenchmarkException("--runs and --scale must be above 0.");
            }
            run(names.isEmpty() ? CASES : names.stream().map(Benchmark::named).toList());
            return 0;
        } catch (BenchmarkException failure) {
            System.err.println(failure.getMessage());
            return 2;
        }
    }

    private void run(List<Case> cases) throws IOException {
        Path inputs = Files.createDirectories(data.toAbsolutePath());
        Path scratch = Files.createTempDirectory(inputs, "output-");
        scratch.toFile().deleteOnExit();
        Workbench workbench = new Workbench(inputs, scratch, scale, tools, ROOT.resolve("keepone"), peers);
        List<Race> races = new ArrayList<>();
        for (Case selected : cases) {
            Lineup lineup = selected.setup().prepare(workbench);
            if (lineup.contenders().isEmpty()) {
                System.err.println("Skipping " + selected.name() + ": none of its contenders is in --tools.");
            } else if (commands) {
                System.out.println(lineup.work());
                lineup.contenders().forEach(each -> System.out.println("  " + String.join(" ", each.command())));
            } else {
                races.add(backToBack ? Race.runBackToBack(lineup, runs) : Race.run(lineup, runs));
            }
        }
        if (!races.isEmpty()) {
            System.out.print(
                    Report.markdown(races, runs, backToBack ? "back to back" : "interleaved", workbench.versions()));
        }
    }

    private static Case named(String name) {
        return CASES.stream()
                .filter(candidate -> candidate.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new BenchmarkException(
                        "There is no case " + name + ". Choose from " + String.join(", ", new CaseNames()) + "."));
    }

    static final class CaseNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return CASES.stream().map(Case::name).iterator();
        }
    }
}
