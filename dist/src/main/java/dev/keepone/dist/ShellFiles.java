package dev.keepone.dist;

import dev.keepone.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Writes the man page and the completion script. Its arguments are the {@code share} directory and the version. */
public final class ShellFiles {
    private ShellFiles() {}

    public static void main(String[] args) throws IOException {
        Path share = Path.of(args[0]);
        write(share.resolve("man/man1/keepone.1"), ManPage.of(Main.commands(), Main.commandsOnTables(), args[1]));
        write(share.resolve("bash-completion/completions/keepone"), completion());
    }

    /** The shell cannot know that --db will follow, so a command is offered the options of both its forms. */
    private static String completion() {
        CommandSpec root = Main.commands();
        Main.commandsOnTables().subcommands().forEach((name, onTable) -> {
            CommandSpec command = root.subcommands().getOrDefault(name, onTable).getCommandSpec();
            for (OptionSpec option : onTable.getCommandSpec().options()) {
                if (command.findOption(option.longestName()) == null) {
                    command.addOption(option.toBuilder().build());
                }
            }
        });
        return AutoComplete.bash(root.name(), root.commandLine());
    }

    private static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.resolveSibling(""));
        Files.writeString(file, text);
    }
}
