package dev.keepone.cli;

import dev.keepone.files.io.Destination;
import dev.keepone.report.PageFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** {@code keepone inspect}. */
final class InspectCommand extends Subcommand {
    final Option<List<Path>> paths = operands(Path.class, "FILE", 1, "Exports, or folders to search for them.");

    final Option<Boolean> json = flag("--json", 100, "Print JSON.");

    final NullableOption<String> job = optional(String.class, "--job", "NAME", 101, "List only this job.");

    final Option<List<String>> parameters = repeated("--param", "NAME=VALUE", 102, "A value for a job's parameter.");

    final HtmlOption html = new HtmlOption(this);

    InspectCommand() {
        command.usageMessage()
                .description("List the jobs and stages in exports, and whether each translates.", "Changes nothing.")
                .footer(
                        "",
                        "Examples:",
                        "  keepone inspect examples/orders.osh",
                        "  keepone inspect examples --json",
                        "  keepone inspect examples --html jobs.html");
    }

    @Override
    int execute(Terminal terminal) {
        html.requireOwnStream(json.get());
        Inspection inspection =
                new Inspection(Optional.ofNullable(job.get()), RuleImport.pairs("--param", parameters.get()));
        paths.get().forEach(inspection::add);
        // With nothing read, a page would only replace a better one.
        html.destination(terminal)
                .filter(page ->
                        !inspection.inputs().isEmpty() || inspection.errors().isEmpty())
                .ifPresent(page -> {
                    Destination.refuseOverlap(List.of(), html.addTo(terminal.redirection()));
                    try (PageFile file = new PageFile(page, inspection.inputs())) {
                        file.write(inspection.html(paths.get()));
                    }
                });
        html.printBeside(terminal, json.get() ? inspection.json() : inspection.text());
        if (!quiet.get()) {
            terminal.tell(inspection.summary());
        }
        inspection.errors().forEach(error -> terminal.tell("keepone: " + error));
        return inspection.errors().isEmpty() ? Main.DONE : Main.FAILED;
    }
}
