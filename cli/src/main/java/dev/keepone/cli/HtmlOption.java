package dev.keepone.cli;

import dev.keepone.core.KeeponeException;
import dev.keepone.files.io.Destination;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** {@code --html}, of {@code find} and {@code inspect}. */
final class HtmlOption extends Options {
    final NullableOption<Path> file =
            fileToWrite("--html", 205, "Also write it as one self-contained web page, with charts.");

    HtmlOption(Options owner) {
        super(owner);
    }

    /** Where the page goes, if one is wanted. */
    Optional<Destination> destination(Terminal terminal) {
        return Optional.ofNullable(file.get()).map(terminal::destination);
    }

    /** A command's other output files, and the page. Standard output's is among them already. */
    List<Path> addTo(List<Path> outputs) {
        List<Path> all = new ArrayList<>(outputs);
        if (file.get() != null && !takesStandardOutput()) {
            all.add(file.get());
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
        return Terminal.DASH.equals(file.get());
    }
}
