package dev.keepone.files.scan;

/** Something wrong at a position in the input. {@link Table#explain} gives it its file and line. */
public final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final long position;

    /** Takes a position among all the inputs laid end to end, and the words that follow "file, line N: ". */
    public Fault(long position, String message) {
        super(message, null, false, false);
        this.position = position;
    }

    public long position() {
        return position;
    }
}
