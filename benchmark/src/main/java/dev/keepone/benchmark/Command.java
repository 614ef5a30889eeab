package dev.keepone.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Runs a process to its end. */
final class Command {
    private Command() {}

    /** The exit status, and standard output and standard error together. */
    record Outcome(int status, String output) {}

    static Outcome attempt(List<String> command) throws IOException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Outcome(process.onExit().join().exitValue(), output.strip());
    }

    /** A {@code keepone check} that succeeds by finding duplicates. */
    static List<String> findingDuplicates(List<String> check) {
        return Stream.concat(Stream.of("sh", "-c", "\"$@\"; test $? = 1", "sh"), check.stream())
                .toList();
    }

    /** The output of a command that must succeed. */
    static String run(List<String> command) throws IOException {
        Outcome outcome = attempt(command);
        if (outcome.status() != 0) {
            throw new BenchmarkException(
                    String.join(" ", command) + "\nended with status " + outcome.status() + ":\n" + outcome.output());
        }
        return outcome.output();
    }
}
