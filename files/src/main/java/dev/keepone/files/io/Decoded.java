package dev.keepone.files.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.core.KeeponeException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/**
 * An input's text as a stream: decompressed, without its byte order mark, and in UTF-8 unless it passes through.
 *
 * @param markLength the bytes that the byte order mark took
 */
public record Decoded(Compression compression, Encoding encoding, int markLength, InputStream text) {
    /** The input is in the given character set unless it has a byte order mark. */
    public static Decoded of(String name, BufferedInputStream raw, Charset charset) throws IOException {
        Compression compression = Compression.ofContent(raw);
        BOMInputStream marked = BOMInputStream.builder()
                .setInputStream(compression.decompress(raw))
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get();
        ByteOrderMark mark = marked.getBOM();
        Encoding encoding = new Encoding(mark == null ? charset : Charset.forName(mark.getCharsetName()), mark != null);
        if (encoding.charset().equals(StandardCharsets.UTF_16)) {
            throw new KeeponeException(name + " has no byte order mark. Give --encoding UTF-16LE or UTF-16BE.");
        }
        InputStream text = encoding.passesThrough()
                ? marked
                : ReaderInputStream.builder()
                        .setReader(
                                new InputStreamReader(marked, encoding.charset().newDecoder()))
                        .setCharset(UTF_8)
                        .get();
        return new Decoded(compression, encoding, mark == null ? 0 : mark.length(), text);
    }

    /** Whether the text is just the stored bytes after the mark. */
    public boolean isAsStored() {
        return compression == Compression.NONE && encoding.passesThrough();
    }

    public KeeponeException explain(String name, CharacterCodingException cause) {
        return new KeeponeException(
                name + " is not valid " + encoding.charset() + ". Name its real encoding with --encoding.", cause);
    }
}
