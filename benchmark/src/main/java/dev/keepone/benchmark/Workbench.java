package dev.keepone.benchmark;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What cases are set up with: directories, a scale and the chosen tools, each looked for when first needed. */
final class Workbench {
    private static final Pattern VERSION = Pattern.compile("\\d+(\\.\\d+)+");

    private final Path data;
    private final Path scratch;
    private final double scale;
    private final Set<Tool> chosen;
    private final Path launcher;
    private final Optional<Path> peers;
    private final Map<Tool, String> versions = new EnumMap<>(Tool.class);

    Workbench(Path data, Path scratch, double scale, Set<Tool> chosen, Path launcher, Optional<Path> peers) {
        this.data = data;
        this.scratch = scratch;
        this.scale = scale;
        this.chosen = Set.copyOf(chosen);
        this.launcher = launcher;
        this.peers = peers;
    }

    /** Where inputs are kept from one benchmark to the next. */
    Path data() {
        return data;
    }

    /** Where outputs go. */
    Path scratch() {
        return scratch;
    }

    long scaled(long rows) {
        return Math.max(10, Math.round((double) rows * scale));
    }

    boolean uses(Tool tool) {
        return chosen.contains(tool);
    }

    /** The tool's program, shown to start, and then the arguments. */
    List<String> command(Tool tool, List<String> arguments) throws IOException {
        if (!versions.containsKey(tool)) {
            // For keepone this also gets its first-use build out of the timings.
            Command.Outcome outcome = Command.attempt(unchecked(tool, tool.versionArguments));
            if (outcome.status() != 0) {
                throw missing(tool, "does not start:\n" + outcome.output());
            }
            Matcher version = VERSION.matcher(
                    outcome.output().lines().reduce((first, last) -> last).orElse(""));
            versions.put(tool, version.find() ? version.group() : "(version unknown)");
        }
        return unchecked(tool, arguments);
    }

    /** The name and version of every tool used so far. */
    List<String> versions() {
        return versions.entrySet().stream()
                .map(entry -> entry.getKey().title + " " + entry.getValue())
                .toList();
    }

    private List<String> unchecked(Tool tool, List<String> arguments) {
        Path program = candidates(tool)
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> missing(tool, "was not found."));
        List<String> command = new ArrayList<>(List.of(program.toAbsolutePath().toString()));
        command.addAll(arguments);
        return command;
    }

    private Stream<Path> candidates(Tool tool) {
        if (tool == Tool.KEEPONE) {
            return Stream.of(launcher);
        }
        Stream<Path> path = Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .map(Path::of);
        return Stream.concat(peers.stream(), path).map(directory -> directory.resolve(tool.program));
    }

    private BenchmarkException missing(Tool tool, String problem) {
        if (tool == Tool.KEEPONE) {
            return new BenchmarkException(launcher + " " + problem);
        }
        return new BenchmarkException(tool.title + " " + problem
                + "\nInstall it with `micromamba create -p DIR -c conda-forge " + tool.condaPackage
                + "` and pass --peers DIR/bin, or leave it out of --tools.");
    }
}
