package dev.keepone.parquet;

import dev.keepone.core.Columns;
import dev.keepone.core.Findings;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.OrderTerm;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import dev.keepone.core.sql.Profiler;
import dev.keepone.files.engine.Listing;
import dev.keepone.files.engine.Overview;
import dev.keepone.files.engine.Resources;
import dev.keepone.files.engine.Tuning;
import dev.keepone.files.engine.TypedJudge;
import dev.keepone.files.engine.Verdict;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Outputs;
import dev.keepone.files.io.Progress;
import dev.keepone.files.scan.Fault;
import dev.keepone.parquet.pages.PageTable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Applies rules to Parquet files: with the text engine's partitions where the compared columns are plain, and else with
 * the generator's SQL in DuckDB. Immutable; failures are {@link KeeponeException}s.
 */
public final class ParquetEngine {
    private final Resources resources;
    private final Progress progress;
    private final Tuning tuning;

    /** What a run did, the input's columns, and where the original is if it was replaced. */
    public record Result(Summary summary, Columns columns, Optional<Path> backup) {}

    public ParquetEngine(Resources resources, Progress progress) {
        this(resources, progress, Tuning.DEFAULT);
    }

    ParquetEngine(Resources resources, Progress progress, Tuning tuning) {
        this.tuning = tuning;
        this.resources = resources;
        this.progress = progress;
    }

    /** Writes the survivors and, if asked, the other rows. No file changes unless all goes well. */
    public Result run(Rule rule, ParquetFiles files, Destination survivors, Optional<Destination> removed) {
        if (survivors instanceof Destination.InPlace && !files.folders().isEmpty()) {
            throw new KeeponeException("--in-place needs exactly one named file. For a folder or a pattern, use -o.");
        }
        Export survivorsForm = Export.to(survivors);
        Optional<Export> removedForm = removed.map(Export::to);
        try (Outputs outputs = new Outputs(rule, files.inputs(), survivors, removed)) {
            Result done = withInput(rule, files, input -> {
                Summary summary = write(rule, input, survivorsForm, removedForm, outputs);
                outputs.finish();
                return new Result(summary, input.dataset().columns(), Optional.empty());
            });
            return new Result(done.summary(), done.columns(), outputs.commit());
        }
    }

    private Summary write(Rule rule, OpenInput input, Export survivors, Optional<Export> removed, Outputs outputs) {
        ResultWriter writer = new ResultWriter(input, resources, progress);
        if (rule.writesAllRows()) {
            Ranking ranking = ranking(rule, input);
            rule.maxRemoved().ifPresent(limit -> limit.enforce(ranking.verdict().summary()));
            writer.writeAllRows(rule, ranking, survivors, outputs.survivors());
            return ranking.verdict().summary();
        }
        Verdict verdict = judge(rule, input.dataset(), List.of())
                .map(TypedJudge::decide)
                .orElseGet(() -> ranking(rule, input).verdict());
        rule.maxRemoved().ifPresent(limit -> limit.enforce(verdict.summary()));
        outputs.removed().ifPresent(output -> writer.writeRemoved(verdict.losers(), removed.orElseThrow(), output));
        writer.writeSurvivors(rule, verdict.losers(), survivors, outputs.survivors());
        return verdict.summary();
    }

    /** Lists the largest groups with their winners, and tells exact copies from rows that conflict. */
    public Findings find(Rule rule, ParquetFiles files, Listing listing) {
        return withInput(rule, files, input -> {
            Optional<TypedJudge> judge =
                    judge(rule, input.dataset(), input.dataset().allColumns());
            if (judge.isPresent()) {
                return describe(rule, input, listing, judge.get().inspectRows(listing));
            }
            Ranking ranking = ranking(rule, input);
            Findings found = describe(rule, input, listing, new Groups(ranking, listing).comparingRows());
            return listing.profiled()
                    ? new Profiler(ranking.terms(), input.view().duckDb()::query).addTo(found)
                    : found;
        });
    }

    /** Lists the most repeated keys. It looks at nothing but the key. */
    public Findings check(Rule stated, ParquetFiles files, Listing listing) {
        Rule rule = stated.keyOnly();
        return withInput(rule, files, input -> {
            Overview overview = judge(rule, input.dataset(), List.of())
                    .map(judge -> judge.inspectKeys(listing))
                    .orElseGet(() -> new Groups(ranking(rule, input), listing).byKeysAlone());
            return describe(rule, input, listing, overview);
        });
    }

    private <T> T withInput(Rule rule, ParquetFiles files, Function<OpenInput, T> work) {
        try (TempFolder folder = new TempFolder(resources.tempDirectory());
                OpenInput input = new OpenInput(files, resources, folder)) {
            // A mistake in the result's columns should not wait for the ranking.
            rule.outputs(input.dataset().columns());
            for (OrderTerm term : rule.order()) {
                if (term.kind() != OrderTerm.Kind.ANY) {
                    input.dataset().requireSortable(input.dataset().columns().indexOf(term.column()));
                }
            }
            try {
                T result = work.apply(input);
                input.verifyUnchanged();
                return result;
            } catch (DistantTime distant) {
                throw distant.in(input.dataset());
            } catch (Fault notUtf8) {
                int file = input.dataset().fileOf(notUtf8.position());
                long row = notUtf8.position() - input.dataset().firstRows().get(file) + 1;
                throw new KeeponeException(
                        input.dataset().files().get(file).name() + ", row " + row + ": some text is not UTF-8, so it"
                                + " cannot be converted or have its case ignored. Write the file again with valid text.",
                        notUtf8);
            }
        }
    }

    /** The text engine's choosing, if the key, the order and some more columns can be read straight from the pages. */
    private Optional<TypedJudge> judge(Rule rule, Dataset dataset, List<Integer> more) {
        List<Integer> columns = TypedJudge.columnsOf(rule, dataset.columns(), more);
        return dataset.pages()
                .filter(table -> table.reads(columns)
                        && suitsOrder(table, rule)
                        && TypedJudge.readers(table, columns, resources) > 0)
                .map(table -> new TypedJudge(table, rule, resources, tuning, progress));
    }

    /** A column that does not is left to the SQL's refusal, which names its type. */
    private static boolean suitsOrder(PageTable table, Rule rule) {
        for (OrderTerm term : rule.order()) {
            if (!term.allowsText() && !table.holdsMeasures(table.columns().indexOf(term.column()))) {
                return false;
            }
        }
        return true;
    }

    private Ranking ranking(Rule rule, OpenInput input) {
        return new Ranking(input.view(), rule, resources.memory(), progress);
    }

    /** Reads in full only the rows that are listed. */
    private Findings describe(Rule rule, OpenInput input, Listing listing, Overview overview) {
        Dataset dataset = input.dataset();
        Columns columns = dataset.columns();
        NavigableSet<Long> listed = new TreeSet<>();
        for (Overview.Group group : overview.largest()) {
            listed.addAll(listing.whole() ? group.rows() : group.rows().subList(0, 1));
        }
        List<Integer> shown =
                listing.whole() ? dataset.allColumns() : rule.key().indexesIn(columns);
        Map<Long, List<@Nullable String>> cells = listed.isEmpty()
                ? Map.of()
                : dataset.pages()
                        .flatMap(table -> ListedRows.read(table, shown, listed, resources))
                        .orElseGet(() -> input.view().cellsOf(listed));
        return overview.describe(rule, columns, (row, wins) -> {
            int file = dataset.fileOf(row);
            return Findings.Row.of(
                    dataset.files().get(file).name(),
                    row - dataset.firstRows().get(file) + 1,
                    wins,
                    listed.contains(row) ? Objects.requireNonNull(cells.get(row)) : List.of());
        });
    }
}
