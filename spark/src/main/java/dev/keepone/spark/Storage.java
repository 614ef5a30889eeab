package dev.keepone.spark;

import dev.keepone.files.io.Failures;
import java.io.IOException;
import java.net.URI;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.SerializableConfiguration;

/** Hadoop's file systems, as keepone uses them. */
final class Storage {
    private Storage() {}

    /** The local one is taken without the checksum files that Hadoop would leave beside each output. */
    static FileSystem of(Path path, Configuration hadoop) throws IOException {
        FileSystem system = path.getFileSystem(hadoop);
        return system instanceof LocalFileSystem local ? local.getRawFileSystem() : system;
    }

    /** Hadoop would take the start of {@code t:1.csv} for a scheme. */
    static Path named(String name) {
        return new Path(name.matches("(?s)[^/:]*:(?!/).*") ? "./" + name : name);
    }

    static Path qualified(String name, Configuration hadoop) {
        try {
            return of(named(name), hadoop).makeQualified(named(name));
        } catch (IOException e) {
            throw Failures.cannot("use " + name, e);
        }
    }

    static Optional<java.nio.file.Path> local(Path qualified) {
        URI uri = qualified.toUri();
        return "file".equals(uri.getScheme()) ? Optional.of(java.nio.file.Path.of(uri.getPath())) : Optional.empty();
    }

    /** A path as Spark's readers must be given it, since they take it for a pattern. */
    static String literal(String path) {
        return path.replaceAll("[\\\\*?\\[\\]{}]", "\\\\$0");
    }

    static boolean namesParquet(String name) {
        return name.toLowerCase(Locale.ROOT).matches("(?s).*\\.(parquet|parq|pq)/*");
    }

    static Configuration configuration(SparkSession spark) {
        return spark.sessionState().newHadoopConf();
    }

    static Broadcast<SerializableConfiguration> share(SparkSession spark) {
        return Sql.context(spark).broadcast(new SerializableConfiguration(configuration(spark)));
    }
}
