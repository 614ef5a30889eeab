package dev.keepone.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Key;
import dev.keepone.core.Rule;
import dev.keepone.core.RuleSyntax;
import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.Dialect;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A fresh database for each test, and the orders that most tests use. */
abstract class Fixture {
    static final Settings IMPATIENT = new Settings(Duration.ofMillis(300), false);
    static final Job LATEST = Job.of("orders", rule("k", "at desc").build());
    static final List<String> ALL = List.of("1|1|10|a", "2|2|10|b", "3|3|10|c", "4|1|20|d", "5|3|20|e");
    static final List<String> CLEAN = List.of("2|2|10|b", "4|1|20|d", "5|3|20|e");

    Sandbox box;
    Database database;
    private Connection connection;

    abstract Dialect dialect();

    @BeforeEach
    void open(@TempDir Path directory) {
        box = new Sandbox(dialect(), directory);
        reconnect();
    }

    final void reconnect() {
        connection = box.connect();
        database = Database.on(connection, IMPATIENT);
    }

    final void disconnect() throws SQLException {
        connection.close();
    }

    @AfterEach
    void close() throws SQLException {
        disconnect();
        box.close();
    }

    static Rule.Builder rule(String key, String order) {
        return Rule.builder()
                .key(Key.of(RuleSyntax.names(key)))
                .order(order.isEmpty() ? List.of() : RuleSyntax.order(order));
    }

    final String at() {
        return dialect().name("at");
    }

    final void createOrders() {
        createOrders("id INT NOT NULL PRIMARY KEY", "");
    }

    final void createOrders(String id, String options) {
        box.execute(
                "DROP TABLE IF EXISTS orders",
                "CREATE TABLE orders (" + id + ", k INT, " + at() + " INT, note VARCHAR(20))" + options,
                "INSERT INTO orders VALUES (1, 1, 10, 'a'), (2, 2, 10, 'b'), (3, 3, 10, 'c'), (4, 1, 20, 'd'),"
                        + " (5, 3, 20, 'e')");
    }

    final List<String> orders() {
        return box.rows("SELECT * FROM orders");
    }

    final String apply(Job job) {
        return database.apply(job).run().orElseThrow().id();
    }

    /** The plan and the run both refuse, and leave nothing behind. */
    final void assertRefused(Job job, String... message) {
        List<String> before = box.rows("SELECT * FROM " + job.table());
        assertFails(() -> database.plan(job, 1, 1), message);
        assertFails(() -> database.apply(job), message);
        assertThat(box.rows("SELECT * FROM " + job.table())).isEqualTo(before);
        assertThat(box.sideTables()).isEmpty();
    }

    static void assertFails(Runnable work, String... message) {
        assertThatThrownBy(work::run).isInstanceOf(KeeponeException.class).hasMessageContainingAll(message);
    }

    /** A batch from a header and rows with bars between their cells. An empty cell is null. */
    static Batch batch(String header, String... lines) {
        return new Batch.Rows() {
            @Override
            public String name() {
                return "batch.csv";
            }

            @Override
            public List<String> columns() {
                return List.of(header.split("\\|", -1));
            }

            @Override
            public void forEach(Consumer<String[]> rows) {
                for (String line : lines) {
                    rows.accept(Stream.of(line.split("\\|", -1))
                            .map(cell -> cell.isEmpty() ? null : cell)
                            .toArray(String[]::new));
                }
            }
        };
    }

    final List<String> exported(Job job) {
        List<String> rows = new ArrayList<>();
        database.export(job, sink(cells -> rows.add(String.join("|", cells))));
        Collections.sort(rows);
        return rows;
    }

    static RowSink sink(Consumer<List<String>> rows) {
        return new RowSink() {
            @Override
            public void start(List<Column> columns) {}

            @Override
            public void row(String[] cells) {
                rows.accept(Arrays.asList(cells.clone()));
            }
        };
    }
}
