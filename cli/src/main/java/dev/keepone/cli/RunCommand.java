package dev.keepone.cli;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import dev.keepone.files.TextEngine;
import dev.keepone.files.TextSummary;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Input;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code keepone run}. */
final class RunCommand extends FileCommand {
    final NullableOption<Path> output = fileToWrite(
            "-o --output",
            200,
            "Write here, in the format and compression of the extension. Default: standard output.");

    final Option<Boolean> inPlace = flag("--in-place", 201, "Replace the input, and keep the original as a .bak file.");

    final NullableOption<Path> removed = fileToWrite("--removed", 202, "Write the other rows here.");

    final Option<List<String>> sources = repeated(
            "--source", "NAME=PATH", 203, "A file for one of a job's inputs. The paths in the job are never used.");

    final Option<List<String>> targets = repeated("--target", "NAME=PATH", 204, "Write this output of a job here.");

    private @Nullable StandardOutput stream;
    private boolean committed;

    RunCommand() {
        command.usageMessage()
                .description(
                        "Remove duplicates.",
                        "Surviving rows are written byte for byte, in input order. An output file appears whole or not at all.")
                .footer(
                        "",
                        "On a table: keepone run --db URL --table NAME [--apply | --into NAME | -o FILE]",
                        "For its options, add --help to that.",
                        "",
                        "Examples:",
                        "  keepone run examples/orders.csv",
                        "  keepone run examples/orders.csv -k order_id --max loaded_at",
                        "  keepone run examples/orders.csv -k order_id --keep last -o clean.csv --removed old.csv",
                        "  keepone run examples/orders.csv -k customer --ignore-case --trim --max-removed 60%%",
                        "  keepone run examples/orders.csv -k order_id --max loaded_at --rank-column rank --all-rows");
    }

    @Override
    int execute(Terminal terminal) {
        if (ruleOptions.ruleFile.get() != null || ruleOptions.modify.get() != null) {
            return new FlowRuns(this, terminal).execute();
        }
        refuseFlowOptions();
        return super.execute(terminal);
    }

    void refuseFlowOptions() {
        if (!sources.get().isEmpty() || !targets.get().isEmpty()) {
            throw new KeeponeException(
                    "--source and --target go with the stages of a DataStage job. Give FILE and -o.");
        }
    }

    @Override
    List<Path> outputFiles(Terminal terminal) {
        List<Path> files = new ArrayList<>();
        if (!inPlace.get()) {
            files.addAll(terminal.fileBehind(survivorsPath()));
        }
        if (removed.get() != null) {
            files.addAll(terminal.fileBehind(removed.get()));
        }
        return files;
    }

    Path survivorsPath() {
        return output.get() == null ? Terminal.DASH : output.get();
    }

    @Override
    Report apply(Rule rule, List<Input> inputs, ProgressBar progress, Terminal terminal) {
        startWriting(terminal);
        Optional<Destination> losers =
                removed.get() == null ? Optional.empty() : Optional.of(terminal.destination(removed.get()));
        TextEngine.Result result =
                fileOptions.job(ruleOptions.dedup(rule), inputs, progress).run(survivors(inputs, terminal), losers);
        return committed(reportOf(rule, result.counts()), result.backup());
    }

    void startWriting(Terminal terminal) {
        if (!inPlace.get()
                && targets.get().isEmpty()
                && survivorsPath().equals(Terminal.DASH)
                && Terminal.DASH.equals(removed.get())) {
            throw new KeeponeException("The kept and the removed rows cannot both go to standard output. Give -o.");
        }
        stream = terminal.out();
        if (removed.get() != null) {
            stream.outliveReader();
        }
    }

    Destination survivors(List<Input> inputs, Terminal terminal) {
        return inPlace.get() ? replacing(inputs) : terminal.destination(survivorsPath());
    }

    static Report reportOf(Rule rule, TextSummary counts) {
        return new Report(headline(counts.summary(), rule.writesAllRows()), counts);
    }

    static String headline(Summary summary, boolean allRows) {
        return allRows
                ? Report.headline(summary, "wrote them all, with winners", "losers")
                : Report.headline(summary, "kept", "removed");
    }

    Report committed(Report report, Optional<Path> backup) {
        committed = true;
        if (backup.isPresent()) {
            report.say("The original is " + backup.get() + ".")
                    .field("backup", backup.get().toString());
        }
        return report;
    }

    private Destination replacing(List<Input> inputs) {
        if (output.get() != null) {
            throw new KeeponeException("Give -o or --in-place, not both.");
        }
        if (inputs.size() != 1
                || fileOptions.files.get().isEmpty()
                || fileOptions.files.get().contains("-")) {
            throw new KeeponeException("--in-place needs exactly one named file. For several, or a pipe, use -o.");
        }
        return new Destination.InPlace(((Input.File) inputs.getFirst()).path());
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
