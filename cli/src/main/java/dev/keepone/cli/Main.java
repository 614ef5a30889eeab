package dev.keepone.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.core.KeeponeException;
import dev.keepone.files.io.PartlyCommitted;
import dev.keepone.formats.document.Vocabulary;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code keepone} command: finds the subcommand, and turns what it throws into a sentence and a status. */
public final class Main {
    static final int DONE = 0;
    static final int DUPLICATES_FOUND = 1;
    static final int FAILED = 2;

    private static final List<String> COMMANDS =
            List.of("run", "find", "check", "sql", "rule", "inspect", "merge", "history", "undo", "purge");

    private static final String[] FOOTER = {
        "",
        "Examples:",
        "  keepone find examples/orders.csv -k order_id --max loaded_at",
        "  keepone run examples/orders.csv -k order_id --max loaded_at -o clean.csv",
        "  keepone check clean.csv -k order_id",
        "",
        "keepone COMMAND --help lists a command's options.",
        "Exit status: 0 done, 1 check found duplicates, 2 anything else."
    };

    private Main() {}

    public static void main(String[] args) {
        configureLibraries();
        int status = run(Terminal.system(), args);
        // System.exit opens every jar in search of a logger, which is a fifth of a short run.
        if (status != DONE || Thread.activeCount() > 1) {
            System.exit(status);
        }
    }

    static void configureLibraries() {
        // These are only the converters that picocli finds by reflection. Converters has one for paths.
        System.setProperty("picocli.converters.excludes", ".*");
        System.setProperty("picocli.disable.closures", "true");
        // POI logs through Log4j, which complains unless it is told where to.
        System.setProperty("log4j.provider", "org.apache.logging.log4j.simple.internal.SimpleProvider");
        System.setProperty("org.apache.logging.log4j.simplelog.level", "OFF");
    }

    /** The command that the arguments name, so that no other's options are built. Failing that, all of them. */
    static List<String> wanted(List<String> names, String... args) {
        return args.length > 0 && names.contains(args[0]) ? List.of(args[0]) : names;
    }

    private static Map<String, Subcommand> subcommands(List<String> names, boolean onTable) {
        Map<String, Subcommand> subcommands = new LinkedHashMap<>();
        for (String name : names) {
            subcommands.put(
                    name,
                    switch (name) {
                        case "run" -> onTable ? DatabaseCommands.named(name) : new RunCommand();
                        case "find" -> onTable ? DatabaseCommands.named(name) : new FindCommand();
                        case "check" -> onTable ? DatabaseCommands.named(name) : new CheckCommand();
                        case "sql" -> new SqlCommand();
                        case "rule" -> new RuleCommand();
                        case "inspect" -> new InspectCommand();
                        default -> DatabaseCommands.named(name);
                    });
        }
        return subcommands;
    }

    /** Every command, for the man page and the completion script. */
    public static CommandSpec commands() {
        return commandLine(Terminal.system(), subcommands(COMMANDS, false)).getCommandSpec();
    }

    /** The same, with the forms that {@code run}, {@code find} and {@code check} take with {@code --db}. */
    public static CommandSpec commandsOnTables() {
        return commandLine(Terminal.system(), subcommands(COMMANDS, true)).getCommandSpec();
    }

    /** Returns the exit status. */
    static int run(Terminal terminal, String... args) {
        boolean onTable = false;
        for (String arg : args) {
            String option = arg.split("=", 2)[0];
            onTable |= option.equals("--db") || (option.equals("--table") && !args[0].equals("sql"));
        }
        return run(terminal, subcommands(wanted(COMMANDS, args), onTable), args);
    }

    static int run(Terminal terminal, Map<String, Subcommand> subcommands, String... args) {
        Subcommand command = null;
        try {
            if (EngineOptions.asksForSpark(args)) {
                EngineOptions.refuseHtml(args);
                return new SparkSubmit(System.getenv()).run(args);
            }
            ParseResult parsed = commandLine(terminal, subcommands).parseArgs(args);
            // Both --key=id and --key id are taken, and help shows the latter.
            parsed.commandSpec().commandLine().setSeparator(" ");
            if (CommandLine.printHelpIfRequested(parsed)) {
                return DONE;
            }
            if (!parsed.hasSubcommand()) {
                terminal.tell(
                        parsed.commandSpec().commandLine().getUsageMessage().stripTrailing());
                return FAILED;
            }
            command = (Subcommand) parsed.subcommand().commandSpec().userObject();
            return command.execute(terminal);
        } catch (ParameterException e) {
            terminal.tell("keepone: " + DatabaseCommands.withoutPasswords(explain(e)));
        } catch (StandardOutput.Closed e) {
            return DONE;
        } catch (RuntimeException | Error e) {
            return failed(e, command, terminal);
        }
        return FAILED;
    }

    /** Tells of a failure, and returns the exit status. */
    static int failed(Throwable e, @Nullable Subcommand command, Terminal terminal) {
        terminal.tell(("keepone: " + DatabaseCommands.withoutPasswords(explain(e)) + " "
                        + (command == null || e instanceof PartlyCommitted ? "" : command.stateAfterFailure()))
                .strip());
        if (command != null && command.debug.get()) {
            StringWriter trace = new StringWriter();
            e.printStackTrace(new PrintWriter(trace));
            terminal.errors().print(DatabaseCommands.withoutPasswords(trace.toString()));
        }
        return FAILED;
    }

    private static CommandLine commandLine(Terminal terminal, Map<String, Subcommand> subcommands) {
        CommandSpec spec = CommandSpec.create()
                .name("keepone")
                .version("keepone " + Main.class.getPackage().getImplementationVersion())
                .addOption(Options.help().build())
                .addOption(OptionSpec.builder("-V", "--version")
                        .versionHelp(true)
                        .description("Show the version.")
                        .build());
        spec.usageMessage()
                .description("Removes duplicate records by a stated rule, and shows that nothing else was lost.")
                .footer(FOOTER);
        CommandLine commandLine = new CommandLine(spec);
        // A method reference here would keep CommandLine out of the class-data archive.
        for (Map.Entry<String, Subcommand> subcommand : subcommands.entrySet()) {
            commandLine.addSubcommand(subcommand.getKey(), subcommand.getValue().command);
        }
        return commandLine
                .setExpandAtFiles(false)
                .setUsageHelpWidth(100)
                .setUsageHelpLongOptionsMaxWidth(28)
                .setErr(new PrintWriter(new OutputStreamWriter(terminal.errors(), UTF_8), true))
                .setOut(new PrintWriter(terminal.text(), true));
    }

    private static String explain(ParameterException error) {
        CommandSpec command = error.getCommandLine().getCommandSpec();
        if (error instanceof UnmatchedArgumentException unknown
                && command.parent() == null
                && !unknown.isUnknownOption()) {
            String typed = unknown.getUnmatched().getFirst();
            Vocabulary commands =
                    new Vocabulary(List.copyOf(command.subcommands().keySet()));
            return Converters.shown(typed) + " is not a command. " + commands.suggestionFor(typed)
                    + "See keepone --help.";
        }
        String message = String.valueOf(error.getMessage());
        String suggestion = "";
        if (error instanceof UnmatchedArgumentException unmatched
                && !unmatched.getSuggestions().isEmpty()) {
            suggestion = " Did you mean " + String.join(" or ", unmatched.getSuggestions()) + "?";
        }
        return message + (message.endsWith(".") ? "" : ".") + suggestion + " See " + command.qualifiedName()
                + " --help.";
    }

    private static String explain(Throwable failure) {
        if (failure instanceof KeeponeException) {
            return String.valueOf(failure.getMessage());
        }
        if (failure instanceof OutOfMemoryError) {
            return "There is not enough memory. Lower --memory or --threads, so that more of the work goes to disk.";
        }
        return "Internal error (" + failure + "). Please report it, with what --debug prints.";
    }
}
