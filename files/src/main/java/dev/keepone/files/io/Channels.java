package dev.keepone.files.io;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;

/** Whole reads and writes on file channels, and what creating a temporary file takes. */
public final class Channels {
    /** The JDK copies through a native buffer as large as the request, and keeps it for the thread's life. */
    private static final int LARGEST_TRANSFER = 1 << 20;

    private Channels() {}

    /** Returns false if the file ends first. */
    public static boolean read(FileChannel channel, long position, byte[] into, int offset, int length)
            throws IOException {
        for (int done = 0; done < length; ) {
            ByteBuffer part = ByteBuffer.wrap(into, offset + done, Math.min(LARGEST_TRANSFER, length - done));
            int count = channel.read(part, position + done);
            if (count < 0) {
                return false;
            }
            done += count;
        }
        return true;
    }

    static void write(FileChannel channel, long position, byte[] bytes, int offset, int length) throws IOException {
        for (int done = 0; done < length; ) {
            int part = Math.min(LARGEST_TRANSFER, length - done);
            write(channel, position + done, ByteBuffer.wrap(bytes, offset + done, part));
            done += part;
        }
    }

    static void write(FileChannel channel, long position, ByteBuffer bytes) throws IOException {
        for (long at = position; bytes.hasRemaining(); ) {
            at += channel.write(bytes, at);
        }
    }

    /** Files are opened with CREATE_NEW, so names need not be secret; SecureRandom is slow to start. */
    static String uniqueSuffix() {
        return Long.toHexString(ThreadLocalRandom.current().nextLong());
    }

    static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
