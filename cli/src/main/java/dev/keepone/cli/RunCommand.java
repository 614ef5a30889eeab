package dev.keepone.cli;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Rule;
import dev.keepone.files.TextEngine;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Input;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code keepone run}. */
@Command(
        name = "run",
        description = {
            "Remove duplicates.",
            "Surviving rows are written byte for byte, in input order. An output file appears whole or not at all."
        },
        footer = {
            "",
            "Examples:",
            "  keepone run examples/orders.csv",
            "  keepone run examples/orders.csv -k order_id --max loaded_at",
            "  keepone run examples/orders.csv -k order_id --keep last -o clean.csv --removed old.csv",
            "  keepone run examples/orders.csv -k customer --ignore-case --trim --max-removed 60%%",
            "  keepone run examples/orders.csv -k order_id --max loaded_at --rank-column rank --all-rows"
        })
final class RunCommand extends FileCommand {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            order = 200,
            description = "Write here, in the format and compression of the extension. Default: standard output.")
    @Nullable
    Path output;

    @Option(names = "--in-place", order = 201, description = "Replace the input, and keep the original as a .bak file.")
    boolean inPlace;

    @Option(names = "--removed", paramLabel = "FILE", order = 202, description = "Write the other rows here.")
    @Nullable
    Path removed;

    private @Nullable StandardOutput stream;
    private boolean committed;

    @Override
    List<Path> outputFiles(Terminal terminal) {
        List<Path> files = new ArrayList<>();
        if (!inPlace) {
            files.addAll(terminal.fileBehind(survivorsPath()));
        }
        if (removed != null) {
            files.addAll(terminal.fileBehind(removed));
        }
        return files;
    }

    private Path survivorsPath() {
        return output == null ? Terminal.DASH : output;
    }

    @Override
    Report apply(Rule rule, List<Input> inputs, ProgressBar progress, Terminal terminal) {
        if (!inPlace && survivorsPath().equals(Terminal.DASH) && Terminal.DASH.equals(removed)) {
            throw new KeeponeException("The kept and the removed rows cannot both go to standard output. Give -o.");
        }
        stream = terminal.out();
        if (removed != null) {
            stream.outliveReader();
        }
        Destination survivors = inPlace ? replacing(inputs) : terminal.destination(survivorsPath());
        Optional<Destination> losers = removed == null ? Optional.empty() : Optional.of(terminal.destination(removed));
        TextEngine.Result result = fileOptions.engine(progress).run(rule, inputs, survivors, losers);
        committed = true;
        String headline = rule.writesAllRows()
                ? Report.headline(result.counts().summary(), "wrote them all, with winners", "losers")
                : Report.headline(result.counts().summary(), "kept", "removed");
        Report report = new Report(headline, result.counts());
        if (result.backup().isPresent()) {
            String backup = result.backup().get().toString();
            report.say("The original is " + backup + ".").field("backup", backup);
        }
        return report;
    }

    private Destination replacing(List<Input> inputs) {
        if (output != null) {
            throw new KeeponeException("Give -o or --in-place, not both.");
        }
        if (inputs.size() != 1 || fileOptions.files.isEmpty() || fileOptions.files.contains("-")) {
            throw new KeeponeException("--in-place needs exactly one named file. For several, or a pipe, use -o.");
        }
        return new Destination.InPlace(((Input.File) inputs.get(0)).path());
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
