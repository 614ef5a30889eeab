package dev.keepone.files.io;

/** Hears how a run is going. Calls come from several threads, and must be quick. */
@FunctionalInterface
public interface Progress {
    /** The total of a stream, where {@code done} counts bytes. */
    long UNKNOWN = -1;

    Progress NONE = (stage, done, total) -> {};

    void report(String stage, long done, long total);
}
