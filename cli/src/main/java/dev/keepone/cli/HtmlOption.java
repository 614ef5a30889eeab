package dev.keepone.cli;

import dev.keepone.core.KeeponeException;
import dev.keepone.files.io.Destination;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --html}, of {@code find} and {@code inspect}. */
final class HtmlOption {
    @Option(
            names = "--html",
            converter = OutputFile.class,
            paramLabel = "FILE",
            order = 205,
            description = "Also write it as one self-contained web page, with charts.")
    @Nullable
    Path file;

    /** Where the page goes, if one is wanted. */
    Optional<Destination> destination(Terminal terminal) {
        return Optional.ofNullable(file).map(terminal::destination);
    }

    /** A command's other output files, and the page. Standard output's is among them already. */
    List<Path> addTo(List<Path> outputs) {
        List<Path> all = new ArrayList<>(outputs);
        if (file != null && !takesStandardOutput()) {
            all.add(file);
        }
        return all;
    }

    /** Throws if JSON is bound for standard output too. */
    void requireOwnStream(boolean printsJson) {
        if (printsJson && takesStandardOutput()) {
            throw new KeeponeException("The page and the JSON cannot both go to standard output. Give --html a file.");
        }
    }

    /** Prints a command's usual listing, unless the page has its place. */
    void printBeside(Terminal terminal, String listing) {
        if (!takesStandardOutput()) {
            terminal.print(listing);
        }
    }

    private boolean takesStandardOutput() {
        return Terminal.DASH.equals(file);
    }
}
