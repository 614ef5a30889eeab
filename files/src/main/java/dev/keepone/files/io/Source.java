package dev.keepone.files.io;

import dev.keepone.core.KeeponeException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/**
 * An input's text, readable at any position by any thread. A plain file is read where it lies. A stream, or a file that
 * needs decompressing or decoding, is first copied to scratch space.
 *
 * @param file the regular file behind the input, if there is one
 * @param offset where the text starts in the store
 */
public record Source(
        String name,
        Compression compression,
        Encoding encoding,
        @Nullable FileState file,
        Store store,
        long offset,
        long size) {
    private static final int COPY_SIZE = 1 << 17;

    /** Opens an input, which is in the given character set unless it has a byte order mark. */
    public static Source open(Input input, Charset charset, Scratch scratch, Progress progress) {
        FileState state = input instanceof Input.File named ? new FileState(named) : null;
        if (state != null && state.attributes().isDirectory()) {
            throw new KeeponeException(input.name() + " is a directory. Name the files in it, as in DIRECTORY/*.csv.");
        }
        FileState file = state != null && state.attributes().isRegularFile() ? state : null;
        try (BufferedInputStream raw = new BufferedInputStream(stream(input))) {
            Decoded decoded = Decoded.of(input.name(), raw, charset);
            Compression compression = decoded.compression();
            Encoding encoding = decoded.encoding();
            if (file != null && decoded.isAsStored()) {
                int offset = decoded.markLength();
                long size = file.attributes().size() - offset;
                Store store = new FileStore(input.name(), file, scratch);
                return new Source(input.name(), compression, encoding, file, store, offset, size);
            }
            long offset = scratch.size();
            copy(input.name(), decoded, scratch, progress);
            return new Source(input.name(), compression, encoding, file, scratch, offset, scratch.size() - offset);
        } catch (IOException e) {
            throw Failures.cannot("read " + input.name(), e);
        }
    }

    private static InputStream stream(Input input) throws IOException {
        return switch (input) {
            case Input.File file -> Files.newInputStream(file.path());
            case Input.Stream given -> given.stream();
        };
    }

    private static void copy(String name, Decoded decoded, Scratch scratch, Progress progress) throws IOException {
        byte[] buffer = new byte[COPY_SIZE];
        try (InputStream text = decoded.text()) {
            for (int count; (count = text.readNBytes(buffer, 0, buffer.length)) > 0; ) {
                progress.report("Loading", scratch.append(buffer, 0, count), Progress.UNKNOWN);
            }
        } catch (CharacterCodingException e) {
            throw decoded.explain(name, e);
        }
    }

    /** Adds the text between two positions to a buffer. */
    public void read(long from, long to, Bytes into) {
        int length = Math.toIntExact(to - from);
        if (length > 0) {
            store.read(offset + from, into.room(length), into.length(), length);
        }
        into.setLength(into.length() + length);
    }

    /** Whether the text is that of a workbook's sheet, which has rows for lines. */
    public boolean isSheet() {
        return store instanceof Sheet;
    }

    public void verifyUnchanged() {
        if (file != null) {
            file.verifyUnchanged();
        }
    }
}
