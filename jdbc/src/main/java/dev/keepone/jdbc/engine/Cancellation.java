package dev.keepone.jdbc.engine;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Lets another thread stop a session's statements. A server does not notice that its client has gone until it replies. */
final class Cancellation {
    private static final String QUERY_CANCELED = "57014";

    private volatile boolean requested;
    private @Nullable Stopper running;

    /** Tells the database to stop one statement. */
    interface Stopper {
        void stop() throws SQLException;
    }

    /** The running of one statement. */
    interface Work<T> {
        T run() throws SQLException;
    }

    /** Holds the lock while it asks, so that the request cannot hit the rollback that follows. */
    synchronized void request() {
        requested = true;
        try {
            if (running != null) {
                running.stop();
            }
        } catch (SQLException e) {
            // The statement then runs to its end, and is the last.
        }
    }

    boolean isRequested() {
        return requested;
    }

    void throwIfRequested() throws SQLException {
        if (requested) {
            throw new SQLException("The work was cancelled.", QUERY_CANCELED);
        }
    }

    <T> T during(Stopper stopper, Work<T> work) throws SQLException {
        setRunning(stopper);
        try {
            throwIfRequested();
            return work.run();
        } finally {
            setRunning(null);
        }
    }

    private synchronized void setRunning(@Nullable Stopper stopper) {
        running = stopper;
    }
}
