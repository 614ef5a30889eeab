package dev.keepone.files.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.core.KeeponeException;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Output;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** An output with the rows, columns and form that it gets. */
record Sink(Output output, Selection selection, Shape shape, Target target) {
    private static final byte[] BYTE_ORDER_MARK = "\ufeff".getBytes(UTF_8);

    void writeHeader(Bytes header) {
        Bytes start = new Bytes();
        if (target.encoding().byteOrderMark()) {
            start.add(BYTE_ORDER_MARK);
        }
        start.add(header.array(), 0, header.length());
        // Packed even when empty, since an empty file is not valid gzip or zstd.
        pack(start);
        write(start);
    }

    /** Encodes and compresses a piece of the output in place. Pieces are independent, so threads do this at once. */
    void pack(Bytes text) {
        if (!target.encoding().passesThrough()) {
            encode(text);
        }
        target.compression().pack(text);
    }

    private void encode(Bytes text) {
        try {
            ByteBuffer encoded = target.encoding()
                    .charset()
                    .newEncoder()
                    .encode(UTF_8.newDecoder().decode(ByteBuffer.wrap(text.array(), 0, text.length())));
            text.clear();
            text.add(encoded.array(), 0, encoded.limit());
        } catch (CharacterCodingException e) {
            throw new KeeponeException(
                    "Some text cannot be written as " + target.encoding().charset()
                            + ", the first input's encoding. Save the inputs as UTF-8.",
                    e);
        }
    }

    void write(Bytes packed) {
        if (packed.length() > 0) {
            output.write(packed.array(), 0, packed.length());
        }
    }
}
