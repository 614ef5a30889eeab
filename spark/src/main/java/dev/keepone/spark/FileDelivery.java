package dev.keepone.spark;

import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Failures;
import dev.keepone.files.io.Output;
import dev.keepone.files.io.PendingFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Text in one local file or a stream. The tasks write parts, and the driver joins them in order. */
final class FileDelivery implements Delivery {
    private final SparkSession spark;
    private final String name;
    private final Output output;
    private final Staging staging;
    private @Nullable Runnable join;

    /** Takes a folder that the executors can write in. */
    FileDelivery(SparkSession spark, Destination destination, Path folder) throws IOException {
        this.spark = spark;
        name = destination instanceof Destination.File file && hasFormat(file.path())
                ? String.valueOf(file.path().getFileName())
                : "";
        staging = new Staging(spark, folder);
        output = Output.open(destination);
    }

    /** A device such as {@code /dev/null} takes what standard output would. */
    private static boolean hasFormat(java.nio.file.Path path) {
        return String.valueOf(path.getFileName()).contains(".");
    }

    @Override
    public long stage(Origin.Verdict verdict, Origin.Side side) throws IOException {
        TextParts.Writer writer = verdict.text(side, name);
        writer.writeHeader(OutputStream.nullOutputStream(), /* rowsFollow= */ false);
        List<TextParts.Part> parts = staging.verified(writer.writeParts(new TextParts(spark, staging.create()), false));
        join = () -> join(writer, parts);
        // A file stays out of sight until it is committed. A stream does not, so it waits.
        if (output instanceof PendingFile) {
            join.run();
            join = null;
        }
        return parts.stream().mapToLong(TextParts.Part::rows).sum();
    }

    private void join(TextParts.Writer writer, List<TextParts.Part> parts) {
        OutputStream out = new OutputStream() {
            @Override
            public void write(int value) {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int from, int length) {
                output.write(bytes, from, from + length);
            }
        };
        try {
            writer.writeHeader(out, !parts.isEmpty());
            for (int index = 0; index < parts.size(); index++) {
                if (index > 0 && parts.get(index - 1).endsOpen()) {
                    writer.endLine(out);
                }
                try (InputStream in = staging.system().open(parts.get(index).path())) {
                    org.apache.hadoop.io.IOUtils.copyBytes(in, out, 1 << 20);
                }
                staging.system().delete(parts.get(index).path(), false);
            }
        } catch (IOException e) {
            throw Failures.cannot("join the parts of the output", e);
        }
        output.finish();
    }

    @Override
    public void commit() {
        if (join != null) {
            join.run();
        }
        output.commit();
    }

    @Override
    public void close() throws IOException {
        try (output) {
            staging.close();
        }
    }
}
