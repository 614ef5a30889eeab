package dev.keepone.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.files.io.Words;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;

/** Tells whether bytes are UTF-8, without making a string of them. One for each thread. */
final class Utf8Check {
    private final CharsetDecoder decoder = UTF_8.newDecoder();
    private CharBuffer decoded = CharBuffer.allocate(0);

    boolean accepts(byte[] bytes, int from, int to) {
        int start = Words.indexOfNonAscii(bytes, from, to);
        return start == to || decodes(ByteBuffer.wrap(bytes, start, to - start));
    }

    private boolean decodes(ByteBuffer bytes) {
        if (decoded.capacity() < bytes.remaining()) {
            decoded = CharBuffer.allocate(bytes.remaining() + decoded.capacity());
        }
        return !decoder.reset().decode(bytes, decoded.clear(), true).isError();
    }
}
