package dev.keepone.files.io;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.keepone.core.KeeponeException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/** A file written under a hidden name beside its target, and renamed to it on commit. */
public final class PendingFile implements Output {
    private static final int MOST_LINKS = 40;

    private final Path name;
    private final Path target;
    private final Path part;
    private final FileChannel channel;
    private final boolean inPlace;
    private Appender appender;

    private PendingFile(Path name, boolean inPlace, Readers readers) {
        this.name = name;
        this.inPlace = inPlace;
        try {
            target = resolve(name);
            boolean exists = Files.exists(target);
            if (exists && !Files.isWritable(target)) {
                throw new AccessDeniedException(name.toString());
            }
            part = PartFiles.nameFor(target);
            // The target may be private, so its replacement is too until it has the target's permissions.
            FileAttribute<?>[] attributes = (exists ? Readers.OWNER : readers).attributes(target);
            channel = PartFiles.create(part, Set.of(CREATE_NEW, WRITE), attributes);
            appender = new Appender(part, channel, Appender.Pace.DEFAULT);
        } catch (IOException e) {
            throw Failures.cannot("write " + name, e);
        }
    }

    static PendingFile creating(Path path, Readers readers) {
        return new PendingFile(path, false, readers);
    }

    /** A file that is synced to disk before it replaces the original, which is kept under a new backup name. */
    static PendingFile replacing(Path path) {
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            throw new KeeponeException("--in-place needs a regular file, and " + path + " is not one. Use -o.");
        }
        return new PendingFile(path, true, Readers.OWNER);
    }

    /** The file that writing to a path would write, whether or not it exists yet. */
    static Path resolve(Path path) throws IOException {
        Path followed = path.toAbsolutePath();
        for (int links = 0; Files.isSymbolicLink(followed); links++) {
            if (links == MOST_LINKS) {
                throw new FileSystemException(path.toString(), null, "too many symbolic links");
            }
            followed = followed.resolveSibling(Files.readSymbolicLink(followed));
        }
        Path directory = followed.getParent();
        return directory == null ? followed : directory.toRealPath().resolve(followed.getFileName());
    }

    @Override
    public void write(byte[] bytes, int from, int to) {
        try {
            appender.write(bytes, from, to);
        } catch (IOException e) {
            throw Failures.cannot("write " + name, e);
        }
    }

    /** Empties the file. */
    void restart() {
        try {
            // A write that is still on its way must not land afterwards.
            appender.flush();
            appender.close();
            channel.truncate(0);
            appender = new Appender(part, channel, Appender.Pace.DEFAULT);
        } catch (IOException e) {
            throw Failures.cannot("write " + name, e);
        }
    }

    @Override
    public void finish() {
        try {
            appender.flush();
            if (Files.exists(target) && Channels.isPosix(target)) {
                takeOverPermissions();
            }
            if (inPlace) {
                channel.force(true);
            }
            // Network file systems report a full disk only now.
            appender.close();
            channel.close();
        } catch (IOException e) {
            throw Failures.cannot("write " + name, e);
        }
    }

    private void takeOverPermissions() throws IOException {
        PosixFileAttributes old = Files.readAttributes(target, PosixFileAttributes.class);
        PosixFileAttributeView view = Files.getFileAttributeView(part, PosixFileAttributeView.class);
        Set<PosixFilePermission> permissions = EnumSet.noneOf(PosixFilePermission.class);
        permissions.addAll(old.permissions());
        try {
            view.setGroup(old.group());
            view.setOwner(old.owner());
        } catch (FileSystemException e) {
            // Only root may give a file away. Another group must not inherit the old group's access.
            if (!view.readAttributes().group().equals(old.group())) {
                permissions.removeAll(EnumSet.range(PosixFilePermission.GROUP_READ, PosixFilePermission.GROUP_EXECUTE));
            }
        }
        if (!view.readAttributes().permissions().equals(permissions)) {
            view.setPermissions(permissions);
        }
    }

    @Override
    public Optional<Path> commit() {
        if (channel.isOpen()) {
            finish();
        }
        try {
            Optional<Path> backup = inPlace ? Optional.of(backUp()) : Optional.empty();
            PartFiles.rename(part, target);
            if (inPlace && Channels.isPosix(target)) {
                syncDirectory();
            }
            return backup;
        } catch (IOException e) {
            throw Failures.cannot("write " + name, e);
        }
    }

    private void syncDirectory() {
        try (FileChannel directory = FileChannel.open(target.resolveSibling("."))) {
            directory.force(true);
        } catch (IOException ignored) {
            // Some file systems cannot. After a crash the name then holds the old file or the new one, each whole.
        }
    }

    private Path backUp() throws IOException {
        for (int number = 0; ; number++) {
            Path backup = target.resolveSibling(target.getFileName() + (number == 0 ? "" : "." + number) + ".bak");
            if (Files.exists(backup, LinkOption.NOFOLLOW_LINKS)) {
                continue;
            }
            try {
                return Files.createLink(backup, target);
            } catch (FileAlreadyExistsException e) {
                throw e;
            } catch (FileSystemException | UnsupportedOperationException noHardLinks) {
                return Files.copy(target, backup, StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
    }

    @Override
    public void close() {
        try (channel;
                Appender _ = appender) {
            PartFiles.discard(part);
        } catch (IOException e) {
            throw Failures.cannot("remove " + part, e);
        }
    }
}
