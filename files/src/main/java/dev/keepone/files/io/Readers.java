package dev.keepone.files.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;

/** Who may read a new output, as far as the umask allows: nobody whom an input's permissions keep out. */
enum Readers {
    OWNER("rw-------"),
    GROUP("rw-rw----"),
    EVERYONE("rw-rw-rw-");

    private final String permissions;

    Readers(String permissions) {
        this.permissions = permissions;
    }

    static Readers of(List<Input> inputs) {
        Readers fewest = EVERYONE;
        for (Input input : inputs) {
            Readers readers = input instanceof Input.File file ? of(file.path()) : EVERYONE;
            fewest = readers.compareTo(fewest) < 0 ? readers : fewest;
        }
        return fewest;
    }

    private static Readers of(Path path) {
        if (!Channels.isPosix(path) || !Files.isRegularFile(path)) {
            return EVERYONE;
        }
        try {
            Set<PosixFilePermission> granted = Files.getPosixFilePermissions(path);
            if (granted.contains(PosixFilePermission.OTHERS_READ)) {
                return EVERYONE;
            }
            return granted.contains(PosixFilePermission.GROUP_READ) ? GROUP : OWNER;
        } catch (IOException e) {
            throw Failures.cannot("read " + path, e);
        }
    }

    /** The attributes with which to create a file. */
    FileAttribute<?>[] attributes(Path path) {
        return Channels.isPosix(path)
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
                }
                : new FileAttribute<?>[0];
    }
}
