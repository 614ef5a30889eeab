package dev.keepone.cli;

import dev.keepone.files.io.Destination;
import dev.keepone.report.PageFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code keepone inspect}. */
@Command(
        name = "inspect",
        description = {"List the jobs and stages in exports, and whether each translates.", "Changes nothing."},
        footer = {
            "",
            "Examples:",
            "  keepone inspect examples/orders.osh",
            "  keepone inspect examples --json",
            "  keepone inspect examples --html jobs.html"
        })
final class InspectCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", arity = "1..*", description = "Exports, or folders to search for them.")
    List<Path> paths = new ArrayList<>();

    @Option(names = "--json", order = 100, description = "Print JSON.")
    boolean json;

    @Option(names = "--job", paramLabel = "NAME", order = 101, description = "List only this job.")
    @Nullable
    String job;

    @Option(names = "--param", paramLabel = "NAME=VALUE", order = 102, description = "A value for a job's parameter.")
    List<String> parameters = new ArrayList<>();

    @Mixin
    HtmlOption html = new HtmlOption();

    @Override
    int execute(Terminal terminal) {
        html.requireOwnStream(json);
        Inspection inspection = new Inspection(Optional.ofNullable(job), RuleImport.pairs("--param", parameters));
        paths.forEach(inspection::add);
        // With nothing read, a page would only replace a better one.
        html.destination(terminal)
                .filter(page ->
                        !inspection.inputs().isEmpty() || inspection.errors().isEmpty())
                .ifPresent(page -> {
                    Destination.refuseOverlap(List.of(), html.addTo(terminal.redirection()));
                    try (PageFile file = new PageFile(page, inspection.inputs())) {
                        file.write(inspection.html(paths));
                    }
                });
        html.printBeside(terminal, json ? inspection.json() : inspection.text());
        if (!quiet) {
            terminal.tell(inspection.summary());
        }
        inspection.errors().forEach(error -> terminal.tell("keepone: " + error));
        return inspection.errors().isEmpty() ? Main.DONE : Main.FAILED;
    }
}
