package dev.keepone.benchmark;

import static dev.keepone.benchmark.TextQueries.sql;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** The forms in which the Parquet cases read orders. DuckDB makes them. */
enum ParquetInput {
    CSV("CSV"),
    PLAIN("Parquet"),
    ZSTD("Parquet in zstd"),
    TENFOLD("Parquet"),
    GIANT_GROUP("Parquet, half of the rows given one key"),
    SMALL_FILES("Parquet files of 2,048 rows"),
    THOUSAND_COLUMNS("Parquet");

    final String title;

    ParquetInput(String title) {
        this.title = title;
    }

    /** How many times over it holds the orders, each time under other keys. */
    int copies() {
        return this == TENFOLD ? 10 : 1;
    }

    int columns(Orders orders) {
        return this == THOUSAND_COLUMNS ? 1000 : orders.columns().size();
    }

    /** The file or folder, made first if it is not there. */
    Path of(Workbench workbench, Orders orders) throws IOException {
        if (this == CSV) {
            return OrdersFile.in(workbench.data(), orders);
        }
        String variant = this == PLAIN ? "" : "-" + name().toLowerCase(Locale.ROOT);
        Path file = workbench.data().resolve(OrdersFile.name(orders).replace(".csv", variant + ".parquet"));
        if (!Files.exists(file)) {
            Path source = this == PLAIN ? OrdersFile.in(workbench.scratch(), orders) : PLAIN.of(workbench, orders);
            Path partial = workbench.scratch().resolve("partial.parquet");
            Command.run(duckdb(workbench, copy(" FROM " + sql(source), sql(partial))));
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
            if (this == PLAIN) {
                Files.delete(source);
            }
        }
        return file;
    }

    private String copy(String from, String target) {
        String fromTo = from + ") TO " + target;
        return switch (this) {
            case CSV, PLAIN -> "COPY (" + fromTo;
            case ZSTD -> "COPY (" + fromTo + " (COMPRESSION zstd)";
            case TENFOLD ->
                IntStream.range(0, 10)
                        .mapToObj(copy -> "SELECT * REPLACE (order_id + " + copy + "000000000 AS order_id)")
                        .collect(joining(from + " UNION ALL ", "COPY (", fromTo));
            case GIANT_GROUP -> "COPY (SELECT * REPLACE (if(hash(order_id) % 2 = 0, 1, order_id) AS order_id)" + fromTo;
            case SMALL_FILES -> "SET threads = 1; COPY (" + fromTo + " (ROW_GROUP_SIZE 2048, ROW_GROUPS_PER_FILE 1)";
            case THOUSAND_COLUMNS ->
                IntStream.rangeClosed(8, 1000)
                                .mapToObj(ParquetInput::extraColumn)
                                .collect(joining(", ", "COPY (SELECT *, ", fromTo))
                        + " (ROW_GROUP_SIZE 20480)";
        };
    }

    private static String extraColumn(int column) {
        String random = "hash(epoch(updated_at)::BIGINT * 1000 + " + column + ")";
        List<String> kinds = List.of(
                "(" + random + " % 100000)::INTEGER", random + " % 200000 / 100", "'code-' || " + random + " % 20");
        return kinds.get(column % kinds.size()) + " AS field_" + column;
    }

    static List<String> duckdb(Workbench workbench, String script) throws IOException {
        return workbench.command(Tool.DUCKDB, List.of("-csv", "-noheader", "-c", script));
    }
}
