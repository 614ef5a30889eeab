package dev.keepone.benchmark;

import dev.keepone.conformance.servers.Server;
import dev.keepone.core.sql.Dialect;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Live tables, on a throwaway PostgreSQL with its default settings. */
final class PostgresSuite {
    private static final long ROWS = 5_000_000;
    private static final long BATCH_ROWS = 10_000;
    private static final String ORDER = "updated_at DESC, load_id DESC";
    private static final String COLUMNS = "order_id, customer, email, city, amount, status, updated_at";

    /** The table itself is read into the cache when it is reset. */
    private static final Path NO_FILE = Path.of("/dev/null");

    private static final String COUNT_DUPLICATES =
            "SELECT COUNT(*) FROM (SELECT order_id FROM orders GROUP BY order_id HAVING COUNT(*) > 1) AS repeated";
    private static final String RECIPE = "BEGIN; " + COUNT_DUPLICATES + "; DELETE FROM orders r USING (SELECT load_id,"
            + " ROW_NUMBER() OVER (PARTITION BY order_id ORDER BY " + ORDER + ") AS rn FROM orders) d"
            + " WHERE r.load_id = d.load_id AND d.rn > 1; " + COUNT_DUPLICATES + "; COMMIT";

    private PostgresSuite() {}

    static List<Case> cases() {
        return List.of(
                new Case("postgres-1", workbench -> deleting(workbench, 1)),
                new Case("postgres-16", workbench -> deleting(workbench, 16)),
                new Case("postgres-merge", PostgresSuite::merging));
    }

    private static Case.Lineup deleting(Workbench workbench, int duplicatePercent) throws IOException {
        Orders orders = new Orders(Shape.PLAIN, workbench.scaled(ROWS), duplicatePercent);
        List<Contender> contenders = new ArrayList<>();
        if (workbench.uses(Tool.KEEPONE) && workbench.uses(Tool.PSQL)) {
            Table table = Table.load(workbench, orders, "SELECT 1");
            List<String> keepone = workbench.command(
                    Tool.KEEPONE,
                    List.of(
                            "run",
                            "--db",
                            table.url(),
                            "--table",
                            "orders",
                            "-k",
                            Orders.KEY,
                            "--order-by",
                            ORDER,
                            "--apply"));
            contenders.add(new Contender("keepone", Contender.Role.KEEPONE, keepone, NO_FILE, table));
            contenders.add(
                    new Contender("SQL by hand", Contender.Role.PEER, table.psql(Table.COPY, RECIPE), NO_FILE, table));
        }
        return new Case.Lineup(
                String.format(
                        Locale.ROOT,
                        "Delete in PostgreSQL, %,d rows, %d%% duplicates",
                        orders.rows(),
                        duplicatePercent),
                contenders,
                OptionalLong.of(orders.distinctKeys()));
    }

    private static Case.Lineup merging(Workbench workbench) throws IOException {
        long rows = workbench.scaled(ROWS);
        long half = workbench.scaled(BATCH_ROWS) / 2;
        List<Contender> contenders = new ArrayList<>();
        if (workbench.uses(Tool.KEEPONE) && workbench.uses(Tool.PSQL)) {
            contenders.add(merger(workbench, "keepone", Contender.Role.KEEPONE, rows, half));
            contenders.add(merger(workbench, "a tenth of the rows", Contender.Role.BASELINE, rows / 10, half));
        }
        return new Case.Lineup(
                String.format(Locale.ROOT, "Merge %,d rows into %,d in PostgreSQL", 2 * half, rows),
                contenders,
                OptionalLong.of(rows + half));
    }

    /** Half of the batch replaces rows from all over the table, and half is new. */
    private static Contender merger(Workbench workbench, String name, Contender.Role role, long rows, long half)
            throws IOException {
        Table table =
                Table.load(workbench, new Orders(Shape.PLAIN, rows, 0), "CREATE UNIQUE INDEX ON orders (order_id)");
        Path batch = workbench.scratch().resolve("batch-" + rows + ".csv");
        batch.toFile().deleteOnExit();
        table.query(
                Table.ORIGINAL,
                "\\copy (SELECT order_id + shift AS order_id, customer, email, city, amount, status,"
                        + " updated_at + interval '1 day' AS updated_at FROM (SELECT * FROM orders WHERE load_id % "
                        + rows / half + " = 0 LIMIT " + half
                        + ") AS picked, (VALUES (0), (1000000000)) AS s (shift)) TO "
                        + Dialect.POSTGRES.literal(batch.toString()) + " CSV HEADER");
        List<String> command = workbench.command(
                Tool.KEEPONE,
                List.of(
                        "merge",
                        batch.toString(),
                        "--db",
                        table.url(),
                        "--into",
                        "orders",
                        "-k",
                        Orders.KEY,
                        "--max",
                        Orders.TIME,
                        "--apply"));
        return new Contender(name, role, command, NO_FILE, table);
    }

    /** The orders in a database that is copied afresh for each run. Its server ends with the benchmark. */
    private record Table(Workbench workbench, Server server, long rows) implements Survivors {
        static final String ORIGINAL = "original";
        static final String COPY = "copy";

        static Table load(Workbench workbench, Orders orders, String index) throws IOException {
            Path file = OrdersFile.in(workbench.data(), orders);
            Table table = new Table(workbench, Server.start(Dialect.POSTGRES, List.of()), orders.rows());
            table.query("postgres", "CREATE DATABASE " + ORIGINAL, "CREATE DATABASE " + COPY);
            table.query(COPY, "CREATE TABLE orders ()");
            table.query(
                    ORIGINAL,
                    "CREATE TABLE orders (load_id bigserial, order_id bigint NOT NULL, customer text, email text,"
                            + " city text, amount numeric(12, 2), status text, updated_at timestamp NOT NULL)",
                    "\\copy orders (" + COLUMNS + ") FROM " + Dialect.POSTGRES.literal(file.toString()) + " CSV HEADER",
                    "ALTER TABLE orders ADD PRIMARY KEY (load_id)",
                    index,
                    "VACUUM ANALYZE orders");
            return table;
        }

        String url() {
            return server.url(COPY);
        }

        List<String> psql(String database, String... statements) throws IOException {
            List<String> arguments = new ArrayList<>(
                    List.of("-XqAt", "-vON_ERROR_STOP=1", server.url(database).substring("jdbc:".length())));
            Stream.of(statements).forEach(statement -> arguments.addAll(List.of("-c", statement)));
            return workbench.command(Tool.PSQL, arguments);
        }

        String query(String database, String... statements) throws IOException {
            return Command.run(psql(database, statements));
        }

        @Override
        public void reset() throws IOException {
            if (Long.parseLong(query(COPY, "SELECT COUNT(*) FROM orders")) != rows) {
                query(
                        "postgres",
                        "DROP DATABASE " + COPY + " WITH (FORCE)",
                        "CREATE DATABASE " + COPY + " TEMPLATE " + ORIGINAL + " STRATEGY FILE_COPY");
                query(COPY, "SELECT COUNT(*) FROM orders");
            }
        }

        @Override
        public Digest digest() throws IOException {
            String[] totals = query(COPY, "SELECT COUNT(*), SUM(hash_record(orders)) FROM orders")
                    .split("\\|", -1);
            return new Digest(Long.parseLong(totals[0]), Long.parseLong(totals[1]));
        }
    }
}
