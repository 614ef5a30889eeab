package dev.keepone.files.io;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;

/** An open destination. Closing it before {@link #commit} discards whatever can be discarded. Not thread-safe. */
public interface Output extends AutoCloseable {
    static Output open(Destination destination) {
        return open(destination, List.of());
    }

    /** Opens a destination for rows of these inputs. A new file is as private as the most private of them. */
    static Output open(Destination destination, List<Input> inputs) {
        Spreadsheets.refuseWriting(destination);
        if (destination instanceof Destination.InPlace original) {
            return PendingFile.replacing(original.path());
        }
        if (destination instanceof Destination.Stream given) {
            return new StreamOutput(given.name(), given.stream(), given.stream()::flush);
        }
        Path path = ((Destination.File) destination).path();
        if (!Files.exists(path) || (Files.isRegularFile(path) && !StreamOutput.isOpenDescriptor(path))) {
            return PendingFile.creating(path, Readers.of(inputs));
        }
        try {
            // A device or a pipe must be written to, not replaced.
            OutputStream device = Files.newOutputStream(path, StandardOpenOption.APPEND);
            return new StreamOutput(path.toString(), device, device);
        } catch (IOException e) {
            throw Failures.cannot("write " + path, e);
        }
    }

    void write(byte[] bytes, int from, int to);

    /** Does all that can fail for want of space, so that several outputs can then be committed together. */
    void finish();

    /** Makes the output appear, and returns the backup of the file that it replaced in place. */
    Optional<Path> commit();

    @Override
    void close();
}
