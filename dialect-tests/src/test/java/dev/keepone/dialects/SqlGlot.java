package dev.keepone.dialects;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keepone.core.sql.Dialect;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Base64;
import java.util.stream.Stream;

/** A running SQLGlot, installed on first use with micromamba or else pip. */
final class SqlGlot implements AutoCloseable {
    private static final String VERSION = "28.10.1";
    private static final Path HOME =
            Path.of(System.getProperty("user.home"), ".cache", "keepone", "sqlglot-" + VERSION);

    private final Process process;
    private final PrintWriter questions;
    private final BufferedReader answers;

    SqlGlot() throws IOException, InterruptedException {
        try (InputStream program = SqlGlot.class.getResourceAsStream("to_duckdb.py")) {
            process = new ProcessBuilder(python(), "-c", new String(program.readAllBytes(), UTF_8))
                    .redirectError(Redirect.INHERIT)
                    .start();
        }
        questions = new PrintWriter(process.outputWriter(UTF_8), true);
        answers = process.inputReader(UTF_8);
    }

    private static String python() throws IOException, InterruptedException {
        String python = HOME.resolve("bin/python").toString();
        Path finished = HOME.resolve("installed");
        if (Files.exists(finished)) {
            return python;
        }
        if (Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, "micromamba")))) {
            run("micromamba", "create", "-y", "-q", "-p", HOME.toString(), "-c", "conda-forge", "sqlglot=" + VERSION);
        } else {
            run("python3", "-m", "venv", HOME.toString());
            run(python, "-m", "pip", "install", "-q", "sqlglot==" + VERSION);
        }
        Files.writeString(finished, VERSION);
        return python;
    }

    private static void run(String... command) throws IOException, InterruptedException {
        Process installer =
                new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(installer.getInputStream().readAllBytes(), UTF_8);
        assertThat(installer.waitFor())
                .as("%s said: %s", String.join(" ", command), output)
                .isZero();
    }

    /** Parses one statement and writes it for DuckDB. */
    String toDuckDb(Dialect dialect, String sql) throws IOException, SQLException {
        String name = dialect == Dialect.SQLSERVER ? "tsql" : dialect.id();
        questions.println(name + " " + Base64.getEncoder().encodeToString(sql.getBytes(UTF_8)));
        String[] answer = answers.readLine().split(" ", -1);
        String text = new String(Base64.getDecoder().decode(answer[1]), UTF_8);
        if (!answer[0].equals("ok")) {
            throw new SQLException(text + " in " + dialect + ":\n" + sql);
        }
        return text;
    }

    @Override
    public void close() {
        process.destroy();
    }
}
