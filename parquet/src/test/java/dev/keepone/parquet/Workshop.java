package dev.keepone.parquet;

import dev.keepone.conformance.JdbcEngine;
import dev.keepone.core.Rule;
import dev.keepone.core.sql.Dialect;
import dev.keepone.files.TextEngine;
import dev.keepone.files.engine.Resources;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Input;
import dev.keepone.files.io.Progress;
import dev.keepone.files.scan.ReadOptions;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A folder, the engine, and a DuckDB of the test's own to make files and read them back. */
final class Workshop implements AutoCloseable {
    final Path folder;
    final Resources resources;
    final ParquetEngine engine;
    final JdbcEngine duckDb;
    private final Connection connection = DriverManager.getConnection("jdbc:duckdb:");

    Workshop(Path folder) throws Exception {
        this.folder = folder;
        resources = new Resources(256 << 20, Files.createDirectories(folder.resolve(".temp")), 2);
        engine = new ParquetEngine(resources, Progress.NONE);
        duckDb = new JdbcEngine(Dialect.DUCKDB, connection);
        duckDb.execute("SET TimeZone = 'UTC'");
    }

    Path write(String name, String query, String... options) throws Exception {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        duckDb.execute("COPY (" + query + ") TO " + Dialect.DUCKDB.literal(file.toString()) + " (FORMAT parquet"
                + String.join(
                        "", Stream.of(options).map(option -> ", " + option).toList()) + ")");
        return file;
    }

    /** An engine that has no temporary folder, and so fails if it starts DuckDB or spills. */
    ParquetEngine withoutDuckDb(long memory) {
        return new ParquetEngine(new Resources(memory, folder.resolve("missing"), 3), Progress.NONE);
    }

    /** A file and, to leave all the work to DuckDB, one of no rows whose schema differs from it. */
    ParquetFiles forDuckDb(String name) throws Exception {
        write("none.parquet", from(name) + " LIMIT 0", "FIELD_IDS 'auto'");
        return files(name, "none.parquet");
    }

    /** Writes text as Parquet, in small row groups of several pages. */
    void convert(Rule.Builder rule, String input, String output, Optional<String> removed) {
        Resources little = new Resources(24 << 20, resources.tempDirectory(), 2);
        new TextEngine(ReadOptions.DEFAULT, Map.of(), little, Progress.NONE)
                .run(
                        rule.build(),
                        List.of(Input.of(folder.resolve(input))),
                        to(output),
                        removed.map(this::to),
                        Optional.of(new TextToParquet(little, Progress.NONE)));
    }

    Path copyFixture(String name) throws Exception {
        try (InputStream fixture = getClass().getResourceAsStream(name)) {
            return Files.write(folder.resolve("in.parquet"), fixture.readAllBytes());
        }
    }

    String from(String name) {
        return "FROM read_parquet(" + EmbeddedDuckDb.fileToRead(folder.resolve(name)) + ")";
    }

    List<List<String>> rows(String query) throws SQLException {
        return duckDb.query(query).rows();
    }

    ParquetFiles files(String... names) {
        return ParquetFiles.among(
                Stream.of(names).map(name -> Input.of(folder.resolve(name))).toList());
    }

    Destination to(String name) {
        return new Destination.File(folder.resolve(name));
    }

    ParquetEngine.Result run(Rule.Builder rule, String output, String... inputs) {
        return engine.run(rule.build(), files(inputs), to(output), Optional.empty());
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
