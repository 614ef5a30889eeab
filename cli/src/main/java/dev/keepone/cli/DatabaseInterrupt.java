package dev.keepone.cli;

import dev.keepone.jdbc.Database;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** On Ctrl-C or SIGTERM, cancels the statement on the server, and gives the command a moment to roll back and tidy up. */
final class DatabaseInterrupt implements AutoCloseable {
    private static final long PATIENCE_MILLIS = 5000;
    private static final long RETRY_MILLIS = 200;

    private final Database database;
    private final CountDownLatch ended = new CountDownLatch(1);
    private final Thread hook = new Thread(this::stop);
    private volatile boolean happened;

    DatabaseInterrupt(Database database) {
        this.database = database;
        // An embedded engine ends with the process.
        if (database.file().isEmpty()) {
            Runtime.getRuntime().addShutdownHook(hook);
        }
    }

    boolean happened() {
        return happened;
    }

    private void stop() {
        happened = true;
        // On a thread of its own, so that a server which does not answer cannot hold up the exit.
        new Thread(this::cancelUntilEnded).start();
        endsWithin(PATIENCE_MILLIS);
    }

    /** A request that overtakes its statement is ignored. */
    private void cancelUntilEnded() {
        do {
            database.cancel();
        } while (!endsWithin(RETRY_MILLIS));
    }

    private boolean endsWithin(long millis) {
        try {
            return ended.await(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return true;
        }
    }

    @Override
    public void close() {
        ended.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException e) {
            // The hook is running, and ends now.
        }
    }
}
