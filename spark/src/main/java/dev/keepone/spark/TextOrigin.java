package dev.keepone.spark;

import dev.keepone.core.Findings;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.OrderTerm;
import dev.keepone.core.Rule;
import dev.keepone.files.TextEngine;
import dev.keepone.files.TextSummary;
import dev.keepone.files.engine.Listing;
import dev.keepone.files.io.Source;
import dev.keepone.files.io.Store;
import dev.keepone.files.order.OrderType;
import dev.keepone.files.scan.Fault;
import dev.keepone.files.scan.Format;
import dev.keepone.files.scan.ReadOptions;
import dev.keepone.files.scan.Table;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/** CSV, TSV or JSON Lines. Spark's own readers are not used: they would cut, type and rewrite rows differently. */
final class TextOrigin implements Origin, AutoCloseable {
    private final SparkSession spark;
    private final List<InputFile> files;
    private final Map<String, OrderType> types;
    private final Map<Source, TextInput> inputs = new LinkedHashMap<>();
    private final Table table;
    private TextInput.@Nullable Reader latest;

    TextOrigin(
            SparkSession spark, List<InputFile> files, ReadOptions options, Map<String, OrderType> types, Rule rule) {
        this.spark = spark;
        this.files = files;
        this.types = types;
        Broadcast<SerializableConfiguration> hadoop = Storage.share(spark);
        String charset = options.encoding().name();
        for (TextInput input : TextJob.each(
                spark,
                files,
                file -> TextInput.probe(
                        file, Charset.forName(charset), hadoop.value().value()))) {
            TextInput.Reader reader = input.reader(hadoop.value().value());
            inputs.put(oneAtATime(reader), input);
        }
        try {
            table = new Table(List.copyOf(inputs.keySet()), options, rule.namedColumns());
            table.refuseRowNumbersIn(rule.key());
        } finally {
            close();
        }
    }

    /** The driver reads the start of every file, and must not hold them all open. */
    private Source oneAtATime(TextInput.Reader reader) {
        Source source = reader.source();
        Store store = (position, into, offset, length) -> {
            if (!reader.equals(latest)) {
                close();
                latest = reader;
            }
            reader.read(position, into, offset, length);
        };
        return new Source(source.name(), source.compression(), source.encoding(), null, store, 0, source.size());
    }

    private TextSplits split(Rule rule) {
        if (table.isEmpty()) {
            throw EmptyText.lacksColumns(files.getFirst().name());
        }
        List<TextInput> withRows = table.files().stream()
                .map(file -> Objects.requireNonNull(inputs.get(file.source())))
                .toList();
        return new TextSplits(spark, table, withRows, rule, types);
    }

    KeeponeException explain(Fault fault) {
        return table.explain(fault);
    }

    @Override
    public Verdict decide(Deduplicator deduplicator) {
        if (table.isEmpty()) {
            return new EmptyText(table, deduplicator.rule(), files.getFirst().name());
        }
        TextVerdict verdict = new TextVerdict(table, split(deduplicator.rule()), deduplicator);
        deduplicator
                .rule()
                .maxRemoved()
                .ifPresent(limit -> limit.enforce(verdict.counts().summary()));
        return verdict;
    }

    @Override
    public TextEngine.Survey survey(Deduplicator deduplicator, Listing listing, Depth depth) {
        if (table.isEmpty()) {
            return EmptyText.survey(deduplicator.rule());
        }
        TextSplits splits = split(deduplicator.rule());
        Subject entries = splits.entries(deduplicator, depth);
        TextSummary counts = splits.counts(Ranking.count(entries));
        Groups.Found found = new Groups(entries, listing).find(Sql.column(Entries.CONTENT), functions.array());
        Map<Long, Findings.Row> rows = splits.fetch(found.largest().stream()
                .flatMap(group -> group.members().stream())
                .mapToLong(Groups.Member::id)
                .sorted()
                .toArray());
        Function<Groups.Member, Findings.Row> locate = member -> {
            Findings.Row row = Objects.requireNonNull(rows.get(member.id()));
            return new Findings.Row(row.source(), row.line(), member.wins(), row.cells());
        };
        return new TextEngine.Survey(
                counts, Groups.findings(deduplicator.rule(), table.columns(), counts.summary(), found, depth, locate));
    }

    @Override
    public Batch batch(Deduplicator deduplicator) {
        // The target's types order a batch, so its text is not typed.
        Deduplicator untyped = deduplicator.under(deduplicator.rule().toBuilder()
                .order(deduplicator.rule().order().stream()
                        .map(term -> OrderTerm.of(term.column(), OrderTerm.Kind.ANY))
                        .toList())
                .build());
        Subject cells = split(untyped.rule()).cells(untyped);
        return new Batch(
                cells.relation().label(), cells.rows(), cells.relation().rowOrder());
    }

    @Override
    public String extension() {
        if (table.isJson()) {
            return "jsonl";
        }
        return Format.ofName(files.getFirst().name()).equals(Optional.of(Format.TSV)) ? "tsv" : "csv";
    }

    @Override
    public List<InputFile> files() {
        return files;
    }

    @Override
    public void close() {
        if (latest != null) {
            latest.close();
        }
    }
}
