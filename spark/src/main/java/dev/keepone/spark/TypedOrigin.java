package dev.keepone.spark;

import static dev.keepone.core.Wording.quote;
import static dev.keepone.core.sql.RuleTerms.BARE;
import static org.apache.spark.sql.functions.lit;

import dev.keepone.core.Findings;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.RuleTerms;
import dev.keepone.core.sql.TableName;
import dev.keepone.files.TextEngine;
import dev.keepone.files.TextSummary;
import dev.keepone.files.engine.Listing;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;

/** Parquet files or a catalog table, whose columns have types of their own. */
record TypedOrigin(String label, Dataset<Row> rows, List<InputFile> files) implements Origin {
    static TypedOrigin ofTable(SparkSession spark, TableName table) {
        Dataset<Row> rows = spark.table(table.sql(Dialect.SPARK));
        return new TypedOrigin("The table " + quote(table.toString()), rows, List.of());
    }

    static TypedOrigin ofParquet(SparkSession spark, List<InputFile> files) {
        // Otherwise Spark takes one file's columns for all, and drops the others' without a word.
        org.apache.spark.sql.DataFrameReader reader = spark.read().option("mergeSchema", files.size() > 1);
        String[] paths =
                files.stream().map(file -> Storage.literal(file.path())).toArray(String[]::new);
        return new TypedOrigin(files.getFirst().name(), FolderColumns.addTo(reader.parquet(paths), files), files);
    }

    private Optional<List<String>> fileOrder() {
        return files.isEmpty()
                ? Optional.empty()
                : Optional.of(files.stream().map(InputFile::path).toList());
    }

    @Override
    public Verdict decide(Deduplicator deduplicator) {
        Deduplicated result = deduplicator.apply(rows, label, fileOrder());
        return new Verdict() {
            @Override
            public TextSummary counts() {
                return new TextSummary(result.summary());
            }

            @Override
            public Dataset<Row> rows(Side side) {
                return side == Side.SURVIVORS ? result.survivors() : result.removed();
            }

            @Override
            public TextParts.Writer text(Side side, String name) {
                return new TypedText(rows(side), name);
            }
        };
    }

    @Override
    public TextEngine.Survey survey(Deduplicator deduplicator, Listing listing, Depth depth) {
        Subject bound = deduplicator.bind(rows, label, fileOrder());
        Subject subject = files.isEmpty() ? deduplicator.bind(rows, bound.relation()) : bound;
        List<String> content = new RuleTerms(Rule.builder().build(), subject.relation()).partition(BARE);
        Column cells = functions.array(Stream.of(rows.schema().fields())
                .map(field -> functions.coalesce(Sql.asText(field), lit("")))
                .toArray(Column[]::new));
        Summary summary = Ranking.count(subject);
        Groups.Found found = new Groups(subject, listing)
                .find(depth == Depth.ROWS ? functions.struct(Sql.expressions(content)) : lit(0), cells);
        return new TextEngine.Survey(
                new TextSummary(summary),
                Groups.findings(subject.rule(), subject.terms().names(), summary, found, depth, this::locate));
    }

    private Findings.Row locate(Groups.Member member) {
        if (files.isEmpty()) {
            return new Findings.Row(label, member.id(), member.wins(), member.cells());
        }
        String file = files.get(ParquetScan.fileOf(member.id())).name();
        return new Findings.Row(file, ParquetScan.positionOf(member.id()) + 1, member.wins(), member.cells());
    }

    @Override
    public Batch batch(Deduplicator deduplicator) {
        Subject subject = deduplicator.bind(rows, label, fileOrder());
        List<String> hidden = subject.terms().hiddenColumns();
        return new Batch(label, hidden.isEmpty() ? rows : subject.rows(), hidden);
    }

    @Override
    public String extension() {
        return "parquet";
    }
}
