package dev.keepone.benchmark;

import static dev.keepone.benchmark.TextQueries.copy;
import static dev.keepone.benchmark.TextQueries.sql;

import dev.keepone.benchmark.Case.Lineup;
import dev.keepone.benchmark.Contender.Role;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** The other commands, options and forms of text. Each is a change to the latest row per key, made for every tool. */
final class CornerSuite {
    private static final Orders PLAIN = orders(Shape.PLAIN);
    private static final Orders JSON = new Orders(Shape.JSON_LINES, 5_000_000, 21);
    private static final String TEXT_TIMES = ", " + TextQueries.TEXT_TIMES;
    private static final String DAY_FIRST = "'%d/%m/%Y %H:%M:%S'";
    private static final String SINK = ".sink_csv(%s, maintain_order=False, engine='streaming')\n";

    private final Workbench workbench;
    private final Orders orders;
    private final Path plain;
    private final Path output;
    private final Path second;

    // What a case may change.
    private Path input;
    private Survivors result;
    private boolean writesSurvivors = true;
    private List<String> options;
    private Optional<String> shell = Optional.empty();
    private List<String> files;
    private String duckdb;
    private String polars;

    private interface Change {
        void apply(CornerSuite suite) throws IOException;
    }

    private CornerSuite(Workbench workbench, Orders orders) throws IOException {
        this.workbench = workbench;
        this.orders = orders;
        plain = OrdersFile.in(workbench.data(), orders);
        output = workbench.scratch().resolve("survivors.csv");
        second = workbench.scratch().resolve("second");
        input = plain;
        files = List.of(plain.toString());
        result = new Survivors.TextFile(output);
        options = latest("run", "-o", output.toString());
        duckdb = best(duckDbScan(), "order_id", "updated_at", output);
        polars = twoScans("pl.col('order_id')", TextQueries.POLARS_TIME) + kept("", output);
    }

    static List<Case> cases() {
        return List.of(
                corner("find", PLAIN, CornerSuite::find),
                corner("check", PLAIN, CornerSuite::check),
                corner("removed", PLAIN, CornerSuite::removed),
                corner("select", PLAIN, CornerSuite::select),
                corner("ignore-case", orders(Shape.MAIL_KEYS), CornerSuite::ignoreCase),
                corner("day-first", orders(Shape.DAY_FIRST), suite -> suite.dayFirst(List.of())),
                corner(
                        "date-pattern",
                        orders(Shape.DAY_FIRST),
                        suite -> suite.dayFirst(List.of("--type", "updated_at=timestamp:dd/MM/yyyy HH:mm:ss"))),
                corner("zoned-times", orders(Shape.ZONED), CornerSuite::zoned),
                corner("number-order", orders(Shape.EPOCH), CornerSuite::numbers),
                corner("pipe", PLAIN, CornerSuite::pipe),
                corner("gzip-in", PLAIN, CornerSuite::gzipIn),
                corner("gzip-out", PLAIN, CornerSuite::gzipOut),
                corner("to-json", PLAIN, CornerSuite::toJson),
                corner("thousand-files", PLAIN, CornerSuite::thousandFiles),
                corner("thousand-columns", new Orders(Shape.VERY_WIDE, 100_000, 21), suite -> {}),
                corner("one-group", new Orders(Shape.PLAIN, PLAIN.rows(), 100), suite -> {}),
                corner("html", PLAIN, CornerSuite::html),
                corner("all-rows", PLAIN, CornerSuite::allRows),
                corner("json-find", JSON, CornerSuite::find),
                corner("json-check", JSON, CornerSuite::check),
                corner("json-to-csv", JSON, CornerSuite::jsonToCsv),
                corner("java-api", PLAIN, suite -> suite.options = List.of()),
                ObjectsProgram.timing());
    }

    private static Orders orders(Shape shape) {
        return new Orders(shape, 10_000_000, 21);
    }

    private static Case corner(String name, Orders full, Change change) {
        return new Case(name, workbench -> {
            CornerSuite suite = new CornerSuite(workbench, full.withRows(workbench.scaled(full.rows())));
            change.apply(suite);
            return suite.lineup(name);
        });
    }

    /** The peers only count, and compare rows by their hashes; keepone compares bytes and also lists the largest groups. */
    private void find() {
        counting("find", "conflicting_keys");
        duckdb = copy(
                        "SELECT count(*) AS duplicate_keys, count_if(differ)::BIGINT AS conflicting_keys FROM ("
                                + "SELECT min(digest) <> max(digest) AS differ FROM (SELECT order_id, hash(*COLUMNS(*)) AS"
                                + " digest FROM " + duckDbScan() + ") GROUP BY order_id HAVING count(*) > 1)",
                        second)
                + " (FORMAT JSON)";
        polars = """
                (%s.select('order_id', digest=pl.struct(pl.all()).hash()).group_by('order_id')
                    .agg(pl.len(), low=pl.col('digest').min(), high=pl.col('digest').max()).filter(pl.col('len') > 1)
                    .select(duplicate_keys=pl.len(), conflicting_keys=(pl.col('low') != pl.col('high')).sum())
                    .collect(engine='streaming').write_ndjson(%s))""".formatted(polarsScan(), sql(second));
    }

    private void check() {
        counting("check", "duplicate_keys");
        shell = Optional.of("\"$@\" || [ $? = 1 ]");
        duckdb = copy(
                        "SELECT count(*) AS duplicate_keys FROM (SELECT 1 FROM " + duckDbScan()
                                + " GROUP BY order_id HAVING count(*) > 1)",
                        second)
                + " (FORMAT JSON)";
        polars = """
                (%s.group_by('order_id').len().select(duplicate_keys=(pl.col('len') > 1).sum())
                    .collect(engine='streaming').write_ndjson(%s))""".formatted(polarsScan(), sql(second));
    }

    private String duckDbScan() {
        return orders.shape() == Shape.JSON_LINES
                ? TextQueries.duckDbJson(plain)
                : "read_csv(" + sql(plain) + TEXT_TIMES + ")";
    }

    private String polarsScan() {
        return orders.shape() == Shape.JSON_LINES ? "pl.scan_ndjson(sys.argv[1])" : "pl.scan_csv(sys.argv[1])";
    }

    /** The peers also count, for each column, the groups that disagree in it. They draw nothing. */
    private void html() {
        counting("find", "conflicting_keys");
        options = Stream.concat(options.stream(), Stream.of("--html", output + ".html"))
                .toList();
        duckdb = copy(
                        "SELECT count(*) AS duplicate_keys, count_if(list_bool_or([*COLUMNS(* EXCLUDE order_id)]))::BIGINT"
                                + " AS conflicting_keys, count_if(COLUMNS(* EXCLUDE order_id))::BIGINT FROM (SELECT order_id,"
                                + " min(hash(COLUMNS(* EXCLUDE order_id))) <> max(hash(COLUMNS(* EXCLUDE order_id))) FROM "
                                + duckDbScan() + " GROUP BY order_id HAVING count(*) > 1)",
                        second)
                + " (FORMAT JSON)";
        polars = """
                others = pl.exclude('order_id', 'len')
                (%s.select('order_id', others.hash()).group_by('order_id').agg(pl.len(), others.min() != others.max())
                    .filter(pl.col('len') > 1)
                    .select(others.sum(), duplicate_keys=pl.len(), conflicting_keys=pl.any_horizontal(others).sum())
                    .collect(engine='streaming').write_ndjson(%s))""".formatted(polarsScan(), sql(second));
    }

    /** Rows that tie are exact copies, so any tie-break gives the same ranks. */
    private void allRows() {
        options = latest("run", "-o", output.toString(), "--rank-column", "rank", "--all-rows");
        writesSurvivors = false;
        duckdb = copy(
                "SELECT *, row_number() OVER (PARTITION BY order_id ORDER BY updated_at DESC) AS rank FROM "
                        + duckDbScan(),
                output);
        polars = """
                rows = pl.scan_csv(sys.argv[1])
                ranks = (rows.select('order_id', %s).with_row_index().sort('updated_at', descending=True)
                    .select('index', rank=pl.int_range(1, pl.len() + 1).over('order_id')).collect())
                ranks = ranks['rank'].clone().scatter(ranks['index'], ranks['rank'])
                pl.concat([rows, ranks.to_frame().lazy()], how='horizontal')""".formatted(TextQueries.POLARS_TIME) + SINK.formatted(sql(output));
    }

    private void jsonToCsv() {
        duckdb = best(duckDbScan(), "order_id", "updated_at", output);
        polars = TextQueries.polarsHeld(polarsScan() + ".collect()") + ".write_csv(" + sql(output) + ")";
    }

    private void counting(String command, String field) {
        options = latest(command, "--report", second.toString());
        result = new Survivors.Counts(second, field);
    }

    private void removed() {
        options = latest("run", "-o", output.toString(), "--removed", second.toString());
        result = new Survivors.Both(new Survivors.TextFile(output), new Survivors.TextFile(second));
        duckdb = "CREATE TABLE orders AS FROM read_csv(" + sql(plain) + TEXT_TIMES + "); CREATE TABLE winners AS"
                + " SELECT arg_max(rowid, updated_at) FROM orders GROUP BY order_id; "
                + copy("FROM orders WHERE rowid IN (FROM winners)", output) + "; "
                + copy("FROM orders WHERE rowid NOT IN (FROM winners)", second);
        polars = twoScans("pl.col('order_id')", TextQueries.POLARS_TIME) + """
                pl.collect_all([rows.filter(pl.col('wins').fill_null(False) == wins).drop('wins')
                    .sink_csv(path, maintain_order=False, lazy=True) for wins, path in ((True, %s), (False, %s))],
                    engine='streaming')""".formatted(sql(output), sql(second));
    }

    private void select() {
        options = latest("run", "-o", output.toString(), "--select", "order_id,amount,status");
        duckdb = copy(
                "SELECT order_id, unnest(arg_max({amount: amount, status: status}, updated_at)) FROM read_csv("
                        + sql(plain) + ") GROUP BY order_id",
                output);
        polars = twoScans("pl.col('order_id')", TextQueries.POLARS_TIME)
                + kept(".select('order_id', 'amount', 'status')", output);
    }

    private void ignoreCase() {
        options = latest("run", "-o", output.toString(), "--ignore-case");
        duckdb = best(duckDbScan(), "lower(order_id)", "updated_at", output);
        polars = twoScans("pl.col('order_id').str.to_lowercase()", TextQueries.POLARS_TIME) + kept("", output);
    }

    private void dayFirst(List<String> more) {
        options = Stream.concat(options.stream(), more.stream()).toList();
        ordered("strptime(updated_at, " + DAY_FIRST + ")", "pl.col('updated_at').str.to_datetime(" + DAY_FIRST + ")");
    }

    private void zoned() {
        ordered("updated_at::TIMESTAMP", "pl.col('updated_at').str.to_datetime('%Y-%m-%dT%H:%M:%S%.3fZ')");
    }

    private void numbers() {
        ordered("updated_at::BIGINT", "pl.col('updated_at')");
    }

    private void ordered(String inDuckDb, String inPolars) {
        duckdb = best(duckDbScan(), "order_id", inDuckDb, output);
        polars = twoScans("pl.col('order_id')", inPolars) + kept("", output);
    }

    private void pipe() {
        files = List.of();
        options = latest("run");
        shell = Optional.of("cat \"$0\" | \"$@\" | cat > " + sql(output));
        duckdb = best("read_csv('/dev/stdin'" + TEXT_TIMES + ")", "order_id", "updated_at", Path.of("/dev/stdout"));
        polars = held("sys.stdin.buffer.read()", "sys.stdout.buffer");
    }

    private void gzipIn() throws IOException {
        input = OrdersFile.gzipped(plain);
        files = List.of(input.toString());
        duckdb = best("read_csv(" + sql(input) + TEXT_TIMES + ")", "order_id", "updated_at", output);
        polars = held("sys.argv[1]", sql(output));
    }

    private void gzipOut() {
        Path packed = writeAs("survivors.csv.gz");
        polars = twoScans("pl.col('order_id')", TextQueries.POLARS_TIME) + "rows.filter('wins').drop('wins')"
                + SINK.formatted(sql(packed) + ", compression='gzip'");
    }

    private void toJson() {
        Path json = writeAs("survivors.jsonl");
        polars = twoScans("pl.col('order_id')", TextQueries.POLARS_TIME)
                + kept("", json).replace("sink_csv", "sink_ndjson");
    }

    private Path writeAs(String name) {
        Path path = workbench.scratch().resolve(name);
        options = latest("run", "-o", path.toString());
        result = new Survivors.TextFile(path);
        duckdb = best(duckDbScan(), "order_id", "updated_at", path);
        return path;
    }

    private void thousandFiles() throws IOException {
        List<Path> parts = OrdersFile.split(plain, orders, 1000);
        files = parts.stream().map(Path::toString).toList();
        input = parts.getFirst().resolveSibling("");
        duckdb = best("read_csv(" + sql(input.resolve("*")) + TEXT_TIMES + ")", "order_id", "updated_at", output);
        polars = polars.replace("sys.argv[1]", "sys.argv[1] + '/*'");
    }

    private static List<String> latest(String command, String... more) {
        return Stream.concat(Stream.of(command, "-k", "order_id", "--max", "updated_at"), Stream.of(more))
                .toList();
    }

    private static String best(String source, String key, String order, Path target) {
        return copy("SELECT unnest(arg_max(orders, " + order + ")) FROM " + source + " orders GROUP BY " + key, target);
    }

    private static String twoScans(String key, String order) {
        return "rows = pl.scan_csv(sys.argv[1])\n" + TextQueries.polarsWinners(key, order) + TextQueries.POLARS_MARKED;
    }

    private static String kept(String columns, Path target) {
        return "rows.filter('wins').drop('wins')" + columns + SINK.formatted(sql(target));
    }

    /** For an input that can be read only once, or only slowly. */
    private static String held(String source, String target) {
        return TextQueries.polarsHeld("pl.read_csv(" + source + ")") + ".write_csv(" + target + ")";
    }

    private Lineup lineup(String name) throws IOException {
        List<Contender> contenders = new ArrayList<>();
        if (workbench.uses(Tool.KEEPONE)) {
            contenders.add(contender(Tool.KEEPONE, Role.KEEPONE, keepone()));
        }
        if (workbench.uses(Tool.DUCKDB)) {
            contenders.add(contender(Tool.DUCKDB, Role.PEER, workbench.command(Tool.DUCKDB, List.of("-c", duckdb))));
        }
        if (workbench.uses(Tool.POLARS)) {
            List<String> script = List.of("-c", "import sys, polars as pl\n" + polars, input.toString());
            contenders.add(contender(Tool.POLARS, Role.PEER, workbench.command(Tool.POLARS, script)));
        }
        Lineup lineup = TextSuite.lineup(name, new TextJob(TextJob.Rule.LATEST, orders, plain), contenders);
        return writesSurvivors && result instanceof Survivors.TextFile
                ? lineup
                : new Lineup(lineup.work(), contenders, OptionalLong.empty());
    }

    private List<String> keepone() throws IOException {
        if (options.isEmpty()) {
            return ApiProgram.command(input, output);
        }
        return workbench.command(
                Tool.KEEPONE, Stream.concat(options.stream(), files.stream()).toList());
    }

    private Contender contender(Tool tool, Role role, List<String> command) {
        List<String> whole = new ArrayList<>();
        shell.ifPresent(script -> whole.addAll(List.of("sh", "-c", script, input.toString())));
        whole.addAll(command);
        return new Contender(tool.title, role, whole, input, result);
    }
}
