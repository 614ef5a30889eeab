package dev.keepone.benchmark;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Each tool's arguments for a job: for a peer, the fastest correct form found, with the forms it beat beside it. Peers
 * are free to reorder rows and to type their columns.
 */
final class TextQueries {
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
        // Times in one ISO form sort as text, which spares DuckDB parsing and printing them.
        String source = job.isJson()
                ? "read_ndjson(" + sql(job.input()) + ", columns = {order_id: BIGINT, customer: VARCHAR,"
                        + " email: VARCHAR, city: VARCHAR, amount: DOUBLE, status: VARCHAR, updated_at: VARCHAR})"
                : "read_csv(" + sql(job.input()) + ", types = {updated_at: VARCHAR})";
        String unordered = "SET preserve_insertion_order = false; ";
        String target = ") TO " + sql(output);
        String script = switch (job.rule()) {
            // Beats DISTINCT ON and a join to max(); arg_max and all_varchar are no faster.
            case LATEST ->
                unordered + "COPY (FROM " + source
                        + " QUALIFY row_number() OVER (PARTITION BY order_id ORDER BY updated_at DESC) = 1"
                        + target;
            // Beats QUALIFY and arg_min over WITH ORDINALITY.
            case FIRST ->
                "CREATE TABLE orders AS FROM " + source + "; " + unordered
                        + "COPY (FROM orders WHERE rowid IN (SELECT min(rowid) FROM orders GROUP BY order_id)"
                        + target;
            case WHOLE_ROW -> unordered + "COPY (SELECT DISTINCT * FROM " + source + target;
        };
        return List.of("-c", script);
    }

    static List<String> polars(TextJob job, Path output) {
        String survivors = switch (job.rule()) {
            // Two scans, the first of two columns only, beat sort and unique, max().over(), arg_max, max_by
            // on whole rows and a semi join. Parsing JSON twice costs more than holding the rows.
            case LATEST -> (job.isJson() ? "rows = rows.collect().lazy()\n" : "") + """
                                time = pl.col('updated_at').str.to_datetime('%Y-%m-%dT%H:%M:%S')
                                winners = (rows.select('order_id', time).with_row_index().group_by('order_id')
                                    .agg(pl.col('index').max_by('updated_at')).select('index')
                                    .collect(engine='streaming').to_series())
                                mask = pl.repeat(False, winners.max() + 1, eager=True).scatter(winners, True)
                                rows = pl.concat([rows, mask.to_frame('wins').lazy()], how='horizontal')
                                rows = rows.filter('wins').drop('wins')
                                """;
            // These two beat unique() and the in-memory engine.
            case FIRST -> "rows = rows.filter(pl.col('order_id').is_first_distinct())\n";
            case WHOLE_ROW -> "rows = rows.filter(pl.struct(pl.all()).is_first_distinct())\n";
        };
        String format = job.isJson() ? "ndjson" : "csv";
        return python(
                "rows = pl.scan_" + format + "(sys.argv[1])\n" + survivors + "rows.sink_" + format
                        + "(sys.argv[2], maintain_order=False, engine='streaming')",
                job,
                output);
    }

    /** Latest per key as most people would write it. */
    static List<String> polarsOneLiner(TextJob job, Path output) {
        return python(
                "pl.read_csv(sys.argv[1]).sort('updated_at').unique('order_id', keep='last').write_csv(sys.argv[2])",
                job,
                output);
    }

    private static List<String> python(String script, TextJob job, Path output) {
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

    private static String sql(Path path) {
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
