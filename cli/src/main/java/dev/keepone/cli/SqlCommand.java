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
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code keepone sql}. */
@Command(
        name = "sql",
        description = {
            "Print the rule as SQL for a database or warehouse.",
            "Changes nothing, and connects only for --db."
        },
        footer = {
            "",
            "Examples:",
            "  keepone sql -k order_id --max loaded_at --table orders --schema examples/orders.schema.json",
            "  keepone sql -k order_id --order-by 'loaded_at desc, amount desc' --table orders --dialect snowflake",
            "  keepone sql -k order_id --max loaded_at --table orders --schema examples/orders.schema.json"
                    + " --dialect postgres --mode delete"
        })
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

    @Mixin
    RuleOptions ruleOptions = new RuleOptions();

    @Option(
            names = "--dialect",
            paramLabel = "NAME",
            order = 200,
            description = "ansi (default), duckdb, postgres, mysql, mariadb, sqlite, spark, databricks, snowflake,"
                    + " bigquery, redshift, sqlserver, oracle or trino.")
    String dialect = "ansi";

    @Option(
            names = "--mode",
            paramLabel = "MODE",
            order = 201,
            description = "A query: select (default), find or check. Or a script that changes the table and checks its"
                    + " result: rebuild, delete or merge.")
    Mode mode = Mode.SELECT;

    @Option(names = "--table", paramLabel = "NAME", order = 202, description = "Default: " + DEFAULT_TABLE + ".")
    @Nullable
    String table;

    @Option(names = "--from", paramLabel = "NAME", order = 203, description = "For a merge: the batch's table.")
    @Nullable
    String from;

    @Option(names = "--into", paramLabel = "NAME", order = 204, description = "For a merge: the table to change.")
    @Nullable
    String into;

    @Option(
            names = "--schema",
            paramLabel = "FILE",
            order = 210,
            description = "The table's columns, as [{\"name\": ..., \"type\": ...}, ...].")
    @Nullable
    Path schemaFile;

    @Option(names = "--columns", paramLabel = "COLUMNS", order = 211, description = "The same, without types.")
    @Nullable
    String columns;

    @Option(
            names = "--db",
            paramLabel = "URL",
            order = 209,
            description = "Take the dialect, and the table's columns, from this database.")
    @Nullable
    String url;

    @Option(
            names = "--schema-out",
            converter = OutputFile.class,
            paramLabel = "FILE",
            order = 212,
            description = "Write the result's schema here.")
    @Nullable
    Path schemaOut;

    @Option(
            names = "--row-order",
            paramLabel = "COLUMN",
            order = 213,
            description = "A column that grows as rows arrive. It stands in for a file's row order.")
    @Nullable
    String rowOrder;

    @Option(
            names = "--exact-names",
            order = 214,
            description = "Column names have the catalog's letter case: quote those that the engine would fold.")
    boolean exactNames;

    @Option(
            names = "--source",
            paramLabel = "NAME=TABLE",
            order = 220,
            description = "The table for one of a job's inputs. Default: the input's own name.")
    List<String> sources = new ArrayList<>();

    @Option(names = "--target", paramLabel = "NAME", order = 221, description = "Print only this output of the job.")
    List<String> targets = new ArrayList<>();

    @Option(names = "--dbt", paramLabel = "DIR", order = 222, description = "Write a job's queries as dbt models.")
    @Nullable
    Path dbt;

    private @Nullable Schema catalogSchema;
    private @Nullable TableName catalogName;

    private void readCatalog(String database, Terminal terminal) {
        if (schemaFile != null || columns != null || (table == null && into == null)) {
            throw new KeeponeException("--db needs --table, and takes the place of --schema and --columns.");
        }
        if (schemaOut != null) {
            Catalog.address(database)
                    .file()
                    .ifPresent(file -> Destination.refuseOverlap(List.of(Input.of(file)), List.of(schemaOut)));
        }
        Description found = Catalog.describe(database, target(), terminal);
        if (Dialect.named(dialect) != Dialect.ANSI && Dialect.named(dialect) != found.dialect()) {
            throw new KeeponeException("The database speaks " + found.dialect().id()
                    + ". Leave out --dialect, or give --schema in place of --db.");
        }
        dialect = found.dialect().id();
        catalogSchema = found.schema();
        catalogName = found.name();
        exactNames = true;
    }

    @Override
    int execute(Terminal terminal) {
        if (url != null) {
            readCatalog(url, terminal);
        }
        if (mode == Mode.SELECT && (ruleOptions.ruleFile != null || ruleOptions.modify != null)) {
            return new FlowQueries(this, terminal).execute();
        }
        return print(
                mode == Mode.FIND || mode == Mode.CHECK ? ruleOptions.ruleBeforeModify() : ruleOptions.rule(),
                terminal);
    }

    int print(Rule rule, Terminal terminal) {
        refuseFlowOptions();
        SqlJob job = job(rule);
        SqlJob.Sql sql = switch (mode) {
            case SELECT -> job.select();
            case FIND -> job.find();
            case CHECK -> job.check();
            case REBUILD -> job.rebuild();
            case DELETE -> job.delete();
            case MERGE -> job.mergeFrom(batch());
        };
        if (schemaOut != null) {
            if (mode == Mode.FIND || mode == Mode.CHECK) {
                throw new KeeponeException("--schema-out describes the survivors, which find and check do not give.");
            }
            writeSchema(job.resultSchema(), schemaOut);
        }
        print(sql, terminal);
        return Main.DONE;
    }

    void print(SqlJob.Sql sql, Terminal terminal) {
        if (!quiet) {
            sql.caveats().forEach(terminal::tell);
        }
        terminal.print(sql.text() + "\n");
    }

    void refuseFlowOptions() {
        if (dbt != null || !sources.isEmpty() || !targets.isEmpty()) {
            throw new KeeponeException(
                    "--dbt, --source and --target go with the queries of a DataStage job. Name the table with --table.");
        }
    }

    /** In a merge, --table stands for whichever of --from and --into is not given. */
    TableName target() {
        if (mode != Mode.MERGE && (from != null || into != null)) {
            throw new KeeponeException("--from and --into go with --mode merge. Name the table with --table.");
        }
        if (table != null && from != null && into != null) {
            throw new KeeponeException("A merge has two tables. Give --from and --into, without --table.");
        }
        String named = into != null ? into : table;
        return catalogName != null ? catalogName : TableName.parse(named != null ? named : DEFAULT_TABLE);
    }

    private TableName batch() {
        String named = from == null && into != null ? table : from;
        return named != null ? TableName.parse(named) : target().withSuffix("_batch");
    }

    SqlJob job(Rule rule) {
        TableName target = target();
        SqlJob job = ruleOptions.dedup(rule).sql(Dialect.named(dialect), target);
        job = schema().map(job::schema).orElse(job);
        if (rowOrder != null) {
            job = job.rowOrder(RuleSyntax.names(rowOrder).toArray(String[]::new));
        }
        return exactNames ? job.exactNames() : job;
    }

    Optional<Schema> schema() {
        if (catalogSchema != null) {
            return Optional.of(catalogSchema);
        }
        if (columns == null) {
            return Optional.ofNullable(schemaFile).map(SchemaJson::read);
        }
        if (schemaFile != null) {
            throw new KeeponeException("Give --schema or --columns, not both.");
        }
        return Optional.of(Schema.of(RuleSyntax.names(columns).stream()
                .map(name -> new Column(name, ColumnType.UNKNOWN, true))
                .toList()));
    }

    void writeSchema(Schema schema, Path path) {
        List<Input> read = Stream.of(schemaFile, ruleOptions.ruleFile)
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
