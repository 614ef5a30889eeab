package dev.keepone.cli;

import dev.keepone.core.Findings;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import dev.keepone.files.TextEngine;
import dev.keepone.files.TextSummary;
import dev.keepone.files.engine.Listing;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Input;
import dev.keepone.files.io.Progress;
import dev.keepone.files.scan.ReadOptions;
import dev.keepone.parquet.ParquetEngine;
import dev.keepone.parquet.ParquetFiles;
import dev.keepone.parquet.TextToParquet;
import java.util.List;
import java.util.Optional;

/** Hands a job on files to the engine for their format. */
record FileEngine(FileOptions options, Progress progress) {
    TextEngine.Result run(Rule rule, List<Input> inputs, Destination survivors, Optional<Destination> removed) {
        ParquetFiles files = ParquetFiles.among(inputs);
        if (files.isParquet()) {
            ParquetEngine.Result result = parquet().run(rule, files, survivors, removed);
            return new TextEngine.Result(counts(result.summary()), result.columns(), result.backup());
        }
        TextEngine text = options.textEngine(progress);
        if (ParquetFiles.asksForParquet(survivors)
                || (removed.isPresent() && ParquetFiles.asksForParquet(removed.get()))) {
            return new TextToParquet(text, options.resources()).run(rule, files.inputs(), survivors, removed);
        }
        return text.run(rule, files.inputs(), survivors, removed);
    }

    TextEngine.Survey find(Rule rule, List<Input> inputs, Listing listing) {
        ParquetFiles files = ParquetFiles.among(inputs);
        return files.isParquet()
                ? survey(parquet().find(rule, files, listing))
                : options.textEngine(progress).find(rule, files.inputs(), listing);
    }

    TextEngine.Survey check(Rule rule, List<Input> inputs, Listing listing) {
        ParquetFiles files = ParquetFiles.among(inputs);
        return files.isParquet()
                ? survey(parquet().check(rule, files, listing))
                : options.textEngine(progress).check(rule, files.inputs(), listing);
    }

    private ParquetEngine parquet() {
        if (!options.readOptions().equals(ReadOptions.DEFAULT)
                || !options.orderTypes().isEmpty()) {
            throw new KeeponeException("Parquet states its own columns, types and nulls, so it takes no option for"
                    + " reading text, such as --type, --null-value or -d. Leave them out, or convert it to CSV first.");
        }
        return new ParquetEngine(options.resources(), progress);
    }

    private static TextEngine.Survey survey(Findings findings) {
        return new TextEngine.Survey(counts(findings.summary()), findings);
    }

    private static TextSummary counts(Summary summary) {
        return new TextSummary(summary, 0, 0, 0);
    }
}
