package dev.keepone.spark;

import dev.keepone.files.write.PartWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.SerializableConfiguration;

/** A folder in which tasks write text. Each attempt has its own file, so one that dies half way harms nothing. */
final class TextParts implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Path folder;
    private final Broadcast<SerializableConfiguration> hadoop;

    /** A file that a task finished. */
    record Part(Path path, long bytes, long rows, boolean endsOpen) {}

    /** One output's text. */
    interface Writer {
        /** Runs the job, and returns the parts in order. */
        List<Part> writeParts(TextParts parts, boolean withHeaders);

        void writeHeader(OutputStream out, boolean rowsFollow) throws IOException;

        /** Ends the line that a part left open. */
        void endLine(OutputStream out);
    }

    /** What one task writes. */
    interface Content {
        PartWriter.Written writeTo(OutputStream out) throws IOException;
    }

    TextParts(SparkSession spark, Path folder) {
        this.folder = folder;
        hadoop = Storage.share(spark);
    }

    Part write(Content content) throws IOException {
        Path path = new Path(folder, "attempt-" + TaskContext.get().taskAttemptId());
        FileSystem system = Storage.of(path, hadoop.value().value());
        try (org.apache.hadoop.fs.FSDataOutputStream out = system.create(path, false)) {
            PartWriter.Written written = content.writeTo(out);
            return new Part(path, out.getPos(), written.rows(), written.endsOpen());
        }
    }
}
