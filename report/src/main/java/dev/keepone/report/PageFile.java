package dev.keepone.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.core.KeeponeException;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Failures;
import dev.keepone.files.io.Input;
import dev.keepone.files.io.Output;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Where a page goes. A file appears whole or not at all, and is no more readable than the inputs that it shows. */
public final class PageFile implements AutoCloseable {
    private final Output output;

    /** Refuses a destination that cannot or must not be written, so open it before the work. */
    public PageFile(Destination destination, List<Input> inputs) {
        if (destination instanceof Destination.File file) {
            Destination.refuseOverlap(inputs, List.of(file.path()));
            requireReplaceable(file.path());
        }
        output = Output.open(destination, inputs);
    }

    /** Whoever takes --html for a switch, as in {@code --html *.csv}, names a file of data here. */
    private static void requireReplaceable(Path path) {
        if (!Files.isRegularFile(path)) {
            return;
        }
        try (InputStream in = Files.newInputStream(path)) {
            String start = new String(in.readNBytes(Page.DOCTYPE.length()), ISO_8859_1);
            if (!start.isEmpty() && !start.equalsIgnoreCase(Page.DOCTYPE)) {
                throw new KeeponeException("--html would replace " + path + ", which is not an HTML page."
                        + " Give it the name of the page to write, as in --html report.html.");
            }
        } catch (IOException e) {
            throw Failures.cannot("replace " + path, e);
        }
    }

    public void write(String page) {
        byte[] bytes = page.getBytes(UTF_8);
        output.write(bytes, 0, bytes.length);
        output.finish();
        output.commit();
    }

    @Override
    public void close() {
        output.close();
    }
}
