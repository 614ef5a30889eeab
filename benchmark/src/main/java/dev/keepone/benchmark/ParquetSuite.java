package dev.keepone.benchmark;

import static dev.keepone.benchmark.TextQueries.sql;

import dev.keepone.benchmark.Case.Lineup;
import dev.keepone.benchmark.Contender.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;

/** The cases on Parquet files: the latest row per key, from Snappy to Snappy. DuckDB makes the inputs and digests. */
final class ParquetSuite {
    private static final String NEWEST = "row_number() OVER (PARTITION BY order_id ORDER BY updated_at DESC)";

    // As on CSV, two scans beat sort and unique, and max().over().
    private static final String POLARS = """
            rows = pl.scan_parquet(sys.argv[1])
            winners = (rows.select('order_id', 'updated_at').with_row_index().group_by('order_id')
                .agg(pl.col('index').max_by('updated_at')).select('index').collect(engine='streaming').to_series())
            mask = pl.repeat(False, winners.max() + 1, eager=True).scatter(winners, True)
            rows = pl.concat([rows, mask.to_frame('wins').lazy()], how='horizontal').filter('wins').drop('wins')
            rows.sink_parquet(sys.argv[2], compression='snappy', maintain_order=False, engine='streaming')
            """;

    private final Workbench workbench;
    private final TextJob job;
    private final Path output;

    private ParquetSuite(Workbench workbench, Orders orders) throws IOException {
        this.workbench = workbench;
        this.job = new TextJob(TextJob.Rule.LATEST, orders, input(workbench, orders));
        this.output = workbench.scratch().resolve("survivors.parquet");
    }

    static List<Case> cases() {
        return List.of(
                scaled("parquet", new Orders(Shape.PLAIN, 10_000_000, 21)),
                scaled("parquet-rare", new Orders(Shape.PLAIN, 10_000_000, 1)),
                scaled("parquet-clean", new Orders(Shape.PLAIN, 10_000_000, 0)),
                scaled("parquet-wide", new Orders(Shape.WIDE, 1_000_000, 21)),
                scaled("parquet-few-keys", new Orders(Shape.PLAIN, 5_000_000, 99)));
    }

    private static Case scaled(String name, Orders orders) {
        return new Case(
                name,
                workbench -> new ParquetSuite(workbench, orders.withRows(workbench.scaled(orders.rows()))).lineup());
    }

    private static Path input(Workbench workbench, Orders orders) throws IOException {
        Path file = workbench.data().resolve(OrdersFile.name(orders).replace(".csv", ".parquet"));
        if (!Files.exists(file)) {
            Path text = OrdersFile.in(workbench.scratch(), orders);
            Path partial = workbench.scratch().resolve("partial.parquet");
            Command.run(duckdb(workbench, "COPY (FROM read_csv(" + sql(text) + ")) TO " + sql(partial)));
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
            Files.delete(text);
        }
        return file;
    }

    private Lineup lineup() throws IOException {
        List<Contender> contenders = new ArrayList<>();
        if (workbench.uses(Tool.KEEPONE)) {
            List<String> command = workbench.command(Tool.KEEPONE, TextQueries.keepone(job, output));
            contenders.add(contender(Tool.KEEPONE.title, Role.KEEPONE, command));
        }
        if (workbench.uses(Tool.DUCKDB)) {
            String rows = "FROM " + sql(job.input());
            String losers = "SELECT file_row_number " + rows + " WHERE order_id IN (SELECT order_id " + rows
                    + " GROUP BY order_id HAVING count(*) > 1) QUALIFY " + NEWEST + " > 1";
            contenders.add(copying("DuckDB QUALIFY", Role.PEER, rows + " QUALIFY " + NEWEST + " = 1"));
            contenders.add(copying(
                    "DuckDB in two passes", Role.PEER, rows + " WHERE file_row_number NOT IN (" + losers + ")"));
            contenders.add(copying("a plain copy in DuckDB", Role.BASELINE, rows));
        }
        if (workbench.uses(Tool.POLARS)) {
            List<String> command = workbench.command(Tool.POLARS, TextQueries.python(POLARS, job, output));
            contenders.add(contender(Tool.POLARS.title, Role.PEER, command));
        }
        return TextSuite.lineup("Parquet", job, contenders);
    }

    private Contender copying(String name, Role role, String query) throws IOException {
        return contender(name, role, duckdb(workbench, TextQueries.copy(query, output)));
    }

    private Contender contender(String name, Role role, List<String> command) {
        return new Contender(name, role, command, job.input(), new ParquetFile(workbench, output));
    }

    private static List<String> duckdb(Workbench workbench, String script) throws IOException {
        return workbench.command(Tool.DUCKDB, List.of("-csv", "-noheader", "-c", script));
    }

    private record ParquetFile(Workbench workbench, Path path) implements Survivors {
        @Override
        public void reset() throws IOException {
            Files.deleteIfExists(path);
        }

        @Override
        public Digest digest() throws IOException {
            String query = "SELECT count(*), (sum(hash(survivors)) % 9223372036854775807)::BIGINT FROM " + sql(path)
                    + " survivors";
            String[] answer = Command.run(duckdb(workbench, query)).split(",", -1);
            return new Digest(Long.parseLong(answer[0]), Long.parseLong(answer[1]));
        }
    }
}
