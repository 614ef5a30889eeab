package dev.keepone.parquet;

import dev.keepone.core.Columns;
import dev.keepone.core.Findings;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import dev.keepone.files.engine.Listing;
import dev.keepone.files.engine.Resources;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Failures;
import dev.keepone.files.io.FileState;
import dev.keepone.files.io.Input;
import dev.keepone.files.io.Outputs;
import dev.keepone.files.io.Progress;
import dev.keepone.parquet.pages.Footer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** Applies rules to Parquet files. Immutable; failures are {@link KeeponeException}s. */
public final class ParquetEngine {
    private final Resources resources;
    private final Progress progress;

    /** What a run did, the input's columns, and where the original is if it was replaced. */
    public record Result(Summary summary, Columns columns, Optional<Path> backup) {}

    public ParquetEngine(Resources resources, Progress progress) {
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
            Ranking done = withRanking(rule, files, (ranking, folder) -> {
                rule.maxRemoved().ifPresent(limit -> limit.enforce(ranking.summary()));
                ResultWriter writer = new ResultWriter(ranking, folder, resources, progress);
                outputs.removed().ifPresent(output -> writer.writeRemoved(removedForm.orElseThrow(), output));
                writer.writeSurvivors(rule, survivorsForm, outputs.survivors());
                outputs.finish();
                return ranking;
            });
            return new Result(done.summary(), done.dataset().columns(), outputs.commit());
        }
    }

    /** Lists the largest groups with their winners, and tells exact copies from rows that conflict. */
    public Findings find(Rule rule, ParquetFiles files, Listing listing) {
        return withRanking(rule, files, (ranking, folder) -> new Groups(ranking, listing).comparingRows());
    }

    /** Lists the most repeated keys. It looks at nothing but the key. */
    public Findings check(Rule rule, ParquetFiles files, Listing listing) {
        return withRanking(rule.keyOnly(), files, (ranking, folder) -> new Groups(ranking, listing).byKeysAlone());
    }

    private <T> T withRanking(Rule rule, ParquetFiles files, BiFunction<Ranking, TempFolder, T> work) {
        try (TempFolder folder = new TempFolder(resources.tempDirectory())) {
            List<FileState> states = new ArrayList<>();
            List<Footer> footers = new ArrayList<>();
            for (Input input : files.inputs()) {
                Input.File file = onDisk(input, folder.resolve("piped-" + states.size()));
                states.add(new FileState(file));
                footers.add(Footer.read(file.name(), file.path()));
            }
            try (EmbeddedDuckDb duckDb = new EmbeddedDuckDb(resources, folder)) {
                Dataset dataset = new Dataset(duckDb, footers, files.folders());
                // A mistake in the result's columns should not wait for the ranking.
                rule.outputs(dataset.columns());
                T result = work.apply(new Ranking(dataset, rule, resources.memory(), progress), folder);
                states.forEach(FileState::verifyUnchanged);
                return result;
            }
        }
    }

    /** Parquet is read from its end, so a stream has to be stored first. */
    static Input.File onDisk(Input input, Path copy) {
        if (input instanceof Input.File file) {
            return file;
        }
        try (InputStream in = ((Input.Stream) input).stream()) {
            Files.copy(in, copy);
            return new Input.File(input.name(), copy);
        } catch (IOException e) {
            throw Failures.cannot("store " + input.name() + " in " + copy, e, "Choose another place with --temp-dir.");
        }
    }
}
