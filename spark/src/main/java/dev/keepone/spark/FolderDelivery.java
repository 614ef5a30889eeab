package dev.keepone.spark;

import dev.keepone.core.KeeponeException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** A new folder of Parquet or text parts, which appears by one rename. */
final class FolderDelivery implements Delivery {
    private static final String RESULT = "result";

    private final SparkSession spark;
    private final Path target;
    private final String partName;
    private final Staging staging;

    /** Takes a file name that gives the parts' format. */
    FolderDelivery(SparkSession spark, Path target, String partName) throws IOException {
        this.spark = spark;
        this.target = target;
        this.partName = partName;
        if (target.isRoot() || Storage.of(target, Storage.configuration(spark)).exists(target)) {
            throw new KeeponeException("The output " + target + " exists. On Spark this output is a folder, and keepone"
                    + " replaces none. Give a new name.");
        }
        staging = new Staging(spark, target.getParent());
    }

    @Override
    public long stage(Origin.Verdict verdict, Origin.Side side) throws IOException {
        Path result = new Path(staging.create(), RESULT);
        if (Storage.namesParquet(partName)) {
            Dataset<Row> rows = verdict.rows(side);
            rows.write().parquet(result.toString());
            return spark.read()
                    .schema(rows.schema())
                    .parquet(Storage.literal(result.toString()))
                    .count();
        }
        TextParts.Writer writer = verdict.text(side, partName);
        writer.writeHeader(OutputStream.nullOutputStream(), /* rowsFollow= */ false);
        List<TextParts.Part> parts = staging.verified(writer.writeParts(new TextParts(spark, staging.create()), true));
        staging.system().mkdirs(result);
        for (int index = 0; index < parts.size(); index++) {
            staging.move(parts.get(index).path(), part(result, index));
        }
        if (parts.isEmpty()) {
            try (OutputStream out = staging.system().create(part(result, 0))) {
                writer.writeHeader(out, /* rowsFollow= */ false);
            }
        }
        return parts.stream().mapToLong(TextParts.Part::rows).sum();
    }

    private Path part(Path folder, int index) {
        String ending = partName.replaceAll("^.*?(\\.[^.]*(?i:\\.gz|\\.gzip|\\.zst|\\.zstd)?)$", "$1");
        return new Path(folder, String.format(Locale.ROOT, "part-%06d%s", index, ending));
    }

    @Override
    public void commit() throws IOException {
        staging.move(new Path(staging.create(), RESULT), target);
    }

    @Override
    public void close() throws IOException {
        staging.close();
    }
}
