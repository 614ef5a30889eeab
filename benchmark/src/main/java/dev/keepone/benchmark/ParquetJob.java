package dev.keepone.benchmark;

import static dev.keepone.benchmark.ParquetInput.duckdb;
import static dev.keepone.benchmark.TextQueries.sql;

import dev.keepone.benchmark.Case.Lineup;
import dev.keepone.benchmark.Contender.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;

/**
 * One job as keepone's arguments and as the fastest scripts found for its peers, which are free to reorder rows. In
 * each, IN, OUT and OLD stand for the input, the result and the removed rows.
 *
 * @param extension the result's, which is {@code json} for counts
 * @param duckdbInTwo a script that first picks rows by their narrow columns, or the empty string
 */
record ParquetJob(
        String title, String extension, String keepone, String duckdbInOne, String duckdbInTwo, String polars) {
    private static final String RULE = " -k order_id --max updated_at";
    private static final String RUN = "run IN -o OUT" + RULE;
    private static final String NEWEST = " QUALIFY row_number() OVER (PARTITION BY order_id ORDER BY updated_at DESC)";
    private static final String REPEATED = "SELECT order_id FROM $IN GROUP BY order_id HAVING count(*) > 1";
    private static final String PLACE = "file_index::BIGINT * 1000000000 + file_row_number";
    private static final String LOSERS =
            "SELECT " + PLACE + " FROM $IN WHERE order_id IN (" + REPEATED + ")" + NEWEST + " > 1";
    private static final String IN_ONE = "FROM $IN" + NEWEST + " = 1";
    private static final String IN_TWO = "FROM $IN WHERE " + PLACE + " NOT IN (" + LOSERS + ")";

    private static final String SCAN = "rows = pl.scan_parquet(IN)\n";
    private static final String KEPT = "rows.filter('wins').drop('wins')";
    private static final String SINK =
            ".sink_parquet(OUT, compression='snappy', maintain_order=False, engine='streaming')";

    static final ParquetJob LATEST =
            new ParquetJob("Latest", "parquet", RUN, copy(IN_ONE), copy(IN_TWO), SCAN + marking() + KEPT + SINK);

    static final ParquetJob ZSTD = new ParquetJob(
            "Latest",
            "parquet",
            RUN,
            copy(IN_ONE) + " (COMPRESSION zstd)",
            copy(IN_TWO) + " (COMPRESSION zstd)",
            LATEST.polars.replace("snappy", "zstd"));

    static final ParquetJob REMOVED = new ParquetJob(
            "--removed",
            "parquet",
            RUN + " --removed OLD",
            "",
            "CREATE TABLE losers AS " + LOSERS + "; " + copy("FROM $IN WHERE " + PLACE + " NOT IN (FROM losers)")
                    + "; COPY (FROM $IN WHERE " + PLACE + " IN (FROM losers)) TO $OLD",
            SCAN + marking() + """
                    options = dict(compression='snappy', maintain_order=False, lazy=True)
                    lost = rows.filter(~pl.col('wins').fill_null(False)).drop('wins').sink_parquet(OLD, **options)
                    pl.collect_all([rows.filter('wins').drop('wins').sink_parquet(OUT, **options), lost], engine='streaming')
                    """);

    static final ParquetJob SELECT = new ParquetJob(
            "--select of three columns",
            "parquet",
            RUN + " --select order_id,amount,status",
            copy("SELECT order_id, amount, status " + IN_ONE),
            copy("SELECT order_id, amount, status " + IN_TWO),
            SCAN + marking() + KEPT + ".select('order_id', 'amount', 'status')" + SINK);

    static final ParquetJob IGNORE_CASE = new ParquetJob(
            "--ignore-case on an address",
            "parquet",
            "run IN -o OUT -k email --ignore-case --max updated_at",
            copy(IN_ONE.replace("order_id", "lower(email)")),
            copy(IN_TWO.replace("order_id", "lower(email)")),
            SCAN + marking("pl.col('email').str.to_lowercase()", "'updated_at'") + KEPT + SINK);

    static final ParquetJob TEXT_KEY = new ParquetJob(
            "Latest for each address",
            "parquet",
            "run IN -o OUT -k email --max updated_at",
            copy(IN_ONE.replace("order_id", "email")),
            copy(IN_TWO.replace("order_id", "email")),
            SCAN + marking("'email'", "'updated_at'") + KEPT + SINK);

    static final ParquetJob WHOLE_ROW = new ParquetJob(
            "Whole row",
            "parquet",
            "run IN -o OUT",
            copy("SELECT DISTINCT * FROM $IN"),
            "",
            SCAN + "rows.filter(pl.struct(pl.all()).is_first_distinct())" + SINK);

    static final ParquetJob TO_CSV = new ParquetJob(
            "Latest, to CSV",
            "csv",
            RUN,
            copy(IN_ONE),
            copy(IN_TWO),
            SCAN + marking() + KEPT + ".sink_csv(OUT, maintain_order=False, engine='streaming')");

    /** Every column stays text, as keepone has it. */
    static final ParquetJob FROM_CSV = new ParquetJob(
            "Latest, to Parquet",
            "parquet",
            RUN,
            copy(IN_ONE.replace("$IN", "read_csv($IN, all_varchar = true)")),
            "",
            "rows = pl.scan_csv(IN, infer_schema=False)\n"
                    + marking(
                            "pl.col('order_id').cast(pl.Int64)",
                            "pl.col('updated_at').str.to_datetime('%Y-%m-%dT%H:%M:%S')")
                    + KEPT + SINK);

    /** The peers only count, and list no keys. */
    static final ParquetJob CHECK = new ParquetJob(
            "check",
            "json",
            "check IN -k order_id --report OUT",
            copy("SELECT sum(n - 1)::BIGINT AS rows_removed, count(*) AS duplicate_keys FROM (SELECT count(*) AS n"
                    + " FROM $IN GROUP BY order_id HAVING n > 1)"),
            "",
            SCAN + """
                    (rows.group_by('order_id').len().filter(pl.col('len') > 1)
                        .select(rows_removed=(pl.col('len') - 1).sum(), duplicate_keys=pl.len())
                        .collect(engine='streaming').write_ndjson(OUT))
                    """);

    /** The peers count, and print the rows of the ten largest groups. They take rows of one hash for exact copies. */
    static final ParquetJob FIND = new ParquetJob(
            "find",
            "json",
            "find IN --report OUT" + RULE,
            "CREATE TABLE repeated AS SELECT order_id, count(*) AS n, min(hash(o)) < max(hash(o)) AS conflicting"
                    + " FROM $IN o GROUP BY order_id HAVING n > 1; "
                    + copy("SELECT sum(n - 1)::BIGINT AS rows_removed, count(*) AS duplicate_keys,"
                            + " count_if(conflicting)::BIGINT AS conflicting_keys FROM repeated")
                    + "; FROM $IN WHERE order_id IN (SELECT order_id FROM repeated ORDER BY n DESC LIMIT 10)"
                    + " ORDER BY order_id, updated_at DESC",
            "",
            SCAN + """
                    repeated = (rows.select('order_id', row=pl.struct(pl.all()).hash()).group_by('order_id')
                        .agg(pl.len(), low=pl.min('row'), high=pl.max('row')).filter(pl.col('len') > 1).collect(engine='streaming'))
                    repeated.select(rows_removed=(pl.col('len') - 1).sum(), duplicate_keys=pl.len(),
                        conflicting_keys=(pl.col('low') < pl.col('high')).sum()).write_ndjson(OUT)
                    largest = repeated.top_k(10, by='len')['order_id'].to_list()
                    print(rows.filter(pl.col('order_id').is_in(largest)).sort('order_id', 'updated_at').collect(engine='streaming'))
                    """);

    /** With no order to show that rows differ, keepone has to compare those of every repeated key. */
    static final ParquetJob FIND_UNORDERED = new ParquetJob(
            "find without an order", "json", "find IN --report OUT -k order_id", FIND.duckdbInOne, "", FIND.polars);

    private static String copy(String query) {
        return "COPY (" + query + ") TO $OUT";
    }

    private static String marking() {
        return marking("'order_id'", "'updated_at'");
    }

    /** Adds the column {@code wins}. As on CSV, two scans beat sort and unique, and max().over(). */
    private static String marking(String key, String time) {
        return "winners = (rows.select(key=" + key + ", time=" + time + ")" + """
                .with_row_index().group_by('key')
                    .agg(pl.col('index').max_by('time')).select('index').collect(engine='streaming').to_series())
                mask = pl.repeat(False, winners.max() + 1, eager=True).scatter(winners, True)
                rows = pl.concat([rows, mask.to_frame('wins').lazy()], how='horizontal')
                """;
    }

    Lineup lineup(Workbench workbench, Orders orders, ParquetInput form) throws IOException {
        Path input = form.of(workbench, orders);
        Results results = new Results(
                workbench,
                workbench.scratch().resolve("result." + extension),
                workbench.scratch().resolve("removed." + extension));
        boolean folder = Files.isDirectory(input);
        Path cached = folder ? Path.of("/dev/null") : input;
        List<Contender> contenders = new ArrayList<>();
        if (workbench.uses(Tool.KEEPONE)) {
            List<String> command = keepone(workbench, input, results);
            contenders.add(new Contender(Tool.KEEPONE.title, Role.KEEPONE, command, cached, results));
        }
        if (workbench.uses(Tool.DUCKDB)) {
            for (String script : List.of(duckdbInOne, duckdbInTwo)) {
                String filled = script.replace("$IN", sql(folder ? input.resolve("*.parquet") : input))
                        .replace(PLACE, folder ? PLACE : "file_row_number")
                        .replace("$OUT", sql(results.main))
                        .replace("$OLD", sql(results.removed));
                if (!script.isEmpty()) {
                    String name = script.equals(duckdbInOne) ? "DuckDB" : "DuckDB in two passes";
                    List<String> command = duckdb(workbench, "SET preserve_insertion_order = false; " + filled);
                    contenders.add(new Contender(name, Role.PEER, command, cached, results));
                }
            }
        }
        if (workbench.uses(Tool.POLARS)) {
            String script = "import sys, polars as pl\nIN, OUT, OLD = sys.argv[1:]\n" + polars;
            List<String> command = workbench.command(
                    Tool.POLARS,
                    List.of("-c", script, input.toString(), results.main.toString(), results.removed.toString()));
            contenders.add(new Contender(Tool.POLARS.title, Role.PEER, command, cached, results));
        }
        String work = String.format(
                Locale.ROOT,
                "%s: %,d rows of %d columns, %d%% repeat a key, %s",
                title,
                orders.rows() * form.copies(),
                form.columns(orders),
                orders.duplicatePercent(),
                form.title);
        boolean byOrder = keepone.startsWith(RUN) && form != ParquetInput.GIANT_GROUP;
        return new Lineup(
                work,
                contenders,
                byOrder ? OptionalLong.of(orders.distinctKeys() * form.copies()) : OptionalLong.empty());
    }

    private List<String> keepone(Workbench workbench, Path input, Results results) throws IOException {
        List<String> arguments = new ArrayList<>();
        for (String word : keepone.split(" ", -1)) {
            arguments.add(
                    switch (word) {
                        case "IN" -> input.toString();
                        case "OUT" -> results.main.toString();
                        case "OLD" -> results.removed.toString();
                        default -> word;
                    });
        }
        List<String> command = workbench.command(Tool.KEEPONE, arguments);
        return keepone.startsWith("check") ? Command.findingDuplicates(command) : command;
    }

    /** Rows, with any removed rows beside them, or counts. */
    private record Results(Workbench workbench, Path main, Path removed) implements Survivors {
        @Override
        public void reset() throws IOException {
            Files.deleteIfExists(main);
            Files.deleteIfExists(removed);
        }

        @Override
        public Digest digest() throws IOException {
            Digest digest = digest(main);
            return Files.exists(removed)
                    ? new Digest(digest.rows(), digest.sum() ^ digest(removed).sum())
                    : digest;
        }

        private Digest digest(Path file) throws IOException {
            String columns =
                    file.toString().endsWith(".json") ? "COLUMNS('^(duplicate|conflicting)_keys|rows_removed')" : "*";
            String query = "SELECT count(*), (sum(hash(result)) % 9223372036854775807)::BIGINT FROM (SELECT " + columns
                    + " FROM " + sql(file) + ") result";
            String[] answer = Command.run(duckdb(workbench, query)).split(",", -1);
            return new Digest(Long.parseLong(answer[0]), Long.parseLong(answer[1]));
        }
    }
}
