package dev.keepone.jdbc.engine;

import dev.keepone.jdbc.Cells;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Consumer;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** Reads a query with COPY. Unlike a cursor, that may use parallel workers, and does not wait for each batch to be taken. */
final class PostgresCopy {
    private PostgresCopy() {}

    static boolean worksOn(Connection connection) throws SQLException {
        try {
            return connection.isWrapperFor(PGConnection.class);
        } catch (NoClassDefFoundError e) {
            // The caller has another driver, or this one where keepone cannot see it.
            return false;
        }
    }

    /** Returns the number of rows. */
    static long stream(Session session, String query, Cells cells, Consumer<Cells> rows) {
        return session.call(connection -> {
            PGConnection driver = connection.unwrap(PGConnection.class);
            return session.cancellation().during(driver::cancelQuery, () -> copy(driver, query, cells, rows));
        });
    }

    private static long copy(PGConnection driver, String query, Cells cells, Consumer<Cells> rows) throws SQLException {
        CopyOut copy = driver.getCopyAPI().copyOut("COPY (" + query + ") TO STDOUT");
        try {
            long rowCount = 0;
            for (byte[] line = copy.readFromCopy(); line != null; line = copy.readFromCopy()) {
                PackedRows.unpackLine(line, cells);
                rows.accept(cells);
                rowCount++;
            }
            return rowCount;
        } catch (RuntimeException | Error e) {
            abandon(driver, copy);
            throw e;
        }
    }

    /** The connection takes no other statement until the copy has been read to its end. */
    private static void abandon(PGConnection driver, CopyOut copy) {
        try {
            driver.cancelQuery();
            while (copy.isActive()) {
                copy.readFromCopy();
            }
        } catch (SQLException e) {
            // This is how a cancelled copy ends.
        }
    }
}
