package dev.keepone.cli;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Rule;
import dev.keepone.core.sql.TableName;
import dev.keepone.files.TextSummary;
import dev.keepone.spark.SparkEngine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code keepone run} on Spark. */
@Command(
        name = "run",
        description = {"Remove duplicates on Spark.", "An output is verified, and appears whole or not at all."})
final class SparkRun extends SparkCommand {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "PATH",
            order = 200,
            description = "A local text file, or a new folder of parts. Default: standard output.")
    @Nullable
    String output;

    @Option(names = "--into", paramLabel = "TABLE", order = 201, description = "Write a new catalog table.")
    @Nullable
    String into;

    @Option(names = "--removed", paramLabel = "PATH", order = 202, description = "Write the other rows here.")
    @Nullable
    String removed;

    @Option(names = "--in-place", hidden = true)
    boolean inPlace;

    private @Nullable StandardOutput stream;
    private boolean committed;

    @Override
    List<String> outputs() {
        return Stream.of(output, removed).filter(Objects::nonNull).toList();
    }

    @Override
    Report apply(SparkEngine engine, SparkEngine.From from, Rule rule, Terminal terminal) {
        if (inPlace) {
            throw new KeeponeException("On Spark no input is overwritten, so there is no --in-place. Give -o.");
        }
        if (into != null && output != null) {
            throw new KeeponeException("Give -o or --into, not both.");
        }
        String survivorsName = output == null ? "-" : output;
        if (into == null && survivorsName.equals(removed)) {
            throw new KeeponeException("The kept and the removed rows cannot go to one place. Give each its own.");
        }
        stream = terminal.out();
        if (removed != null) {
            stream.outliveReader();
        }
        SparkEngine.To survivors =
                into == null ? to(survivorsName, terminal) : new SparkEngine.To.Table(TableName.parse(into));
        TextSummary counts =
                engine.run(from, survivors, Optional.ofNullable(removed).map(name -> to(name, terminal)));
        committed = true;
        return RunCommand.reportOf(rule, counts);
    }

    private SparkEngine.To to(String name, Terminal terminal) {
        Path path = Path.of(name);
        boolean isDevice = Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path);
        if (!name.equals("-") && !isDevice) {
            return new SparkEngine.To.Named(name);
        }
        return new SparkEngine.To.Piped(
                terminal.destination(path),
                "file:" + fileOptions.resources().tempDirectory().toAbsolutePath());
    }

    @Override
    String stateAfterFailure() {
        if (committed) {
            return "The rows themselves were written in full.";
        }
        return stream != null && stream.isWritten()
                ? "What went to standard output is incomplete."
                : "Nothing was changed.";
    }
}
