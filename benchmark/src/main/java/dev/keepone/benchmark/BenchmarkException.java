package dev.keepone.benchmark;

/** A failure whose message tells the user all they need. */
final class BenchmarkException extends RuntimeException {
    private static final long serialVersionUID = 1;

    BenchmarkException(String message) {
        super(message);
    }
}
