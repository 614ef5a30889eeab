package dev.keepone.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What all commands have in common. */
@Command(sortOptions = false, abbreviateSynopsis = true, optionListHeading = "%nOptions:%n")
abstract class Subcommand {
    @Option(
            names = {"-q", "--quiet"},
            order = 900,
            description = "Print no summary and no progress bar.")
    boolean quiet;

    @Option(names = "--debug", order = 901, description = "Print a stack trace with an error.")
    boolean debug;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            order = 902,
            description = "Show this help.")
    boolean help;

    /** Returns the exit status. */
    abstract int execute(Terminal terminal);

    ProgressBar progressBar(Terminal terminal) {
        return quiet ? new ProgressBar(terminal.errors(), false) : terminal.progressBar();
    }

    /** A sentence on whether anything changed, to follow an error's message. */
    String stateAfterFailure() {
        return "";
    }
}
