package dev.keepone.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.keepone.core.KeeponeException;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Failures;
import dev.keepone.files.io.Input;
import dev.keepone.parquet.pages.Footer;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/**
 * Tells Parquet from text, and finds the files in folders and behind patterns. Every run on files asks it, so it loads
 * nothing heavy.
 *
 * @param inputs what to read: the inputs as given if they are text, else each Parquet file or stream
 * @param folders the folders that were named, below which a {@code name=value} folder is a column
 */
public record ParquetFiles(List<Input> inputs, List<Path> folders, boolean isParquet) {
    private static final List<String> TABLE_MARKS = List.of("_delta_log", ".hoodie", "_spark_metadata");
    private static final int SNIFFED = 5;

    public static ParquetFiles among(List<Input> given) {
        List<Input> parquet = new ArrayList<>();
        List<Input> text = new ArrayList<>();
        List<Path> folders = new ArrayList<>();
        for (Input input : given) {
            try {
                if (input instanceof Input.Stream piped) {
                    InputStream buffered = new BufferedInputStream(piped.stream());
                    (startsAsParquet(buffered) ? parquet : text).add(new Input.Stream(piped.name(), buffered));
                } else if (isParquet(((Input.File) input).path())) {
                    parquet.add(input);
                } else {
                    List<Input> found = filesBehind(((Input.File) input).path(), folders);
                    (found.isEmpty() ? text : parquet).addAll(found.isEmpty() ? List.of(input) : found);
                }
            } catch (IOException e) {
                throw Failures.cannot("read " + input.name(), e);
            } catch (UncheckedIOException e) {
                throw Failures.cannot("read " + input.name(), Objects.requireNonNull(e.getCause()));
            }
        }
        if (!parquet.isEmpty() && !text.isEmpty()) {
            throw new KeeponeException(parquet.getFirst().name() + " is Parquet, and "
                    + text.getFirst().name()
                    + " is not or does not exist. Typed values and text compare differently, so convert one first.");
        }
        return new ParquetFiles(List.copyOf(text.isEmpty() ? parquet : text), List.copyOf(folders), text.isEmpty());
    }

    /** Parquet is read from its end, so a stream has to be stored first. */
    List<Input.File> onDisk(TempFolder folder) {
        List<Input.File> files = new ArrayList<>();
        for (Input input : inputs) {
            files.add(
                    switch (input) {
                        case Input.Stream piped -> store(piped, folder.resolve("piped-" + files.size()));
                        case Input.File file -> file;
                    });
        }
        return files;
    }

    private static Input.File store(Input.Stream piped, Path copy) {
        try (InputStream in = piped.stream()) {
            Files.copy(in, copy);
            return new Input.File(piped.name(), copy);
        } catch (IOException e) {
            throw Failures.cannot("store " + piped.name() + " in " + copy, e, "Choose another place with --temp-dir.");
        }
    }

    /** Whether a destination's name asks for Parquet. */
    public static boolean asksForParquet(Destination destination) {
        return hasExtension(nameOf(destination));
    }

    static String nameOf(Destination destination) {
        if (destination instanceof Destination.File file) {
            return file.path().toString();
        }
        return destination instanceof Destination.Stream stream ? stream.name() : "";
    }

    private static boolean hasExtension(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return lower.endsWith(".parquet") || lower.endsWith(".parq") || lower.endsWith(".pq");
    }

    private static boolean isParquet(Path path) throws IOException {
        if (!Files.isRegularFile(path)) {
            return false;
        }
        if (hasExtension(path.toString())) {
            return true;
        }
        try (InputStream in = new BufferedInputStream(Files.newInputStream(path), SNIFFED)) {
            return startsAsParquet(in);
        }
    }

    /** A header may start with PAR1 too, but a control character does not follow it. */
    private static boolean startsAsParquet(InputStream in) throws IOException {
        in.mark(SNIFFED);
        String start = new String(in.readNBytes(SNIFFED), US_ASCII);
        in.reset();
        return start.length() == SNIFFED && start.startsWith(Footer.MAGIC) && start.charAt(SNIFFED - 1) == 0x15;
    }

    private static List<Input> filesBehind(Path path, List<Path> folders) throws IOException {
        Path folder = path;
        String pattern = "**";
        if (!Files.exists(path)) {
            while (folder != null && isPattern(folder.toString())) {
                folder = folder.getParent();
            }
            folder = folder == null ? Path.of("") : folder;
            pattern = folder.relativize(path).toString().replace("**/", "{,**/}");
        }
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        List<Path> files = parquetIn(folder, pattern);
        folders.add(folder);
        return files.stream().map(Input::of).toList();
    }

    private static boolean isPattern(String name) {
        return name.chars().anyMatch(character -> "*?[{".indexOf(character) >= 0);
    }

    private static List<Path> parquetIn(Path folder, String pattern) throws IOException {
        PathMatcher matcher;
        try {
            matcher = folder.getFileSystem().getPathMatcher("glob:" + pattern);
        } catch (PatternSyntaxException noPattern) {
            return List.of();
        }
        int depth =
                pattern.contains("**") ? Integer.MAX_VALUE : Path.of(pattern).getNameCount();
        List<Path> files = new ArrayList<>();
        try (Stream<Path> all = Files.walk(folder, depth, FileVisitOption.FOLLOW_LINKS)) {
            for (Path path : all.sorted(Comparator.comparing(Path::toString)).toList()) {
                Path below = folder.relativize(path);
                String name = String.valueOf(below.getFileName());
                if (pattern.equals("**") && (TABLE_MARKS.contains(name) || name.endsWith(".metadata.json"))) {
                    throw new KeeponeException(folder + " holds a table with a log (" + below + "), so its files may"
                            + " include old and deleted rows. Run keepone sql's script in the table's own engine.");
                }
                // A name with another extension is a backup or a checksum, whatever it starts with.
                boolean data = !isHidden(below) && (hasExtension(name) || !name.contains("."));
                if (data && matcher.matches(below) && isParquet(path)) {
                    files.add(path);
                }
            }
        }
        return List.copyOf(files);
    }

    /** As in Spark and Hive, whose unfinished files and markers these are. */
    private static boolean isHidden(Path below) {
        for (Path part : below) {
            String name = part.toString();
            if (name.startsWith(".") || (name.startsWith("_") && !name.contains("="))) {
                return true;
            }
        }
        return false;
    }
}
