package dev.keepone.parquet;

import dev.keepone.core.Columns;
import dev.keepone.core.Projection;
import dev.keepone.core.Rule;
import dev.keepone.files.TextEngine;
import dev.keepone.files.engine.Resources;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Input;
import dev.keepone.files.io.Output;
import dev.keepone.files.io.Outputs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Runs a rule on text with Parquet among the outputs. The text engine reads and decides, as on every other path, and
 * its result is then converted.
 */
public final class TextToParquet {
    private final TextEngine engine;
    private final Resources resources;

    public TextToParquet(TextEngine engine, Resources resources) {
        this.engine = engine;
        this.resources = resources;
    }

    /** As {@link TextEngine#run}. */
    public TextEngine.Result run(Rule rule, List<Input> inputs, Destination survivors, Optional<Destination> removed) {
        try (Outputs outputs = new Outputs(rule, inputs, survivors, removed);
                TempFolder folder = new TempFolder(resources.tempDirectory())) {
            Path kept = staged(folder, "kept", survivors, inputs);
            Optional<Path> lost = removed.map(destination -> staged(folder, "removed", destination, inputs));
            TextEngine.Result result =
                    engine.run(rule, inputs, new Destination.File(kept), lost.map(Destination.File::new));
            Columns columns = result.columns();
            List<String> names = new ArrayList<>();
            if (columns.size() > 0) {
                rule.outputs(columns).stream().map(Projection.Output::name).forEach(names::add);
            }
            Optional<String> rank = rule.rank().map(Rule.Rank::column);
            rank.ifPresent(names::add);
            deliver(kept, names, survivors, outputs.survivors(), folder);
            if (lost.isPresent()) {
                deliver(
                        lost.get(),
                        columns.names(),
                        removed.orElseThrow(),
                        outputs.removed().orElseThrow(),
                        folder);
            }
            outputs.finish();
            return new TextEngine.Result(result.counts(), columns, outputs.commit());
        }
    }

    /** The text engine goes by a file's name, so a stand-in ends in the same one. */
    private static Path staged(TempFolder folder, String role, Destination destination, List<Input> inputs) {
        if (ParquetFiles.asksForParquet(destination)) {
            return folder.resolve(role + ".jsonl");
        }
        if (destination instanceof Destination.Stream) {
            return folder.resolve(role);
        }
        String name =
                destination instanceof Destination.InPlace ? inputs.get(0).name() : ParquetFiles.nameOf(destination);
        return folder.resolve(role + "-" + Path.of(name).getFileName());
    }

    private void deliver(Path staged, List<String> names, Destination destination, Output output, TempFolder folder) {
        if (!ParquetFiles.asksForParquet(destination)) {
            TempFolder.move(staged, output);
            return;
        }
        try (EmbeddedDuckDb duckDb = new EmbeddedDuckDb(resources, folder)) {
            List<Export.Value> values = new JsonLines(staged, names).load(duckDb);
            Export.to(destination).write(duckDb, values, "FROM " + JsonLines.TABLE, folder, output);
        }
    }
}
