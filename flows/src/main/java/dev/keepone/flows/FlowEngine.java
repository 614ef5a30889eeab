package dev.keepone.flows;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Summary;
import dev.keepone.core.flow.Derivation;
import dev.keepone.files.engine.Resources;
import dev.keepone.files.io.Progress;
import dev.keepone.files.io.Scratch;
import dev.keepone.files.order.OrderType;
import dev.keepone.files.scan.ReadOptions;
import dev.keepone.parquet.EmbeddedDuckDb;
import dev.keepone.parquet.TempFolder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs flows on files. Immutable; failures are {@link KeeponeException}s, and leave every file as it was. */
public record FlowEngine(ReadOptions options, Map<String, OrderType> types, Resources resources, Progress progress) {
    /**
     * What a run did.
     *
     * @param summary that of the flow's one deduplication; else the rows read, and what all of them remove
     * @param written the rows of each outlet
     * @param notes sentences on values that were changed, and on where the run departs from the job
     */
    public record Result(Summary summary, Map<String, Long> written, List<String> notes, Optional<Path> backup) {}

    public Result run(FlowJob job) {
        try (Targets targets = new Targets(job);
                TempFolder folder = new TempFolder(resources.tempDirectory());
                Scratch scratch = new Scratch(resources.tempDirectory());
                EmbeddedDuckDb duckDb = new EmbeddedDuckDb(resources, folder)) {
            return new Execution(job, new Workshop(this, duckDb, folder, scratch)).run(targets);
        } catch (KeeponeException e) {
            // A conversion stops the query with a message of keepone's own.
            throw Derivation.explain(String.valueOf(e.getMessage()))
                    .map(reason -> new KeeponeException(reason, e))
                    .orElse(e);
        }
    }
}
