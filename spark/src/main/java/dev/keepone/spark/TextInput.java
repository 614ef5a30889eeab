package dev.keepone.spark;

import dev.keepone.files.io.Compression;
import dev.keepone.files.io.Decoded;
import dev.keepone.files.io.Encoding;
import dev.keepone.files.io.Failures;
import dev.keepone.files.io.FileState;
import dev.keepone.files.io.Source;
import dev.keepone.files.io.Store;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A text file, with what any process needs to read it.
 *
 * @param size that of its text, once decompressed and decoded
 * @param isAsStored whether the text can be read at any position, and so be split among tasks
 */
record TextInput(
        InputFile file, Compression compression, Encoding encoding, int markLength, long size, boolean isAsStored) {
    /** Reads a file through only if its size cannot be told otherwise. */
    static TextInput probe(InputFile file, Charset charset, Configuration hadoop) {
        try (BufferedInputStream raw = new BufferedInputStream(file.open(hadoop))) {
            Decoded decoded = Decoded.of(file.name(), raw, charset);
            try (InputStream text = decoded.text()) {
                long size = decoded.isAsStored()
                        ? file.size() - decoded.markLength()
                        : text.transferTo(OutputStream.nullOutputStream());
                return new TextInput(
                        file,
                        decoded.compression(),
                        decoded.encoding(),
                        decoded.markLength(),
                        size,
                        decoded.isAsStored());
            } catch (CharacterCodingException e) {
                throw decoded.explain(file.name(), e);
            }
        } catch (IOException e) {
            throw Failures.cannot("read " + file.name(), e);
        }
    }

    Reader reader(Configuration hadoop) {
        return new Reader(this, hadoop);
    }

    /** Reads the text for one thread. After {@link #close} it opens the file again if it is asked to read. */
    static final class Reader implements Store, AutoCloseable {
        private final TextInput input;
        private final Configuration hadoop;
        private @Nullable InputStream stream;
        /** Where the last read of a packed file began, which is as far as its stream can go back. */
        private long marked;

        private Reader(TextInput input, Configuration hadoop) {
            this.input = input;
            this.hadoop = hadoop;
        }

        Source source() {
            return new Source(input.file.name(), input.compression, input.encoding, null, this, 0, input.size);
        }

        @Override
        public void read(long position, byte[] into, int offset, int length) {
            try {
                if (seek(position).readNBytes(into, offset, length) < length) {
                    throw FileState.changed(input.file.name());
                }
            } catch (IOException e) {
                throw Failures.cannot("read " + input.file.name(), e);
            }
        }

        private InputStream seek(long position) throws IOException {
            if (input.isAsStored) {
                FSDataInputStream stored = stream instanceof FSDataInputStream open ? open : input.file.open(hadoop);
                stream = stored;
                stored.seek(input.markLength + position);
                return stored;
            }
            InputStream text = stream;
            if (text == null || position < marked) {
                close();
                BufferedInputStream raw = new BufferedInputStream(input.file.open(hadoop));
                text = new BufferedInputStream(Decoded.of(input.file.name(), raw, input.encoding.charset())
                        .text());
                stream = text;
                marked = 0;
            } else {
                text.reset();
            }
            // A mark that was still in force would hold all that is skipped.
            text.mark(0);
            text.skipNBytes(position - marked);
            text.mark(Integer.MAX_VALUE);
            marked = position;
            return text;
        }

        @Override
        public void close() {
            try {
                if (stream != null) {
                    stream.close();
                }
            } catch (IOException e) {
                throw Failures.cannot("read " + input.file.name(), e);
            } finally {
                stream = null;
            }
        }
    }
}
