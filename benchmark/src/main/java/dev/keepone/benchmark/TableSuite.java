package dev.keepone.benchmark;

import dev.keepone.benchmark.Contender.Role;
import dev.keepone.benchmark.TableEngine.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Each command on each database, beside the least SQL that does the job in the database's own client. */
final class TableSuite {
    private static final int DUPLICATE_PERCENT = 16;
    private static final String ORDER = "updated_at DESC, load_id DESC";
    private static final String COLUMNS = "order_id bigint NOT NULL, customer varchar(40), email varchar(80),"
            + " city varchar(40), amount decimal(12, 2), status varchar(20), updated_at timestamp NOT NULL";

    /** Leaves the tie-break to keepone, which then counts the ties. */
    private static final String TYING_ORDER = "updated_at DESC";

    /** The rows removed and the keys repeated, at the start of a client's output or in a report. */
    private static final Pattern COUNTS = Pattern.compile("(?:\\A|rows_removed\\D+)(\\d+)\\D+(\\d+)");

    private static final Pattern FIRST_NUMBER = Pattern.compile("^\\d+");
    private static final Path NO_FILE = Path.of("/dev/null");

    private enum Job {
        CHECK,
        FIND,
        OUTPUT,
        INTO,
        APPLY,
        /** As INTO, through the Java API. */
        API
    }

    private final Map<TableEngine, Database> loaded = new EnumMap<>(TableEngine.class);

    private TableSuite() {}

    static List<Case> cases() {
        TableSuite suite = new TableSuite();
        List<Case> cases = new ArrayList<>();
        for (TableEngine engine : TableEngine.values()) {
            for (Job job : Job.values()) {
                String name = (engine + "-" + job).toLowerCase(Locale.ROOT);
                cases.add(new Case(name, workbench -> suite.lineup(workbench, name, engine, job, ORDER)));
                if (job != Job.CHECK && job != Job.API) {
                    String tying = name + "-ties";
                    cases.add(new Case(tying, workbench -> suite.lineup(workbench, tying, engine, job, TYING_ORDER)));
                }
            }
        }
        return cases;
    }

    private Case.Lineup lineup(Workbench workbench, String name, TableEngine engine, Job job, String order)
            throws IOException {
        Orders orders = new Orders(Shape.PLAIN, workbench.scaled(engine.rows), DUPLICATE_PERCENT);
        List<Contender> contenders = new ArrayList<>();
        if (workbench.uses(Tool.KEEPONE) && workbench.uses(engine.client)) {
            Database database = load(workbench, engine, orders);
            Result result =
                    new Result(engine, database, job, workbench.scratch().resolve("result.csv"), orders.rows());
            List<String> byHand = new ArrayList<>(List.of("sh", "-c", "\"$@\" > \"$0\"", result.file.toString()));
            byHand.addAll(database.command(byHand(engine, job, order.equals(ORDER) ? order : order + ", load_id")));
            contenders.add(new Contender("keepone", Role.KEEPONE, keepone(workbench, result, order), NO_FILE, result));
            contenders.add(new Contender("SQL by hand", Role.PEER, byHand, NO_FILE, result));
        }
        boolean counts = job == Job.CHECK || job == Job.FIND;
        return new Case.Lineup(
                String.format(Locale.ROOT, "%s, %,d rows", name, orders.rows()),
                contenders,
                OptionalLong.of(counts ? orders.rows() - orders.distinctKeys() : orders.distinctKeys()));
    }

    private Database load(Workbench workbench, TableEngine engine, Orders orders) throws IOException {
        Database database = loaded.get(engine);
        if (database == null) {
            database = engine.create(workbench);
            database.query("CREATE TABLE staged (" + COLUMNS + ")");
            database.query(engine.load(OrdersFile.in(workbench.data(), orders)));
            database.query("CREATE TABLE original AS SELECT ROW_NUMBER() OVER () AS load_id, staged.* FROM staged");
            restore(engine, database);
            loaded.put(engine, database);
        }
        return database;
    }

    private static void restore(TableEngine engine, Database database) throws IOException {
        database.query("DROP TABLE IF EXISTS orders; CREATE TABLE orders (load_id integer NOT NULL PRIMARY KEY, "
                + COLUMNS + "); INSERT INTO orders SELECT * FROM original");
        database.query(engine.analyze());
    }

    private static List<String> keepone(Workbench workbench, Result result, String order) throws IOException {
        if (result.job == Job.API) {
            String java =
                    Path.of(System.getProperty("java.home"), "bin", "java").toString();
            return List.of(
                    java,
                    "-cp",
                    System.getProperty("java.class.path"),
                    TableProgram.class.getName(),
                    result.database.url(),
                    order);
        }
        String file = result.file.toString();
        List<String> arguments = new ArrayList<>(
                switch (result.job) {
                    case CHECK -> List.of("check", "--report", file);
                    case FIND -> List.of("find", "--report", file, "--order-by", order);
                    case OUTPUT -> List.of("run", "-o", file, "--order-by", order);
                    case INTO, API -> List.of("run", "--into", "clean", "--order-by", order);
                    case APPLY -> List.of("run", "--apply", "--order-by", order);
                });
        arguments.addAll(List.of("--db", result.database.url(), "--table", "orders", "-k", Orders.KEY));
        List<String> command = workbench.command(Tool.KEEPONE, arguments);
        return result.job == Job.CHECK ? Command.findingDuplicates(command) : command;
    }

    private static String byHand(TableEngine engine, Job job, String order) {
        String place = "ROW_NUMBER() OVER (PARTITION BY order_id ORDER BY " + order + ") AS place";
        String survivors = "SELECT load_id, order_id, customer, email, city, amount, status, updated_at"
                + " FROM (SELECT orders.*, " + place + " FROM orders) AS ranked WHERE place = 1";
        String largest = "SELECT SUM(n - 1) OVER () AS removed, COUNT(*) OVER () AS repeated, order_id, n FROM ("
                + engine.selectManyGroups()
                + " order_id, COUNT(*) AS n FROM orders GROUP BY order_id HAVING COUNT(*) > 1) AS counted"
                + " ORDER BY n DESC LIMIT 10";
        return switch (job) {
            case CHECK -> largest;
            case FIND ->
                "SELECT removed, repeated, orders.* FROM (" + largest + ") AS largest JOIN orders USING (order_id)"
                        + " ORDER BY n DESC, order_id, " + order;
            case OUTPUT -> engine.export(survivors);
            case INTO, API -> "CREATE TABLE clean AS " + survivors;
            case APPLY ->
                engine.delete(
                        "SELECT load_id FROM (SELECT load_id, " + place + " FROM orders) AS ranked WHERE place > 1");
        };
    }

    /** Counts, or the number of survivors and the sum of their {@code load_id}. */
    private record Result(TableEngine engine, Database database, Job job, Path file, long rows) implements Survivors {
        @Override
        public void reset() throws IOException {
            Files.deleteIfExists(file);
            if (job == Job.INTO || job == Job.API) {
                database.query("DROP TABLE IF EXISTS clean");
            } else if (job == Job.APPLY && totals("orders").rows() != rows) {
                restore(engine, database);
            }
        }

        @Override
        public Digest digest() throws IOException {
            return switch (job) {
                case CHECK, FIND -> counts(Files.readString(file));
                case OUTPUT -> totalsInFile();
                case INTO, API -> totals("clean");
                case APPLY -> totals("orders");
            };
        }

        private Digest totals(String table) throws IOException {
            return counts(database.query("SELECT COUNT(*), SUM(load_id) FROM " + table));
        }

        private Digest totalsInFile() throws IOException {
            try (Stream<String> lines = Files.lines(file)) {
                LongSummaryStatistics ids = lines.flatMap(
                                line -> FIRST_NUMBER.matcher(line).results().limit(1))
                        .mapToLong(id -> Long.parseLong(id.group()))
                        .summaryStatistics();
                return new Digest(ids.getCount(), ids.getSum());
            }
        }

        private static Digest counts(String text) {
            Matcher counts = COUNTS.matcher(text);
            if (!counts.find()) {
                throw new BenchmarkException("There are no counts in: " + text);
            }
            return new Digest(Long.parseLong(counts.group(1)), Long.parseLong(counts.group(2)));
        }
    }
}
