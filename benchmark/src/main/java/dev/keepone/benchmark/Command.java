package dev.keepone.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;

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
