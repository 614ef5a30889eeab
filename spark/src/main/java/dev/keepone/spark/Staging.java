package dev.keepone.spark;

import dev.keepone.core.KeeponeException;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;

/** A hidden folder for an output that is not yet committed. */
final class Staging implements Closeable {
    private final Path path;
    private final FileSystem system;

    Staging(SparkSession spark, Path parent) throws IOException {
        path = new Path(parent, ".keepone-" + UUID.randomUUID());
        system = Storage.of(path, Storage.configuration(spark));
    }

    FileSystem system() {
        return system;
    }

    Path create() throws IOException {
        if (!system.mkdirs(path)) {
            throw new IOException("cannot create " + path);
        }
        // In case the driver is interrupted.
        system.deleteOnExit(path);
        return path;
    }

    /** The parts that have rows, once each is seen to be here in full. */
    List<TextParts.Part> verified(List<TextParts.Part> parts) throws IOException {
        for (TextParts.Part part : parts) {
            if (!system.exists(part.path()) || system.getFileStatus(part.path()).getLen() != part.bytes()) {
                throw new KeeponeException("The driver cannot see all that the executors wrote in " + path.getParent()
                        + ". Write to storage that they share.");
            }
        }
        return parts.stream().filter(part -> part.rows() > 0).toList();
    }

    void move(Path from, Path to) throws IOException {
        if (system.exists(to) || !system.rename(from, to)) {
            throw new IOException("cannot rename " + from + " to " + to);
        }
    }

    @Override
    public void close() throws IOException {
        system.delete(path, true);
        system.cancelDeleteOnExit(path);
    }
}
