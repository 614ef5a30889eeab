package dev.keepone.benchmark;

import dev.keepone.api.Dedup;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** A user's program that has the library build a table's clean copy, on a JVM with none of the launcher's flags. */
public final class TableProgram {
    private TableProgram() {}

    /** Takes the URL and the order. */
    public static void main(String[] arguments) throws SQLException {
        try (Connection connection = DriverManager.getConnection(arguments[0])) {
            Dedup.byKey(Orders.KEY)
                    .orderBy(arguments[1])
                    .onTable(connection, "orders")
                    .copyTo("clean");
        }
    }
}
