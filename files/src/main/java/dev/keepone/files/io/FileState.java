package dev.keepone.files.io;

import dev.keepone.core.KeeponeException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;

/** A file as it was when a run began. */
public final class FileState {
    private final String name;
    private final Path path;
    private final BasicFileAttributes attributes;

    public FileState(Input.File file) {
        name = file.name();
        path = file.path();
        attributes = current();
    }

    public Path path() {
        return path;
    }

    public BasicFileAttributes attributes() {
        return attributes;
    }

    public void verifyUnchanged() {
        BasicFileAttributes now = current();
        if (now.size() != attributes.size()
                || !now.lastModifiedTime().equals(attributes.lastModifiedTime())
                || !Objects.equals(now.fileKey(), attributes.fileKey())) {
            throw changed(name);
        }
    }

    public static KeeponeException changed(String name) {
        return new KeeponeException(name + " changed while it was being read. Run again once nothing writes to it.");
    }

    private BasicFileAttributes current() {
        try {
            return Files.readAttributes(path, BasicFileAttributes.class);
        } catch (IOException e) {
            throw Failures.cannot("read " + name, e);
        }
    }
}
