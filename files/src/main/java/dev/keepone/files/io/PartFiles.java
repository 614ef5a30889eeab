package dev.keepone.files.io;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.util.HashSet;
import java.util.Set;

/**
 * Sees to it that unfinished outputs go away: at once on Ctrl-C, and after a kill when the same output is next written.
 * A writer holds a lock on its file, which is how others tell it from an abandoned one.
 */
final class PartFiles {
    private static final String MARK = ".keepone-part-";
    private static final int LONGEST_STEM = 48;
    private static final Set<Path> OPEN = new HashSet<>();
    private static boolean exiting;

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(PartFiles::discardAll));
    }

    private PartFiles() {}

    /** A new name beside the target. Removes what killed runs left there. */
    static synchronized Path nameFor(Path target) {
        int[] stem = String.valueOf(target.getFileName())
                .codePoints()
                .limit(LONGEST_STEM)
                .toArray();
        String prefix = "." + new String(stem, 0, stem.length) + MARK;
        try (DirectoryStream<Path> siblings = Files.newDirectoryStream(target.resolveSibling(""))) {
            for (Path sibling : siblings) {
                if (String.valueOf(sibling.getFileName()).startsWith(prefix) && !OPEN.contains(sibling)) {
                    removeIfAbandoned(sibling);
                }
            }
        } catch (IOException | DirectoryIteratorException ignored) {
            // A directory may be writable without being readable.
        }
        return target.resolveSibling(prefix + Channels.uniqueSuffix());
    }

    private static void removeIfAbandoned(Path part) {
        try (FileChannel channel = FileChannel.open(part, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS)) {
            if (channel.tryLock() != null) {
                Files.delete(part);
            }
        } catch (IOException ignored) {
            // It is someone else's.
        }
    }

    static synchronized FileChannel create(Path part, Set<OpenOption> options, FileAttribute<?>[] attributes)
            throws IOException {
        refuseWhileExiting();
        FileChannel channel = FileChannel.open(part, options, attributes);
        OPEN.add(part);
        try {
            // On Windows a lock keeps other handles out, DuckDB's among them, so it covers a byte that is never
            // written.
            channel.tryLock(Long.MAX_VALUE - 1, 1, false);
        } catch (IOException ignored) {
            // Where locks do not work, nobody can take this file for abandoned either.
        }
        return channel;
    }

    static synchronized void rename(Path part, Path target) throws IOException {
        refuseWhileExiting();
        Files.move(part, target, StandardCopyOption.ATOMIC_MOVE);
        OPEN.remove(part);
    }

    static synchronized void discard(Path part) throws IOException {
        if (OPEN.remove(part)) {
            Files.deleteIfExists(part);
        }
    }

    private static void refuseWhileExiting() throws IOException {
        if (exiting) {
            throw new InterruptedIOException("the run was interrupted");
        }
    }

    private static synchronized void discardAll() {
        exiting = true;
        for (Path part : OPEN) {
            part.toFile().delete();
        }
    }
}
