package dev.keepone.spark;

import dev.keepone.core.KeeponeException;
import dev.keepone.files.io.Failures;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Keeps outputs off inputs. A folder or table is always new, so only local files can be replaced. */
public final class Overwrites {
    private final List<Path> local;
    private final List<URI> remote;
    private final List<Path> replaced;

    public Overwrites(List<Path> outputs) {
        this(outputs, List.of());
    }

    Overwrites(List<Path> local, List<URI> remote) {
        this.local = List.copyOf(local);
        this.remote = List.copyOf(remote);
        replaced = local.stream().filter(Files::isRegularFile).toList();
    }

    boolean arePossible() {
        return !replaced.isEmpty();
    }

    /** Takes a file that is read, or a folder all of whose files are. */
    public void refuse(String name, Path input) {
        for (Path output : replaced) {
            try {
                if (Files.exists(input)
                        && (Files.isSameFile(input, output)
                                || output.toRealPath().startsWith(input.toRealPath()))) {
                    throw new KeeponeException(
                            "The output " + output + " is also the input " + name + ". Write to another file.");
                }
            } catch (IOException e) {
                throw Failures.cannot("read " + name, e);
            }
        }
    }

    /** Takes a folder, with its scheme, in which nothing may be written, be it new or not. */
    void refuseInside(String owner, org.apache.hadoop.fs.Path folder) {
        Optional<Path> localFolder = Storage.local(folder).map(Overwrites::real);
        Optional<?> inside = localFolder.isPresent()
                ? local.stream()
                        .filter(output -> real(output).startsWith(localFolder.get()))
                        .findFirst()
                : remote.stream()
                        .filter(output -> isInside(output, folder.toUri()))
                        .findFirst();
        if (inside.isPresent()) {
            throw new KeeponeException("The output " + inside.get() + " is inside " + folder + ", which stores " + owner
                    + ". Write somewhere else.");
        }
    }

    /** One store goes by several schemes, such as s3 and s3a. */
    private static boolean isInside(URI output, URI folder) {
        return (folder.getAuthority() == null || Objects.equals(output.getAuthority(), folder.getAuthority()))
                && (output.getPath() + "/").startsWith(folder.getPath().replaceAll("/*$", "") + "/");
    }

    /** Follows the links in as much of a path as exists. */
    private static Path real(Path path) {
        Path absolute = path.toAbsolutePath();
        Path parent = absolute.getParent();
        try {
            return absolute.toRealPath();
        } catch (IOException _) {
            return parent == null
                    ? absolute
                    : real(parent).resolve(parent.relativize(absolute)).normalize();
        }
    }
}
