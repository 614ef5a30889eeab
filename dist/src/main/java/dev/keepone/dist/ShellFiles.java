package dev.keepone.dist;

import dev.keepone.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes the man page and the completion script. Its arguments are the {@code share} directory and the version. */
public final class ShellFiles {
    private ShellFiles() {}

    public static void main(String[] args) throws IOException {
        Path share = Path.of(args[0]);
        write(share.resolve("man/man1/keepone.1"), ManPage.of(Main.commands(), Main.commandsOnTables(), args[1]));
        write(
                share.resolve("bash-completion/completions/keepone"),
                Completion.of(Main.commands(), Main.commandsOnTables()));
    }

    private static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.resolveSibling(""));
        Files.writeString(file, text);
    }
}
