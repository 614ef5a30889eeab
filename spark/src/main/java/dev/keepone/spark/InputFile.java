package dev.keepone.spark;

import dev.keepone.core.KeeponeException;
import dev.keepone.files.io.Failures;
import dev.keepone.files.io.FileState;
import dev.keepone.files.scan.Format;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * A file on any of Hadoop's file systems, as it was when a run began.
 *
 * @param name what messages call it
 * @param root the file or folder under which it was found
 */
record InputFile(String name, String path, String root, long size, long modified) {
    private static final List<String> TABLE_MARKS = List.of("_delta_log", ".hoodie", "_spark_metadata");

    /** The files behind names of files, folders and patterns: in the order named, and then by path. */
    static List<InputFile> list(List<String> names, Configuration hadoop) {
        List<InputFile> files = new ArrayList<>();
        for (String name : names) {
            try {
                Path path = Storage.named(name);
                FileSystem system = Storage.of(path, hadoop);
                boolean exists = system.exists(path);
                FileStatus[] matches = null;
                if (exists) {
                    matches = new FileStatus[] {system.getFileStatus(path)};
                } else if (!Storage.literal(name).equals(name)) {
                    matches = system.globStatus(path);
                }
                List<InputFile> found = new ArrayList<>();
                for (FileStatus match : matches == null ? new FileStatus[0] : matches) {
                    if (exists || !isHidden(match.getPath().getName())) {
                        String root = match.getPath().toString();
                        add(system, match, exists ? name : root, root, found);
                    }
                }
                if (found.isEmpty()) {
                    throw new KeeponeException("Cannot read " + name + ": there is no such file, or no file in it.");
                }
                found.sort(Comparator.comparing(InputFile::path));
                files.addAll(found);
            } catch (IOException e) {
                throw Failures.cannot("read " + name, e);
            }
        }
        return files;
    }

    private static void add(FileSystem system, FileStatus status, String name, String root, List<InputFile> files)
            throws IOException {
        if (!status.isDirectory()) {
            files.add(new InputFile(
                    name, status.getPath().toString(), root, status.getLen(), status.getModificationTime()));
            return;
        }
        for (FileStatus child : system.listStatus(status.getPath())) {
            String below = child.getPath().getName();
            if (TABLE_MARKS.contains(below) || below.endsWith(".metadata.json")) {
                throw new KeeponeException(root + " holds a table with a log (" + below + "), so its files may include"
                        + " old and deleted rows. Read it with --table.");
            }
            if (!isHidden(below) && !below.endsWith(".bak")) {
                add(system, child, name.replaceAll("/+$", "") + "/" + below, root, files);
            }
        }
    }

    /** As in Spark and Hive, whose unfinished files and markers these are. */
    private static boolean isHidden(String name) {
        return name.startsWith(".") || (name.startsWith("_") && !name.contains("="));
    }

    FSDataInputStream open(Configuration hadoop) throws IOException {
        return Storage.of(new Path(path), hadoop).open(new Path(path));
    }

    /** A header may start with PAR1 too, but a control character does not follow it. */
    boolean isParquet(Configuration hadoop) {
        if (Storage.namesParquet(path) || Format.ofName(path).isPresent()) {
            return Storage.namesParquet(path);
        }
        try (InputStream in = open(hadoop)) {
            return Arrays.equals(in.readNBytes(5), new byte[] {'P', 'A', 'R', '1', 0x15});
        } catch (IOException e) {
            throw Failures.cannot("read " + name, e);
        }
    }

    void verifyUnchanged(Configuration hadoop) {
        try {
            FileStatus now = Storage.of(new Path(path), hadoop).getFileStatus(new Path(path));
            if (now.getLen() != size || now.getModificationTime() != modified) {
                throw FileState.changed(name);
            }
        } catch (IOException e) {
            throw Failures.cannot("read " + name, e);
        }
    }
}
