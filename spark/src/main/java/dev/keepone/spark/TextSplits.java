package dev.keepone.spark;

import dev.keepone.core.Findings;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import dev.keepone.core.sql.Relation;
import dev.keepone.core.sql.RuleTerms;
import dev.keepone.files.TextSummary;
import dev.keepone.files.engine.Slice;
import dev.keepone.files.order.OrderType;
import dev.keepone.files.order.Ordering;
import dev.keepone.files.scan.Table;
import dev.keepone.files.scan.TextFile;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.SerializableConfiguration;

/**
 * Text files cut into splits of whole rows, with the order columns typed from all their values.
 *
 * <p>Only the split before can tell whether a line end is inside quotes. So each task guesses where its first row
 * starts, and those that guessed wrong run again.
 */
final class TextSplits {
    private final SparkSession spark;
    private final Broadcast<SerializableConfiguration> hadoop;
    private final Table table;
    private final List<TextJob.Split> splits = new ArrayList<>();
    private final List<TextJob.Span> spans;
    private TextJob job;
    private long keylessRows;

    /** Takes a table that is not empty, and the inputs of its files. */
    TextSplits(SparkSession spark, Table table, List<TextInput> inputs, Rule rule, Map<String, OrderType> types) {
        this.spark = spark;
        this.table = table;
        hadoop = Storage.share(spark);
        job = new TextJob(rule, table.options(), types, inputs.getFirst(), List.of(), Optional.empty());
        spans = spans(inputs);

        // In JSON Lines a member may first appear anywhere.
        if (table.isJson() && !table.columns().names().containsAll(rule.namedColumns())) {
            learnMembers(surveyAll(TextTask::skim));
        }
        rule.outputs(table.columns());
        rule.namedColumns().forEach(table.columns()::indexOf);
        job = job.knowing(table.isJson() ? table.columns().names() : List.of(), Optional.empty());
        Ordering ordering = new Ordering(table, table.columns(), rule.preferences(), types);

        List<TextTask.Survey> surveys = surveyAll(TextTask::survey);
        long rows = 0;
        for (TextTask.Survey survey : surveys) {
            splits.add(new TextJob.Split(spans.get(splits.size()), survey.slice(), rows));
            rows += survey.slice().rows();
            keylessRows += survey.keylessRows();
            survey.testimony().ifPresent(ordering::hear);
        }
        // No encoding is kept from the survey, so a lost bet takes no second reading, only a second verdict.
        if (!ordering.confirm(List.of())) {
            ordering.confirm(List.of());
        }
        learnMembers(surveys);
        job = job.knowing(job.members(), Optional.of(ordering.newEncoder().testimony()));
    }

    private List<TextJob.Span> spans(List<TextInput> inputs) {
        long total = inputs.stream().mapToLong(TextInput::size).sum();
        long share = Math.max(4 << 20, total / spark.sparkContext().defaultParallelism() + 1);
        long length = Math.min(share, spark.sessionState().conf().filesMaxPartitionBytes());
        List<TextJob.Span> all = new ArrayList<>();
        for (int index = 0; index < inputs.size(); index++) {
            TextInput input = inputs.get(index);
            TextFile file = table.files().get(index);
            long first = file.layout().rowsStart();
            long step = input.isAsStored() ? length : input.size();
            for (long from = first; from < input.size(); from += step) {
                long stop = Math.min(input.size(), from + step);
                all.add(new TextJob.Span(
                        input, file.origin(), from, stop, from == first ? from : TextJob.Span.UNKNOWN));
            }
        }
        return all;
    }

    private void learnMembers(List<TextTask.Survey> surveys) {
        List<String> members = surveys.stream()
                .flatMap(survey -> survey.members().stream())
                .distinct()
                .toList();
        table.declare(members);
        job = job.knowing(members, Optional.empty());
    }

    private List<TextTask.Survey> surveyAll(Reading reading) {
        List<TextTask.Survey> surveys = new ArrayList<>(survey(spans, reading));
        while (true) {
            Map<Integer, TextJob.Span> again = new LinkedHashMap<>();
            for (int index = 0; index < spans.size(); index++) {
                Slice slice = surveys.get(index).slice();
                Slice before = spans.get(index).start() == TextJob.Span.UNKNOWN
                        ? surveys.get(index - 1).slice()
                        : null;
                if (before != null && before.fault().isEmpty() && before.end() != slice.start()) {
                    again.put(index, spans.get(index).startingAt(before.end()));
                } else if (again.isEmpty() && slice.fault().isPresent()) {
                    throw slice.fault().get();
                }
            }
            if (again.isEmpty()) {
                return surveys;
            }
            Iterator<TextTask.Survey> redone =
                    survey(List.copyOf(again.values()), reading).iterator();
            again.keySet().forEach(index -> surveys.set(index, redone.next()));
        }
    }

    private interface Reading extends Serializable {
        TextTask.Survey of(TextTask task);
    }

    private List<TextTask.Survey> survey(List<TextJob.Span> some, Reading reading) {
        Opener opener = opener();
        return TextJob.each(spark, some, span -> reading.of(opener.open(span)));
    }

    /** Starts a task's work in an executor. */
    interface Opener extends Serializable {
        TextTask open(TextJob.Span span);
    }

    Opener opener() {
        Parcel<TextJob> known = Parcel.of(job);
        Broadcast<SerializableConfiguration> shared = hadoop;
        return span -> new TextTask(known.open(), span, shared.value().value());
    }

    List<TextJob.Split> all() {
        return splits;
    }

    /** Takes the counts of the entries, among which a keyless row has a key of its own. */
    TextSummary counts(Summary ranked) {
        return new TextSummary(
                new Summary(
                        ranked.rowsRead(),
                        ranked.rowsKept(),
                        ranked.rowsRemoved(),
                        ranked.duplicateKeys(),
                        keylessRows,
                        ranked.tiedKeys()),
                splits.stream().mapToLong(split -> split.slice().shortRows()).sum(),
                splits.stream().mapToLong(split -> split.slice().blankLines()).sum() + table.underlines(),
                table.titleLines(),
                splits.stream().mapToLong(split -> split.slice().emptyRows()).sum());
    }

    Subject entries(Deduplicator deduplicator, Origin.Depth depth) {
        Opener opener = opener();
        JavaRDD<InternalRow> entries = TextJob.tasks(spark, splits).flatMap(parcel -> {
            TextJob.Split split = parcel.open();
            return opener.open(split.span()).entries(split, depth);
        });
        return Entries.of(spark, entries, deduplicator);
    }

    /** Every cell as a string, and each row's id in a last column. */
    Subject cells(Deduplicator deduplicator) {
        StructType type = new StructType(table.columns().names().stream()
                .map(name -> DataTypes.createStructField(name, DataTypes.StringType, true))
                .toArray(StructField[]::new));
        Relation relation = Sql.relation(table.columns().source(), type);
        // The order was settled on the typed values, and means nothing for these strings.
        Rule unordered = deduplicator.rule().toBuilder().order(List.of()).build();
        String id = new RuleTerms(unordered, relation).helper("row_id");
        Opener opener = opener();
        JavaRDD<InternalRow> cells = TextJob.tasks(spark, splits).flatMap(parcel -> {
            TextJob.Split split = parcel.open();
            return opener.open(split.span()).cells(split);
        });
        return new Subject(
                Sql.dataset(spark, cells, type.add(id, DataTypes.LongType, false)),
                unordered,
                relation.withRowOrder(List.of(id)),
                Optional.of(id),
                deduplicator.partitions());
    }

    /** The rows with these ids, and their lines. */
    Map<Long, Findings.Row> fetch(long[] ids) {
        Opener opener = opener();
        List<TextTask.Excerpt> excerpts = ids.length == 0
                ? List.of()
                : TextJob.each(spark, splits, split -> opener.open(split.span()).excerpt(split, ids));
        Map<Long, Findings.Row> rows = new HashMap<>();
        long line = 1;
        for (int index = 0; index < excerpts.size(); index++) {
            long first = spans.get(index).start() == TextJob.Span.UNKNOWN ? line : 1;
            excerpts.get(index)
                    .rows()
                    .forEach((id, row) ->
                            rows.put(id, new Findings.Row(row.source(), first + row.line(), false, row.cells())));
            line = first + excerpts.get(index).lines();
        }
        return rows;
    }
}
