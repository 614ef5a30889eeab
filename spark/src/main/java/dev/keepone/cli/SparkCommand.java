package dev.keepone.cli;

import dev.keepone.core.Findings;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Rule;
import dev.keepone.core.sql.TableName;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Output;
import dev.keepone.files.order.OrderType;
import dev.keepone.files.scan.ReadOptions;
import dev.keepone.spark.Deduplicator;
import dev.keepone.spark.Overwrites;
import dev.keepone.spark.SparkEngine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;

/** A command that applies a rule in a Spark session, and ends with a report. */
abstract class SparkCommand extends Subcommand {
    /** Unless the user sets them, these keep values as they are stored and results the same on every machine. */
    private static final Map<String, String> DEFAULTS = Map.of(
            "spark.sql.session.timeZone", "UTC",
            "spark.sql.sources.partitionColumnTypeInference.enabled", "false",
            "spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS",
            "spark.sql.variable.substitute", "false");

    final RuleOptions ruleOptions = new RuleOptions(this);

    final SparkRuleOptions sparkOptions = new SparkRuleOptions(this);

    final FileOptions fileOptions = new FileOptions(this);

    final NullableOption<String> table =
            optional(String.class, "--table --from", "TABLE", 190, "Read this catalog table in place of files.");

    final NullableOption<Path> reportFile = optional(Path.class, "--report", "FILE", 210, "Write the summary as JSON.");

    /** Does the command's own work. */
    abstract Report apply(SparkEngine engine, SparkEngine.From from, Rule rule, Terminal terminal);

    /** The names of what the command writes, other than the report. */
    List<String> outputs() {
        return List.of();
    }

    @Override
    final int execute(Terminal terminal) {
        Deduplicator deduplicator = sparkOptions.deduplicator(ruleOptions);
        SparkEngine.From from = from();
        ReadOptions reading = fileOptions.readOptions();
        if (fileOptions.memory.get() != null || fileOptions.threads.get() != null) {
            throw new KeeponeException(
                    "Spark takes no --memory or --threads. Give --master local[N], or settings such as"
                            + " --conf spark.executor.memory=8g.");
        }
        List<Path> written = new ArrayList<>(terminal.redirection());
        if (reportFile.get() != null) {
            written.addAll(terminal.fileBehind(reportFile.get()));
        }
        outputs().stream().filter(name -> !name.equals("-")).map(Path::of).forEach(written::add);
        Destination.refuseOverlap(List.of(), written);
        if (ruleOptions.ruleFile.get() != null) {
            new Overwrites(written).refuse(ruleOptions.ruleFile.get().toString(), ruleOptions.ruleFile.get());
        }
        try (Output json = reportFile.get() == null ? null : Output.open(terminal.destination(reportFile.get()))) {
            Map<String, OrderType> types = fileOptions.orderTypes();
            SparkEngine engine = new SparkEngine(
                    session(),
                    deduplicator,
                    reading,
                    types,
                    ruleOptions.dedup(deduplicator.rule()).orderTypes(types),
                    written);
            Report report = apply(engine, from, deduplicator.rule(), terminal);
            if (!quiet.get()) {
                report.sentences().forEach(terminal::tell);
            }
            if (json != null) {
                report.writeTo(json);
            }
            return report.status();
        }
    }

    private SparkEngine.From from() {
        if (fileOptions.files.get().contains("-") || fileOptions.files.get().isEmpty() == (table.get() == null)) {
            throw new KeeponeException("On Spark, name either files or a --table. It cannot read standard input.");
        }
        return table.get() == null
                ? new SparkEngine.From.Paths(fileOptions.files.get())
                : new SparkEngine.From.Table(TableName.parse(table.get()));
    }

    private static SparkSession session() {
        SparkConf given = new SparkConf();
        SparkSession.Builder builder = SparkSession.builder();
        DEFAULTS.forEach((name, value) -> builder.config(name, given.get(name, value)));
        try {
            return builder.getOrCreate();
        } catch (Exception e) { // Scala throws checked exceptions without declaring them.
            throw new KeeponeException(
                    "Spark did not start: "
                            + String.valueOf(e.getMessage()).lines().findFirst().orElse("")
                            + ". Check --master and --conf; --debug shows Spark's log.",
                    e);
        }
    }

    /** Whether a row's place needs its file's name. */
    static boolean severalSources(Findings findings, List<String> named) {
        return named.size() > 1
                || findings.largest().stream()
                        .flatMap(group -> group.rows().stream())
                        .anyMatch(row -> !named.contains(row.source()) && !named.isEmpty());
    }
}
