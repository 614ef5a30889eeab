package dev.keepone.benchmark;

import static dev.keepone.benchmark.ParquetJob.LATEST;

import java.util.List;

/** The cases on Parquet files. Unless one says otherwise, it is the latest row per key, from Snappy to Snappy. */
final class ParquetSuite {
    private static final Orders USUAL = new Orders(Shape.PLAIN, 10_000_000, 21);
    private static final Orders FEW_KEYS = new Orders(Shape.PLAIN, 5_000_000, 99);

    private ParquetSuite() {}

    static List<Case> cases() {
        return List.of(
                of("parquet", USUAL, ParquetInput.PLAIN, LATEST),
                of("parquet-rare", new Orders(Shape.PLAIN, 10_000_000, 1), ParquetInput.PLAIN, LATEST),
                of("parquet-clean", new Orders(Shape.PLAIN, 10_000_000, 0), ParquetInput.PLAIN, LATEST),
                of("parquet-wide", new Orders(Shape.WIDE, 1_000_000, 21), ParquetInput.PLAIN, LATEST),
                of("parquet-few-keys", FEW_KEYS, ParquetInput.PLAIN, LATEST),
                of("parquet-few-text-keys", FEW_KEYS, ParquetInput.PLAIN, ParquetJob.TEXT_KEY),
                of("parquet-ten-rows", USUAL.withRows(10), ParquetInput.PLAIN, LATEST),
                of("parquet-giant-group", USUAL, ParquetInput.GIANT_GROUP, LATEST),
                of("parquet-many-files", USUAL.withRows(2_048_000), ParquetInput.SMALL_FILES, LATEST),
                of("parquet-many-columns", USUAL.withRows(100_000), ParquetInput.THOUSAND_COLUMNS, LATEST),
                of("parquet-zstd", USUAL, ParquetInput.ZSTD, ParquetJob.ZSTD),
                of("parquet-removed", USUAL, ParquetInput.PLAIN, ParquetJob.REMOVED),
                of("parquet-select", USUAL, ParquetInput.PLAIN, ParquetJob.SELECT),
                of("parquet-ignore-case", USUAL, ParquetInput.PLAIN, ParquetJob.IGNORE_CASE),
                of("parquet-whole-row", USUAL, ParquetInput.PLAIN, ParquetJob.WHOLE_ROW),
                of("parquet-check", USUAL, ParquetInput.PLAIN, ParquetJob.CHECK),
                of("parquet-check-few-keys", FEW_KEYS, ParquetInput.PLAIN, ParquetJob.CHECK),
                of("parquet-find", USUAL, ParquetInput.PLAIN, ParquetJob.FIND),
                of("parquet-find-unordered", USUAL, ParquetInput.PLAIN, ParquetJob.FIND_UNORDERED),
                of("parquet-to-csv", USUAL, ParquetInput.PLAIN, ParquetJob.TO_CSV),
                of("csv-to-parquet", USUAL, ParquetInput.CSV, ParquetJob.FROM_CSV),
                of("parquet-ten-times", USUAL, ParquetInput.TENFOLD, LATEST),
                of("parquet-ten-times-check", USUAL, ParquetInput.TENFOLD, ParquetJob.CHECK),
                of("parquet-ten-times-find", USUAL, ParquetInput.TENFOLD, ParquetJob.FIND),
                of("parquet-ten-times-few-keys", FEW_KEYS, ParquetInput.TENFOLD, LATEST));
    }

    private static Case of(String name, Orders orders, ParquetInput input, ParquetJob job) {
        return new Case(
                name, workbench -> job.lineup(workbench, orders.withRows(workbench.scaled(orders.rows())), input));
    }
}
