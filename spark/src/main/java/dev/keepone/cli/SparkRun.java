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

/** {@code keepone run} on Spark. */
final class SparkRun extends SparkCommand {
    final NullableOption<String> output = optional(
            String.class,
            "-o --output",
            "PATH",
            200,
            "A local text file, or a new folder of parts. Default: standard output.");

    final NullableOption<String> into = optional(String.class, "--into", "TABLE", 201, "Write a new catalog table.");

    final NullableOption<String> removed =
            optional(String.class, "--removed", "PATH", 202, "Write the other rows here.");

    final Option<Boolean> inPlace = hiddenFlag("--in-place");

    private @Nullable StandardOutput stream;
    private boolean committed;

    SparkRun() {
        command.usageMessage()
                .description("Remove duplicates on Spark.", "An output is verified, and appears whole or not at all.");
    }

    @Override
    List<String> outputs() {
        return Stream.of(output.get(), removed.get()).filter(Objects::nonNull).toList();
    }

    @Override
    Report apply(SparkEngine engine, SparkEngine.From from, Rule rule, Terminal terminal) {
        if (inPlace.get()) {
            throw new KeeponeException("On Spark no input is overwritten, so there is no --in-place. Give -o.");
        }
        if (into.get() != null && output.get() != null) {
            throw new KeeponeException("Give -o or --into, not both.");
        }
        String survivorsName = output.get() == null ? "-" : output.get();
        if (into.get() == null && survivorsName.equals(removed.get())) {
            throw new KeeponeException("The kept and the removed rows cannot go to one place. Give each its own.");
        }
        stream = terminal.out();
        if (removed.get() != null) {
            stream.outliveReader();
        }
        SparkEngine.To survivors = into.get() == null
                ? to(survivorsName, terminal)
                : new SparkEngine.To.Table(TableName.parse(into.get()));
        TextSummary counts =
                engine.run(from, survivors, Optional.ofNullable(removed.get()).map(name -> to(name, terminal)));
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
