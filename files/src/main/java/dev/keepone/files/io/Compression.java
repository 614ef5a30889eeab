package dev.keepone.files.io;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Locale;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;

/** Inputs are recognised by their first bytes, outputs by their name. */
public enum Compression {
    NONE,
    GZIP,
    ZSTD;

    public static Compression ofName(String name) {
        return switch (lastExtension(name)) {
            case "gz", "gzip" -> GZIP;
            case "zst", "zstd" -> ZSTD;
            default -> NONE;
        };
    }

    /** The lower-case extension before any that stands for compression: "csv" for "A.CSV.gz". */
    public static String extension(String name) {
        return lastExtension(ofName(name) == NONE ? name : name.substring(0, name.lastIndexOf('.')));
    }

    private static String lastExtension(String name) {
        int dot = name.lastIndexOf('.');
        return dot < 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
    }

    static Compression ofContent(BufferedInputStream in) throws IOException {
        byte[] start = new byte[Integer.BYTES];
        in.mark(start.length);
        in.readNBytes(start, 0, start.length);
        in.reset();
        int magic = Words.loadInt(start, 0);
        if ((magic & 0xffff) == 0x8b1f) {
            return GZIP;
        }
        boolean skippableFrame = (magic & 0xfffffff0) == 0x184d2a50;
        return magic == 0xfd2fb528 || skippableFrame ? ZSTD : NONE;
    }

    InputStream decompress(InputStream in) throws IOException {
        return switch (this) {
            case NONE -> in;
            // The JDK's reader can stop between the members of a piped file, and ignores damage after one.
            case GZIP ->
                GzipCompressorInputStream.builder()
                        .setInputStream(in)
                        .setDecompressConcatenated(true)
                        .get();
            case ZSTD -> new ZstdInputStreamNoFinalizer(in);
        };
    }

    /** Compresses a piece of an output in place, as a member or frame of its own. */
    public void pack(Bytes text) {
        if (this != NONE) {
            ByteArrayOutputStream packed = new ByteArrayOutputStream(text.length() / 2);
            try (OutputStream out = compress(packed)) {
                out.write(text.array(), 0, text.length());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            text.clear();
            text.add(packed.toByteArray());
        }
    }

    /** Writes one gzip member or zstd frame. Both formats allow any number of them in a file. */
    public OutputStream compress(OutputStream out) throws IOException {
        return switch (this) {
            case NONE -> out;
            case GZIP -> new GzipCompressorOutputStream(out);
            case ZSTD -> new ZstdOutputStreamNoFinalizer(out).setChecksum(true);
        };
    }
}
