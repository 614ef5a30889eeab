package dev.keepone.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.api.SqlJob;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Rule;
import dev.keepone.core.RuleSyntax;
import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.ColumnType;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.Schema;
import dev.keepone.core.sql.SchemaJson;
import dev.keepone.core.sql.TableName;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Input;
import dev.keepone.files.io.Output;
import dev.keepone.jdbc.Description;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code keepone sql}. */
final class SqlCommand extends Subcommand {
    private static final String DEFAULT_TABLE = "input_table";

    enum Mode {
        SELECT,
        FIND,
        CHECK,
        REBUILD,
        DELETE,
        MERGE
    }

    final RuleOptions ruleOptions = new RuleOptions(this);

    final Option<String> dialect = defaulted(
            String.class,
            "ansi",
            "--dialect",
            "NAME",
            200,
            "ansi (default), duckdb, postgres, mysql, mariadb, sqlite, spark, databricks, snowflake,"
                    + " bigquery, redshift, sqlserver, oracle or trino.");

    final Option<Mode> mode = defaulted(
            Mode.class,
            Mode.SELECT,
            "--mode",
            "MODE",
            201,
            "A query: select (default), find or check. Or a script that changes the table and checks its"
                    + " result: rebuild, delete or merge.");

    final NullableOption<String> table =
            optional(String.class, "--table", "NAME", 202, "Default: " + DEFAULT_TABLE + ".");

    final NullableOption<String> from =
            optional(String.class, "--from", "NAME", 203, "For a merge: the batch's table.");

    final NullableOption<String> into =
            optional(String.class, "--into", "NAME", 204, "For a merge: the table to change.");

    final NullableOption<Path> schemaFile = optional(
            Path.class, "--schema", "FILE", 210, "The table's columns, as [{\"name\": ..., \"type\": ...}, ...].");

    final NullableOption<String> columns =
            optional(String.class, "--columns", "COLUMNS", 211, "The same, without types.");

    final NullableOption<String> url = optional(
            String.class, "--db", "URL", 209, "Take the dialect, and the table's columns, from this database.");

    final NullableOption<Path> schemaOut = fileToWrite("--schema-out", 212, "Write the result's schema here.");

    final NullableOption<String> rowOrder = optional(
            String.class,
            "--row-order",
            "COLUMN",
            213,
            "A column that grows as rows arrive. It stands in for a file's row order.");

    final Option<Boolean> exactNames = flag(
            "--exact-names",
            214,
            "Column names have the catalog's letter case: quote those that the engine would fold.");

    final Option<List<String>> sources = repeated(
            "--source", "NAME=TABLE", 220, "The table for one of a job's inputs. Default: the input's own name.");

    final Option<List<String>> targets = repeated("--target", "NAME", 221, "Print only this output of the job.");

    final NullableOption<Path> dbt = optional(Path.class, "--dbt", "DIR", 222, "Write a job's queries as dbt models.");

    private @Nullable Schema catalogSchema;
    private @Nullable TableName catalogName;

    SqlCommand() {
        command.usageMessage()
                .description(
                        "Print the rule as SQL for a database or warehouse.",
                        "Changes nothing, and connects only for --db.")
                .footer(
                        "",
                        "Examples:",
                        "  keepone sql -k order_id --max loaded_at --table orders --schema examples/orders.schema.json",
                        "  keepone sql -k order_id --order-by 'loaded_at desc, amount desc' --table orders --dialect snowflake",
                        "  keepone sql -k order_id --max loaded_at --table orders --schema examples/orders.schema.json"
                                + " --dialect postgres --mode delete");
    }

    private void readCatalog(String database, Terminal terminal) {
        if (schemaFile.get() != null || columns.get() != null || (table.get() == null && into.get() == null)) {
            throw new KeeponeException("--db needs --table, and takes the place of --schema and --columns.");
        }
        if (schemaOut.get() != null) {
            Catalog.address(database)
                    .file()
                    .ifPresent(file -> Destination.refuseOverlap(List.of(Input.of(file)), List.of(schemaOut.get())));
        }
        Description found = Catalog.describe(database, target(), terminal);
        if (Dialect.named(dialect.get()) != Dialect.ANSI && Dialect.named(dialect.get()) != found.dialect()) {
            throw new KeeponeException("The database speaks " + found.dialect().id()
                    + ". Leave out --dialect, or give --schema in place of --db.");
        }
        dialect.set(found.dialect().id());
        catalogSchema = found.schema();
        catalogName = found.name();
        exactNames.set(true);
    }

    @Override
    int execute(Terminal terminal) {
        if (url.get() != null) {
            readCatalog(url.get(), terminal);
        }
        if (mode.get() == Mode.SELECT && (ruleOptions.ruleFile.get() != null || ruleOptions.modify.get() != null)) {
            return new FlowQueries(this, terminal).execute();
        }
        return print(
                mode.get() == Mode.FIND || mode.get() == Mode.CHECK
                        ? ruleOptions.ruleBeforeModify()
                        : ruleOptions.rule(),
                terminal);
    }

    int print(Rule rule, Terminal terminal) {
        refuseFlowOptions();
        SqlJob job = job(rule);
        SqlJob.Sql sql = switch (mode.get()) {
            case SELECT -> job.select();
            case FIND -> job.find();
            case CHECK -> job.check();
            case REBUILD -> job.rebuild();
            case DELETE -> job.delete();
            case MERGE -> job.mergeFrom(batch());
        };
        if (schemaOut.get() != null) {
            if (mode.get() == Mode.FIND || mode.get() == Mode.CHECK) {
                throw new KeeponeException("--schema-out describes the survivors, which find and check do not give.");
            }
            writeSchema(job.resultSchema(), schemaOut.get());
        }
        print(sql, terminal);
        return Main.DONE;
    }

    void print(SqlJob.Sql sql, Terminal terminal) {
        if (!quiet.get()) {
            sql.caveats().forEach(terminal::tell);
        }
        terminal.print(sql.text() + "\n");
    }

    void refuseFlowOptions() {
        if (dbt.get() != null || !sources.get().isEmpty() || !targets.get().isEmpty()) {
            throw new KeeponeException(
                    "--dbt, --source and --target go with the queries of a DataStage job. Name the table with --table.");
        }
    }

    /** In a merge, --table stands for whichever of --from and --into is not given. */
    TableName target() {
        if (mode.get() != Mode.MERGE && (from.get() != null || into.get() != null)) {
            throw new KeeponeException("--from and --into go with --mode merge. Name the table with --table.");
        }
        if (table.get() != null && from.get() != null && into.get() != null) {
            throw new KeeponeException("A merge has two tables. Give --from and --into, without --table.");
        }
        String named = into.get() != null ? into.get() : table.get();
        return catalogName != null ? catalogName : TableName.parse(named != null ? named : DEFAULT_TABLE);
    }

    private TableName batch() {
        String named = from.get() == null && into.get() != null ? table.get() : from.get();
        return named != null ? TableName.parse(named) : target().withSuffix("_batch");
    }

    SqlJob job(Rule rule) {
        TableName target = target();
        SqlJob job = ruleOptions.dedup(rule).sql(Dialect.named(dialect.get()), target);
        job = schema().map(job::schema).orElse(job);
        if (rowOrder.get() != null) {
            job = job.rowOrder(RuleSyntax.names(rowOrder.get()).toArray(String[]::new));
        }
        return exactNames.get() ? job.exactNames() : job;
    }

    Optional<Schema> schema() {
        if (catalogSchema != null) {
            return Optional.of(catalogSchema);
        }
        if (columns.get() == null) {
            return Optional.ofNullable(schemaFile.get()).map(SchemaJson::read);
        }
        if (schemaFile.get() != null) {
            throw new KeeponeException("Give --schema or --columns, not both.");
        }
        return Optional.of(Schema.of(RuleSyntax.names(columns.get()).stream()
                .map(name -> new Column(name, ColumnType.UNKNOWN, true))
                .toList()));
    }

    void writeSchema(Schema schema, Path path) {
        List<Input> read = Stream.of(schemaFile.get(), ruleOptions.ruleFile.get())
                .filter(Objects::nonNull)
                .map(Input::of)
                .toList();
        Destination.refuseOverlap(read, List.of(path));
        write(SchemaJson.write(schema), path);
    }

    static void write(String text, Path path) {
        byte[] bytes = text.getBytes(UTF_8);
        try (Output output = Output.open(new Destination.File(path))) {
            output.write(bytes, 0, bytes.length);
            output.finish();
            output.commit();
        }
    }
}
