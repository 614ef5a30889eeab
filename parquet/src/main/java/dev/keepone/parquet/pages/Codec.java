package dev.keepone.parquet.pages;

import com.github.luben.zstd.Zstd;
import dev.keepone.files.io.Bytes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.format.CompressionCodec;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/** The page compressions that can be both read and written here. Each method adds to the end of its target. */
enum Codec {
    NONE,
    SNAPPY,
    GZIP,
    ZSTD;

    static Optional<Codec> of(@Nullable CompressionCodec codec) {
        if (codec == null) {
            return Optional.empty();
        }
        return switch (codec) {
            case UNCOMPRESSED -> Optional.of(NONE);
            case SNAPPY -> Optional.of(SNAPPY);
            case GZIP -> Optional.of(GZIP);
            case ZSTD -> Optional.of(ZSTD);
            case LZO, BROTLI, LZ4, LZ4_RAW -> Optional.empty();
        };
    }

    void decompress(byte[] packed, int from, int length, int size, Bytes into) throws IOException {
        if (size == 0) {
            return;
        }
        byte[] target = into.room(size);
        int at = into.length();
        long produced = switch (this) {
            case NONE -> {
                System.arraycopy(packed, from, target, at, size);
                yield length;
            }
            // Snappy writes as much as its own header says, whatever room there is.
            case SNAPPY ->
                Snappy.uncompressedLength(packed, from, length) == size
                        ? Snappy.uncompress(packed, from, length, target, at)
                        : -1;
            case GZIP -> {
                try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed, from, length), 1 << 16)) {
                    yield in.readNBytes(target, at, size);
                }
            }
            case ZSTD -> Zstd.decompressByteArray(target, at, size, packed, from, length);
        };
        if (produced != size) {
            throw new IOException("A page is not the size that its header gives");
        }
        into.setLength(at + size);
    }

    void compress(byte[] plain, int from, int to, Bytes into) throws IOException {
        int length = to - from;
        int at = into.length();
        switch (this) {
            case NONE -> into.add(plain, from, to);
            case SNAPPY -> {
                byte[] target = into.room(Snappy.maxCompressedLength(length));
                into.setLength(at + Snappy.compress(plain, from, length, target, at));
            }
            case GZIP -> {
                ByteArrayOutputStream packed = new ByteArrayOutputStream();
                try (OutputStream out = new GZIPOutputStream(packed, 1 << 16)) {
                    out.write(plain, from, length);
                }
                into.add(packed.toByteArray());
            }
            case ZSTD -> {
                int room = Math.toIntExact(Zstd.compressBound(length));
                int level = Zstd.defaultCompressionLevel();
                into.setLength(
                        at + (int) Zstd.compressByteArray(into.room(room), at, room, plain, from, length, level));
            }
        }
    }
}
