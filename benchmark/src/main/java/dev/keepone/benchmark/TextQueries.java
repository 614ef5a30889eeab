package dev.keepone.benchmark;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Each tool's arguments for a job: for a peer, the fastest correct form found, with the forms it beat beside it. Peers
 * are free to reorder rows and to type their columns.
 */
final class TextQueries {
    // Times in one ISO form sort as text, which spares DuckDB parsing and printing them.
    static final String TEXT_TIMES = "types = {updated_at: VARCHAR}";

    static final String POLARS_TIME = "pl.col('updated_at').str.to_datetime('%Y-%m-%dT%H:%M:%S')";

    /** Gives the rows a column that says which are the winners. */
    static final String POLARS_MARKED = """
            mask = pl.repeat(False, winners.max() + 1, eager=True).scatter(winners, True)
            rows = pl.concat([rows, mask.to_frame('wins').lazy()], how='horizontal')
            """;

    private TextQueries() {}

    static List<String> keepone(TextJob job, Path output) {
        List<String> arguments = new ArrayList<>(List.of("run", job.input().toString(), "-o", output.toString()));
        arguments.addAll(
                switch (job.rule()) {
                    case LATEST -> List.of("-k", "order_id", "--max", "updated_at");
                    case FIRST -> List.of("-k", "order_id");
                    case WHOLE_ROW -> List.<String>of();
                });
        return arguments;
    }

    static List<String> duckdb(TextJob job, Path output) {
        String script = switch (job.rule()) {
            case LATEST -> duckdbLatest(job, output);
            // Beats QUALIFY and arg_min over WITH ORDINALITY.
            case FIRST ->
                "CREATE TABLE orders AS FROM read_csv(" + sql(job.input()) + ", " + TEXT_TIMES + "); "
                        + copy("FROM orders WHERE rowid IN (SELECT min(rowid) FROM orders GROUP BY order_id)", output);
            case WHOLE_ROW ->
                copy("SELECT DISTINCT * FROM read_csv(" + sql(job.input()) + ", all_varchar = true)", output);
        };
        return List.of("-c", script);
    }

    // QUALIFY and arg_max are close, and which leads depends on the file. Both beat DISTINCT ON and a join to max().
    private static String duckdbLatest(TextJob job, Path output) {
        String input = sql(job.input());
        String qualify = " QUALIFY row_number() OVER (PARTITION BY order_id ORDER BY updated_at DESC) = 1";
        return switch (job.orders().shape()) {
            case JSON_LINES -> copy("FROM " + duckDbJson(job.input()) + qualify, output);
            case LONG_KEYS, UNLIKE_KEYS -> copy("FROM read_csv(" + input + ", " + TEXT_TIMES + ")" + qualify, output);
            default ->
                copy(
                                "SELECT unnest(arg_max(orders, updated_at)) FROM read_csv(" + input
                                        + ") orders GROUP BY order_id",
                                output)
                        + " (TIMESTAMPFORMAT '%Y-%m-%dT%H:%M:%S')";
        };
    }

    static String duckDbJson(Path input) {
        return "read_ndjson(" + sql(input) + ", columns = {order_id: BIGINT, customer: VARCHAR, email: VARCHAR,"
                + " city: VARCHAR, amount: DOUBLE, status: VARCHAR, updated_at: VARCHAR})";
    }

    static String copy(String query, Path output) {
        return "SET preserve_insertion_order = false; COPY (" + query + ") TO " + sql(output);
    }

    static List<String> polars(TextJob job, Path output) {
        if (job.isJson() && job.rule() == TextJob.Rule.LATEST) {
            // Parsing JSON twice costs more than holding the rows.
            return python(
                    polarsHeld("pl.scan_ndjson(sys.argv[1]).collect()") + ".write_ndjson(sys.argv[2])", job, output);
        }
        String survivors = switch (job.rule()) {
            // Two scans, the first of two columns only, beat sort and unique, max().over(), arg_max, max_by
            // on whole rows and a semi join.
            case LATEST ->
                polarsWinners("pl.col('order_id')", POLARS_TIME) + POLARS_MARKED
                        + "rows = rows.filter('wins').drop('wins')\n";
            // These two beat unique() and the in-memory engine.
            case FIRST -> "rows = rows.filter(pl.col('order_id').is_first_distinct())\n";
            case WHOLE_ROW -> "rows = rows.filter(pl.struct(pl.all()).is_first_distinct())\n";
        };
        return python(
                "rows = pl.scan_csv(sys.argv[1])\n" + survivors
                        + "rows.sink_csv(sys.argv[2], maintain_order=False, engine='streaming')",
                job,
                output);
    }

    static String polarsWinners(String key, String order) {
        return """
                winners = (rows.select(%s, %s).with_row_index().group_by('order_id')
                    .agg(pl.col('index').max_by('updated_at')).select('index').collect(engine='streaming').to_series())
                """.formatted(key, order);
    }

    /** Ends with the winners of rows that are held in memory. */
    static String polarsHeld(String rows) {
        return "held = " + rows + "\nrows = held.lazy()\n" + polarsWinners("pl.col('order_id')", POLARS_TIME)
                + "held.filter(pl.repeat(False, held.height, eager=True).scatter(winners, True))";
    }

    /** Latest per key as most people would write it. */
    static List<String> polarsOneLiner(TextJob job, Path output) {
        return python(
                "pl.read_csv(sys.argv[1]).sort('updated_at').unique('order_id', keep='last').write_csv(sys.argv[2])",
                job,
                output);
    }

    static List<String> python(String script, TextJob job, Path output) {
        return List.of("-c", "import sys, polars as pl\n" + script, job.input().toString(), output.toString());
    }

    // sqlp beats dedup, extdedup, and sort piped into dedup.
    static List<String> qsv(TextJob job, Path output) {
        String source = job.isJson() ? "read_json(" + sql(job.input()) + ")" : "_t_1";
        String query = switch (job.rule()) {
            case LATEST -> "SELECT DISTINCT ON (order_id) * FROM " + source + " ORDER BY updated_at DESC";
            case FIRST -> "SELECT DISTINCT ON (order_id) * FROM " + source;
            case WHOLE_ROW -> "SELECT DISTINCT * FROM " + source;
        };
        String input = job.isJson() ? "SKIP_INPUT" : job.input().toString();
        return List.of("sqlp", input, query, "--format", job.isJson() ? "jsonl" : "csv", "-o", output.toString());
    }

    static String sql(Path path) {
        return "'" + path.toString().replace("'", "''") + "'";
    }

    /** Writes to standard output. */
    static List<String> miller(TextJob job) {
        List<String> arguments = new ArrayList<>(List.of(job.isJson() ? "--jsonl" : "--csv"));
        arguments.addAll(
                switch (job.rule()) {
                    case LATEST -> List.of("sort", "-r", "updated_at", "then", "head", "-n", "1", "-g", "order_id");
                    case FIRST -> List.of("head", "-n", "1", "-g", "order_id");
                    case WHOLE_ROW -> List.of("uniq", "-a");
                });
        arguments.add(job.input().toString());
        return arguments;
    }
}
