package dev.keepone.parquet;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.sql.Dialect;
import dev.keepone.files.engine.Resources;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBScalarFunction;
import org.duckdb.DuckDBScalarFunctionBuilder;

/** DuckDB in this process: bounded by a run's resources, in UTC, and unable to download or load an extension. */
public final class EmbeddedDuckDb implements AutoCloseable {
    /** With less, DuckDB fails instead of spilling. */
    private static final long LEAST_MEMORY_PER_THREAD = 48 << 20;

    private final DuckDBConnection connection;

    /** Spills to the folder, which must outlive it. */
    public EmbeddedDuckDb(Resources resources, TempFolder folder) {
        long memory = Math.max(LEAST_MEMORY_PER_THREAD, resources.memory());
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty("memory_limit", memory + "B");
        settings.setProperty("threads", Long.toString(Math.min(resources.threads(), memory / LEAST_MEMORY_PER_THREAD)));
        settings.setProperty("temp_directory", folder.resolve("spill").toString());
        // The system already caches the files.
        settings.setProperty("enable_external_file_cache", "false");
        try {
            connection = (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", settings);
        } catch (SQLException e) {
            throw failure(e);
        } catch (LinkageError e) {
            throw new KeeponeException(
                    "Parquet needs DuckDB, which does not run on " + System.getProperty("os.name") + " "
                            + System.getProperty("os.arch") + " or is missing from this installation.",
                    e);
        }
        execute("SET TimeZone = 'UTC'");
    }

    /** A path as a literal that DuckDB reads as that one file, and not as a pattern or an address. */
    public static String fileToRead(Path path) {
        return Dialect.DUCKDB.literal(path.toAbsolutePath().toString().replaceAll("[*?\\[]", "[$0]"));
    }

    public DuckDBConnection connection() {
        return connection;
    }

    public void execute(String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Writes a query's rows to a file, and returns how many there were. */
    public long copy(String query, Path file, String options) {
        String target = Dialect.DUCKDB.literal(file.toAbsolutePath().toString());
        try (Statement statement = connection.createStatement()) {
            return statement.executeLargeUpdate("COPY (" + query + ") TO " + target + " (" + options + ")");
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** A small result, with the empty string for a null. */
    public List<List<String>> query(String sql) {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            int width = result.getMetaData().getColumnCount();
            List<List<String>> rows = new ArrayList<>();
            while (result.next()) {
                List<String> cells = new ArrayList<>();
                while (cells.size() < width) {
                    cells.add(Objects.requireNonNullElse(result.getString(cells.size() + 1), ""));
                }
                rows.add(cells);
            }
            return rows;
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** A query's one row of whole numbers. */
    long[] numbers(String sql) {
        return query(sql).getFirst().stream().mapToLong(Long::parseLong).toArray();
    }

    /** Lets SQL call Java, from any thread, with a BIGINT and for a BOOLEAN. A result not set is null. */
    void define(String name, DuckDBScalarFunction function) {
        try (DuckDBScalarFunctionBuilder builder = DuckDBFunctions.scalarFunction()) {
            builder.withName(name)
                    .withParameter(DuckDBColumnType.BIGINT)
                    .withReturnType(DuckDBColumnType.BOOLEAN)
                    .withVolatile()
                    .withVectorizedFunction(function)
                    .register(connection);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** DuckDB's first line says what is wrong. The rest quotes SQL that the user never wrote. */
    static KeeponeException failure(SQLException cause) {
        String reason = String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
        if (reason.contains("Out of Memory Error")) {
            return new KeeponeException(
                    "DuckDB ran out of memory or of temporary space. Raise --memory, lower --threads, or choose another"
                            + " --temp-dir.",
                    cause);
        }
        if (DistantTime.isReportedBy(reason)) {
            return new DistantTime(cause);
        }
        String printable = reason.replaceAll("\\p{Cc}", "?").replaceFirst("\\.$", "");
        return new KeeponeException("DuckDB could not go on: " + printable + ".", cause);
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw failure(e);
        }
    }
}
