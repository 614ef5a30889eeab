package dev.keepone.files.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.core.KeeponeException;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/**
 * An input's text, readable at any position by any thread. A plain file is read where it lies. A stream, or a file that
 * needs decompressing or decoding, is first copied to scratch space.
 *
 * @param file the regular file behind the input, if there is one
 * @param copy where the text is, unless it is in the file
 * @param offset where the text starts, in the copy or after the file's byte order mark
 */
public record Source(
        String name,
        Compression compression,
        Encoding encoding,
        @Nullable FileState file,
        @Nullable Scratch copy,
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
            Compression compression = Compression.ofContent(raw);
            try (BOMInputStream text = withoutMark(compression.decompress(raw))) {
                ByteOrderMark mark = text.getBOM();
                Encoding encoding =
                        new Encoding(mark == null ? charset : Charset.forName(mark.getCharsetName()), mark != null);
                if (file != null && compression == Compression.NONE && encoding.passesThrough()) {
                    int offset = mark == null ? 0 : mark.length();
                    long size = file.attributes().size() - offset;
                    return new Source(input.name(), compression, encoding, file, null, offset, size);
                }
                long offset = scratch.size();
                copy(input.name(), text, encoding, scratch, progress);
                return new Source(input.name(), compression, encoding, file, scratch, offset, scratch.size() - offset);
            }
        } catch (IOException e) {
            throw Failures.cannot("read " + input.name(), e);
        }
    }

    private static InputStream stream(Input input) throws IOException {
        InputStream in =
                input instanceof Input.File file ? Files.newInputStream(file.path()) : ((Input.Stream) input).stream();
        return new FilterInputStream(in) {
            // Java 17 answers this by seeking, which fails on a named pipe.
            @Override
            public int available() {
                return 0;
            }
        };
    }

    private static BOMInputStream withoutMark(InputStream in) throws IOException {
        return BOMInputStream.builder()
                .setInputStream(in)
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get();
    }

    private static void copy(String name, InputStream in, Encoding encoding, Scratch scratch, Progress progress)
            throws IOException {
        if (encoding.charset().equals(StandardCharsets.UTF_16)) {
            throw new KeeponeException(name + " has no byte order mark. Give --encoding UTF-16LE or UTF-16BE.");
        }
        InputStream text = encoding.passesThrough()
                ? in
                : ReaderInputStream.builder()
                        .setReader(new InputStreamReader(in, encoding.charset().newDecoder()))
                        .setCharset(UTF_8)
                        .get();
        byte[] buffer = new byte[COPY_SIZE];
        try {
            for (int count; (count = text.readNBytes(buffer, 0, buffer.length)) > 0; ) {
                progress.report("Loading", scratch.append(buffer, 0, count), Progress.UNKNOWN);
            }
        } catch (CharacterCodingException e) {
            throw new KeeponeException(
                    name + " is not valid " + encoding.charset() + ". Name its real encoding with --encoding.", e);
        }
    }

    /** Adds the text between two positions to a buffer. */
    public void read(long from, long to, Bytes into) {
        int length = Math.toIntExact(to - from);
        if (copy != null && length > 0) {
            copy.read(offset + from, into.room(length), into.length(), length);
        } else if (file != null) {
            // Opened for each read, so that any number of files can be read together.
            try (FileChannel channel = FileChannel.open(file.path())) {
                if (!Channels.read(channel, offset + from, into.room(length), into.length(), length)) {
                    throw FileState.changed(name);
                }
            } catch (IOException e) {
                throw Failures.cannot("read " + name, e);
            }
        }
        into.setLength(into.length() + length);
    }

    public void verifyUnchanged() {
        if (file != null) {
            file.verifyUnchanged();
        }
    }
}
