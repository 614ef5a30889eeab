package dev.keepone.formats.datastage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Wording;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.io.input.BoundedInputStream;

/** Reads the designs and compiled jobs in an {@code .isx} archive. Nothing is unpacked to disk. */
final class IsxReader {
    static final int LARGEST_ENTRY_MEGABYTES = 128;

    private static final int MOST_ENTRIES = 100_000;

    /** XML shrinks to about a twentieth. Far more than that is an archive made to exhaust its reader. */
    private static final int LARGEST_EXPANSION = 200;

    private static final Pattern DESIGN = Pattern.compile(".*\\.(pjb|psc|qjb|sjb)");

    private IsxReader() {}

    static void read(Path path, Consumer<Block> consumer) {
        try (ZipFile archive = new ZipFile(path.toFile(), StandardCharsets.ISO_8859_1)) {
            if (archive.size() > MOST_ENTRIES) {
                throw new Malformed(
                        1, "the archive has more entries than the limit of " + Wording.number(MOST_ENTRIES) + ".");
            }
            long allowance = Math.max(Files.size(path) * LARGEST_EXPANSION, 16 << 20);
            for (ZipEntry entry : Collections.list(archive.entries())) {
                if (DESIGN.matcher(entry.getName()).matches() || entry.getName().endsWith(".bin")) {
                    allowance -= read(archive, entry, Math.min(allowance, LARGEST_ENTRY_MEGABYTES << 20), consumer);
                }
            }
        } catch (IOException | IllegalArgumentException e) {
            throw new Malformed(1, "the archive is damaged. Export it again.");
        }
    }

    /** Returns the number of bytes unpacked. The sizes that an archive states are not trusted. */
    private static long read(ZipFile archive, ZipEntry entry, long limit, Consumer<Block> consumer) throws IOException {
        // An entry's folders name the server.
        String name =
                Wording.printable(entry.getName().substring(entry.getName().lastIndexOf('/') + 1));
        try (BoundedInputStream in = BoundedInputStream.builder()
                .setInputStream(archive.getInputStream(entry))
                .setMaxCount(limit)
                .setOnMaxCount((most, count) -> {
                    throw new Malformed(
                            1,
                            "it unpacks to more than the limit: " + LARGEST_ENTRY_MEGABYTES + " MB for an entry, and "
                                    + LARGEST_EXPANSION + " times the archive's size in all.");
                })
                .get()) {
            Reader reader = new InputStreamReader(in, UTF_8);
            if (name.endsWith(".bin")) {
                DsxReader.read(reader, consumer);
            } else {
                XmlReader.read(reader, consumer);
            }
            return in.getCount();
        } catch (Malformed e) {
            throw new KeeponeException("entry " + name + ", " + e.getMessage(), e);
        }
    }
}
