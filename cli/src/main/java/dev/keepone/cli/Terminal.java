package dev.keepone.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.core.KeeponeException;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Input;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The three standard streams. */
final class Terminal {
    /** Stands for standard output where a path is expected. */
    static final Path DASH = Path.of("-");

    private static final String INPUT_NAME = "standard input";
    private static final Path INPUT_PATH = Path.of("/dev/stdin");

    private final InputStream in;
    private final StandardOutput out;
    private final PrintStream errors;
    private final boolean isSystem;

    /** Streams that are neither terminals nor files. */
    Terminal(InputStream in, OutputStream out, OutputStream errors) {
        this(in, out, errors, false);
    }

    private Terminal(InputStream in, OutputStream out, OutputStream errors, boolean isSystem) {
        this.in = in;
        this.out = new StandardOutput(out);
        this.errors = new PrintStream(errors, true, UTF_8);
        this.isSystem = isSystem;
    }

    static Terminal system() {
        return new Terminal(
                new FileInputStream(FileDescriptor.in),
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                true);
    }

    Input input() {
        if (isTerminal("in")) {
            throw new KeeponeException("There is no input. Name a file, or pipe one in.");
        }
        // A file that the shell opened can be read where it lies, and can be told from the outputs.
        return isSystem && Files.isRegularFile(INPUT_PATH) && isAtStart()
                ? new Input.File(INPUT_NAME, INPUT_PATH)
                : new Input.Stream(INPUT_NAME, in);
    }

    private boolean isAtStart() {
        try {
            return ((FileInputStream) in).getChannel().position() == 0;
        } catch (IOException e) {
            return false;
        }
    }

    StandardOutput out() {
        return out;
    }

    /** The file that the shell opened for standard output, if it is one. */
    List<Path> redirection() {
        return isSystem && Files.isRegularFile(StandardOutput.PATH) ? List.of(StandardOutput.PATH) : List.of();
    }

    /** The name of the file behind standard output, whose extension may ask for a format, or else its own. */
    private String outputName() {
        try {
            return redirection().isEmpty()
                    ? StandardOutput.NAME
                    : StandardOutput.PATH.toRealPath().toString();
        } catch (IOException e) {
            return StandardOutput.NAME;
        }
    }

    /** The file that writing to a path from the command line would change, if any. */
    List<Path> fileBehind(Path path) {
        return path.equals(DASH) ? redirection() : List.of(path);
    }

    Destination destination(Path path) {
        return path.equals(DASH) ? new Destination.Stream(outputName(), out) : new Destination.File(path);
    }

    Writer text() {
        return new OutputStreamWriter(out, UTF_8);
    }

    /** Prints a result on standard output. */
    void print(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        out.write(bytes, 0, bytes.length);
    }

    /** Prints a line on standard error. */
    void tell(String line) {
        errors.println(line);
    }

    PrintStream errors() {
        return errors;
    }

    boolean errorsAreWatched() {
        return isTerminal("err");
    }

    /** A bar that is drawn if someone watches, until data comes to the same screen. */
    ProgressBar progressBar() {
        ProgressBar bar = new ProgressBar(errors, isTerminal("err"));
        if (isTerminal("out")) {
            out.beforeWriting(bar::close);
        }
        return bar;
    }

    /** Java cannot ask this of one stream, so the launcher passes it in. */
    private boolean isTerminal(String stream) {
        return isSystem && System.getProperty("keepone.terminals", "").contains(stream);
    }
}
