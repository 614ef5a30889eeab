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
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that applies a rule to files, and ends with a report. */
abstract class FileCommand extends Subcommand {
    @Mixin
    RuleOptions ruleOptions = new RuleOptions();

    @Mixin
    FileOptions fileOptions = new FileOptions();

    @Mixin
    EngineOptions engineOptions = new EngineOptions();

    @Option(
            names = "--report",
            converter = OutputFile.class,
            paramLabel = "FILE",
            order = 210,
            description = "Write the summary as JSON.")
    @Nullable
    Path reportFile;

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
        if (reportFile != null) {
            terminal.out().outliveReader();
            outputs.addAll(terminal.fileBehind(reportFile));
            refuseOverlapInFolders(inputs, terminal.fileBehind(reportFile));
        }
        Destination.refuseOverlap(inputs, outputs);
        if (ruleOptions.ruleFile != null) {
            Destination.refuseOverlap(List.of(Input.of(ruleOptions.ruleFile)), outputs);
        }
        // Opened first, so that a path that cannot be written stops the command before it changes anything.
        try (Output json = reportFile == null ? null : Output.open(terminal.destination(reportFile))) {
            Report report;
            try (ProgressBar progress = progressBar(terminal)) {
                report = work.apply(progress);
            }
            if (!quiet) {
                report.sentences().forEach(terminal::tell);
            }
            if (json != null) {
                report.writeTo(json);
            }
            return report.status();
        }
    }
}
