package dev.keepone.dist;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** One page of roff for all commands. picocli's own generator writes AsciiDoc, which would bring Ruby into the build. */
final class ManPage {
    private static final String CLOSING = """
            .SH EXIT STATUS
            0 when done, 1 when check found duplicates, and 2 for any error.
            .SH SEE ALSO
            README.md and the docs directory of the archive hold the manual.
            docs/install.md lists the environment variables.
            """;

    private final StringBuilder roff = new StringBuilder();
    private final Set<String> described = new HashSet<>();

    private ManPage() {}

    static String of(CommandSpec root, CommandSpec onTables, String version) {
        ManPage page = new ManPage();
        page.line(".TH KEEPONE 1 \"\" \"keepone " + version + "\"");
        page.line(".nh\n.ad l\n.SH NAME\nkeepone \\- "
                + escape(root.usageMessage().description()));
        page.line(
                ".SH SYNOPSIS\n.B keepone\nCOMMAND [OPTIONS] [ARGUMENTS]\n.br\n.B keepone\n\\-\\-help | \\-\\-version");
        page.line(".SH COMMANDS");
        root.subcommands().forEach((name, command) -> {
            page.command(name, command.getCommandSpec());
            CommandSpec onTable =
                    onTables.subcommands().getOrDefault(name, command).getCommandSpec();
            if (onTable.userObject().getClass() != command.getCommand().getClass()) {
                page.command(name + " --db URL", onTable);
            }
        });
        return page.roff + CLOSING;
    }

    private void command(String title, CommandSpec command) {
        line(".SS " + escape("keepone " + title));
        line(escape(command.usageMessage().description()));
        for (PositionalParamSpec parameter : command.positionalParameters()) {
            line(".TP\n.I " + escape(parameter.paramLabel() + (parameter.isMultiValue() ? "..." : "")));
            line(escape(parameter.description()));
        }
        options(command);
        line(".PP\n.nf");
        for (String footer : command.usageMessage().footer()) {
            if (footer.startsWith("  keepone ")) {
                line(escape(footer));
            }
        }
        line(".fi");
    }

    /** Most options are shared, so each is described where it first appears. */
    private void options(CommandSpec command) {
        List<String> repeated = new ArrayList<>();
        for (OptionSpec option : command.options().stream()
                .filter(option -> !option.hidden())
                .sorted(Comparator.comparingInt(OptionSpec::order))
                .toList()) {
            String entry = ".TP\n\\fB" + escape(String.join(", ", option.names())) + "\\fR"
                    + (option.arity().max() == 0 ? "" : " \\fI" + escape(option.paramLabel()) + "\\fR")
                    + "\n" + escape(option.description());
            if (described.add(entry)) {
                line(entry);
            } else {
                repeated.add(option.longestName());
            }
        }
        if (!repeated.isEmpty()) {
            line(".PP\nAs above: " + escape(String.join(", ", repeated)) + ".");
        }
    }

    private void line(String text) {
        roff.append(text).append('\n');
    }

    /** The empty escape in front keeps a leading dot from being a request. The others keep examples fit to paste. */
    private static String escape(String... sentences) {
        return "\\&"
                + String.join(" ", sentences)
                        .replace("%%", "%")
                        .replace("\\", "\\e")
                        .replace("-", "\\-")
                        .replace("'", "\\(aq")
                        .replace("\"", "\\(dq");
    }
}
