package dev.keepone.benchmark;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The wall time and the peak resident memory of a process. */
record Measurement(double seconds, long peakBytes) {
    private static final Path GNU_TIME = Path.of("/usr/bin/time");

    /** Runs the contender once, with its input in the page cache and no earlier writes still on their way to disk. */
    static Measurement of(Contender contender) throws IOException {
        if (!Files.isExecutable(GNU_TIME)) {
            throw new BenchmarkException("Measuring memory needs GNU time at " + GNU_TIME + " (Debian package time).");
        }
        Command.run(List.of("sync"));
        try (Stream<Path> paths = Files.walk(contender.input())) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                Files.copy(file, OutputStream.nullOutputStream());
            }
        }
        List<String> command = new ArrayList<>(List.of(GNU_TIME.toString(), "--format=\\n%M"));
        command.addAll(contender.command());
        long start = System.nanoTime();
        String output = Command.run(command);
        double seconds = (double) (System.nanoTime() - start) / 1e9;
        return new Measurement(seconds, Long.parseLong(output.substring(output.lastIndexOf('\n') + 1)) * 1024);
    }

    /** The median time and the highest peak. */
    static Measurement summarize(List<Measurement> runs) {
        double[] times =
                runs.stream().mapToDouble(Measurement::seconds).sorted().toArray();
        return new Measurement(
                (times[(times.length - 1) / 2] + times[times.length / 2]) / 2,
                runs.stream().mapToLong(Measurement::peakBytes).max().orElseThrow());
    }

    @Override
    public String toString() {
        String pattern = seconds < 1 ? "%.3f s, %,d MB" : "%.2f s, %,d MB";
        return String.format(Locale.ROOT, pattern, seconds, peakBytes / 1_000_000);
    }
}
