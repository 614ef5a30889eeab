package dev.keepone.cli;

import dev.keepone.core.Rule;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Input;
import dev.keepone.files.io.Output;
import dev.keepone.parquet.ParquetFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A command that applies a rule to files, and ends with a report. */
abstract class FileCommand extends Subcommand {
    final RuleOptions ruleOptions = new RuleOptions(this);

    final FileOptions fileOptions = new FileOptions(this);

    final EngineOptions engineOptions = new EngineOptions(this);

    final NullableOption<Path> reportFile = fileToWrite("--report", 210, "Write the summary as JSON.");

    /** Does the command's own work. */
    abstract Report apply(Rule rule, List<Input> inputs, ProgressBar progress, Terminal terminal);

    /** The files that the command writes, other than the report. */
    List<Path> outputFiles(Terminal terminal) {
        return terminal.redirection();
    }

    @Override
    int execute(Terminal terminal) {
        return execute(ruleOptions.ruleBeforeModify(), terminal);
    }

    final int execute(Rule rule, Terminal terminal) {
        List<Input> inputs = fileOptions.inputs(terminal);
        return report(inputs, outputFiles(terminal), terminal, progress -> apply(rule, inputs, progress, terminal));
    }

    /** The engine guards only its own outputs. Listing a folder for this is worth it only if the report is Parquet now. */
    private static void refuseOverlapInFolders(List<Input> inputs, List<Path> report) {
        for (Path file : report) {
            if (Files.isReadable(file)
                    && ParquetFiles.among(List.of(Input.of(file))).isParquet()) {
                for (Input input : inputs) {
                    if (input instanceof Input.File) {
                        Destination.refuseOverlap(
                                ParquetFiles.among(List.of(input)).inputs(), report);
                    }
                }
            }
        }
    }

    /** Does the work, once it is clear that no output is also an input, and reports on it. */
    final int report(
            List<Input> inputs, List<Path> outputFiles, Terminal terminal, Function<ProgressBar, Report> work) {
        engineOptions.requireLocal();
        List<Path> outputs = new ArrayList<>(outputFiles);
        if (reportFile.get() != null) {
            terminal.out().outliveReader();
            outputs.addAll(terminal.fileBehind(reportFile.get()));
            refuseOverlapInFolders(inputs, terminal.fileBehind(reportFile.get()));
        }
        Destination.refuseOverlap(inputs, outputs);
        if (ruleOptions.ruleFile.get() != null) {
            Destination.refuseOverlap(List.of(Input.of(ruleOptions.ruleFile.get())), outputs);
        }
        // Opened first, so that a path that cannot be written stops the command before it changes anything.
        try (Output json = reportFile.get() == null ? null : Output.open(terminal.destination(reportFile.get()))) {
            Report report;
            try (ProgressBar progress = progressBar(terminal)) {
                report = work.apply(progress);
            }
            if (!quiet.get()) {
                report.sentences().forEach(terminal::tell);
            }
            if (json != null) {
                report.writeTo(json);
            }
            return report.status();
        }
    }
}
