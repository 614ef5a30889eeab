package dev.keepone.cli;

import dev.keepone.files.io.Failures;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Standard output, whose reader may leave early, as {@code head} does. That is no error. */
final class StandardOutput extends OutputStream {
    static final String NAME = "standard output";
    static final Path PATH = Path.of("/dev/stdout");

    private static final int FILE_TYPE = 0xf000;
    private static final int PIPE = 0x1000;

    private final OutputStream out;
    private boolean outlivesReader;
    private boolean readerLeft;
    private boolean written;
    private Runnable beforeWriting = () -> {};

    /** Ends a command whose only result nobody reads any more. */
    static final class Closed extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    StandardOutput(OutputStream out) {
        this.out = out;
    }

    /** Lets the command go on without a reader, for the sake of its other results. */
    void outliveReader() {
        outlivesReader = true;
    }

    void beforeWriting(Runnable action) {
        beforeWriting = action;
    }

    boolean isWritten() {
        return written;
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        if (readerLeft) {
            return;
        }
        try {
            beforeWriting.run();
            written = true;
            out.write(bytes, offset, length);
        } catch (IOException e) {
            if (!isBrokenPipe(e)) {
                throw Failures.cannot("write " + NAME, e);
            }
            readerLeft = true;
            if (!outlivesReader) {
                throw new Closed();
            }
        }
    }

    /** Java gives no error number, and the system translates the message. */
    private static boolean isBrokenPipe(IOException failure) {
        String message = String.valueOf(failure.getMessage());
        if (message.contains("Broken pipe")) {
            return true;
        }
        try {
            boolean english = System.getProperty("user.language", "en").equals("en");
            return !english && ((Integer) Files.getAttribute(PATH, "unix:mode") & FILE_TYPE) == PIPE;
        } catch (IOException | UnsupportedOperationException e) {
            return false;
        }
    }
}
