package dev.keepone.cli;

/** What all commands have in common. */
abstract class Subcommand extends Options {
    final Option<Boolean> quiet = flag("-q --quiet", 900, "Print no summary and no progress bar.");

    final Option<Boolean> debug = flag("--debug", 901, "Print a stack trace with an error.");

    Subcommand() {
        command.addOption(help().order(902).build());
        command.usageMessage().sortOptions(false).abbreviateSynopsis(true).optionListHeading("%nOptions:%n");
    }

    /** Returns the exit status. */
    abstract int execute(Terminal terminal);

    ProgressBar progressBar(Terminal terminal) {
        return quiet.get() ? new ProgressBar(terminal.errors(), false) : terminal.progressBar();
    }

    /** A sentence on whether anything changed, to follow an error's message. */
    String stateAfterFailure() {
        return "";
    }
}
