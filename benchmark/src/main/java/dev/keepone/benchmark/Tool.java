package dev.keepone.benchmark;

import java.util.List;

/** A program that the benchmark times. */
enum Tool {
    KEEPONE("keepone", "keepone", "", "--version"),
    DUCKDB("DuckDB", "duckdb", "duckdb-cli", "--version"),
    POLARS("Polars", "python3", "polars", "-c", "import polars; print(polars.__version__)"),
    QSV("qsv", "qsv", "qsv", "--version"),
    PSQL("psql", "psql", "postgresql", "--version"),
    SQLITE("SQLite", "sqlite3", "sqlite", "--version"),
    MARIADB("MariaDB", "mariadb", "mariadb", "--version"),
    MILLER("Miller", "mlr", "miller", "--version");

    final String title;
    final String program;
    final String condaPackage;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    final List<String> versionArguments;

    Tool(String title, String program, String condaPackage, String... versionArguments) {
        this.title = title;
        this.program = program;
        this.condaPackage = condaPackage;
        this.versionArguments = List.of(versionArguments);
    }
}
