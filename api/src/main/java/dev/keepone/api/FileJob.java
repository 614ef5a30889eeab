package dev.keepone.api;

import dev.keepone.core.Findings;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import dev.keepone.files.TextEngine;
import dev.keepone.files.TextSummary;
import dev.keepone.files.engine.Listing;
import dev.keepone.files.engine.Resources;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Input;
import dev.keepone.files.io.Progress;
import dev.keepone.files.order.OrderType;
import dev.keepone.files.scan.Escapes;
import dev.keepone.files.scan.ReadOptions;
import dev.keepone.parquet.ParquetEngine;
import dev.keepone.parquet.ParquetFiles;
import dev.keepone.parquet.TextToParquet;
import dev.keepone.report.FindingsPage;
import dev.keepone.report.PageFile;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A rule on files, which go to the engine for their format. Immutable and thread-safe: each call that does work opens
 * the files anew, uses threads and temporary files of its own, and has ended and removed them when it returns.
 *
 * <p>An output's extension gives its format and compression. It appears whole or not at all, and is never an input.
 */
public final class FileJob {
    private final Rule rule;
    private final List<Input> inputs;
    private final Dedup dedup;
    private final Settings settings;

    private record Settings(ReadOptions read, Map<String, OrderType> types, Resources resources, Progress progress) {}

    /** What a run in place did, and where the original now is. */
    public record Replaced(Summary summary, Optional<Path> backup) {}

    private FileJob(Dedup dedup, List<Input> inputs, Settings settings) {
        this.rule = dedup.rule();
        this.inputs = inputs;
        this.dedup = dedup;
        this.settings = settings;
    }

    static FileJob of(Dedup dedup, List<Input> inputs) {
        if (inputs.isEmpty()) {
            throw new KeeponeException("There is no input. Name at least one file.");
        }
        Settings defaults = new Settings(ReadOptions.DEFAULT, Map.of(), Resources.defaults(), Progress.NONE);
        return new FileJob(dedup, List.copyOf(inputs), defaults);
    }

    @Internal
    public FileJob with(ReadOptions read, Map<String, OrderType> types, Resources resources, Progress progress) {
        return new FileJob(dedup, inputs, new Settings(read, Map.copyOf(types), resources, progress));
    }

    /** By default, whichever of comma, semicolon, tab and bar the file uses. */
    public FileJob delimiter(char separator) {
        ReadOptions old = settings.read;
        return reading(Optional.of(separator), old.headerLine(), old.encoding());
    }

    /** The sheet to read in a workbook, by its name or its number from 1. By default, the only one with data. */
    public FileJob sheet(String nameOrNumber) {
        return reading(settings.read.withSheet(Optional.of(nameOrNumber)));
    }

    /** The line, or a sheet's row, that holds the column names, from 1. By default, the first that is no title. */
    public FileJob headerLine(int line) {
        if (line < 1) {
            throw new KeeponeException("The header's line counts from 1.");
        }
        ReadOptions old = settings.read;
        return reading(old.separator(), OptionalInt.of(line), old.encoding());
    }

    /** Columns are then numbered from 1. */
    public FileJob noHeader() {
        ReadOptions old = settings.read;
        return reading(old.separator(), OptionalInt.of(ReadOptions.NO_HEADER), old.encoding());
    }

    /** Decodes the input and encodes the output. By default bytes pass through. */
    public FileJob encoding(Charset encoding) {
        ReadOptions old = settings.read;
        return reading(old.separator(), old.headerLine(), encoding);
    }

    /** The texts that stand for null, besides the empty one. */
    public FileJob nullValues(String... texts) {
        return reading(settings.read.withNullValues(List.of(texts)));
    }

    /** Whether a backslash starts an escape, as COPY and mysql --batch write them, or is text. */
    public FileJob backslashEscapes(boolean decoded) {
        Optional<Escapes> escapes = Optional.of(decoded ? Escapes.BACKSLASH : Escapes.NONE);
        return reading(settings.read.withEscapes(escapes));
    }

    /** Takes a line of only separators for a blank line. By default it is a row of nulls. */
    public FileJob skipEmptyRows() {
        return reading(settings.read.withEmptyRowsSkipped(true));
    }

    private FileJob reading(Optional<Character> separator, OptionalInt header, Charset encoding) {
        ReadOptions old = settings.read;
        return reading(new ReadOptions(
                old.format(),
                separator,
                header,
                old.quoted(),
                encoding,
                old.nullValues(),
                old.sheet(),
                old.escapes(),
                old.skipsEmptyRows()));
    }

    private FileJob reading(ReadOptions read) {
        return with(read, settings.types, settings.resources, settings.progress);
    }

    /** An order column's type, where its values leave doubt, such as {@code number:comma} or {@code timestamp:dmy}. */
    public FileJob type(String column, String type) {
        Map<String, OrderType> types = new LinkedHashMap<>(settings.types);
        types.put(column, OrderType.parse(type));
        return with(settings.read, types, settings.resources, settings.progress);
    }

    /** Spills to disk beyond this. The default is half of the heap, so set it if several jobs run at once. */
    public FileJob memory(long bytes) {
        return using(new Resources(bytes, settings.resources.tempDirectory(), settings.resources.threads()));
    }

    public FileJob tempDirectory(Path directory) {
        return using(new Resources(settings.resources.memory(), directory, settings.resources.threads()));
    }

    /** By default, one for each processor. */
    public FileJob threads(int count) {
        return using(new Resources(settings.resources.memory(), settings.resources.tempDirectory(), count));
    }

    private FileJob using(Resources resources) {
        return with(settings.read, settings.types, resources, settings.progress);
    }

    public Summary writeTo(Path survivors) {
        return run(new Destination.File(survivors), Optional.empty()).counts().summary();
    }

    /** Writes the other rows too, so that the two files together are the input. */
    public Summary writeTo(Path survivors, Path removed) {
        return run(new Destination.File(survivors), Optional.of(new Destination.File(removed)))
                .counts()
                .summary();
    }

    /** The stream stays the caller's: it is flushed and left open. After a failure it may hold some of the rows. */
    public Summary writeTo(OutputStream survivors) {
        return run(new Destination.Stream("the output stream", survivors), Optional.empty())
                .counts()
                .summary();
    }

    /** Replaces the one input, and keeps the original beside it under a name that overwrites nothing. */
    public Replaced inPlace() {
        if (inputs.size() != 1 || !(inputs.getFirst() instanceof Input.File file)) {
            throw new KeeponeException("A run in place needs exactly one file. Write several to a new one.");
        }
        TextEngine.Result result = run(new Destination.InPlace(file.path()), Optional.empty());
        return new Replaced(result.counts().summary(), result.backup());
    }

    /** Lists the largest groups of duplicates with their winners, and writes nothing. */
    public Findings find(int groups, int rowsInEach) {
        return find(new Listing(groups, rowsInEach)).findings();
    }

    /** As {@link #find(int, int)}, with a {@link Findings#profile}, and writes it all as one self-contained web page. */
    public Findings findAsHtml(Path page, int groups, int rowsInEach) {
        return findAsHtml(new Destination.File(page), groups, rowsInEach).findings();
    }

    /** Lists the most repeated keys, looking at nothing but the key. The key is unique if the summary counts none. */
    public Findings check(int groups) {
        return check(new Listing(groups, 1)).findings();
    }

    @Internal
    public TextEngine.Result run(Destination survivors, Optional<Destination> removed) {
        ParquetFiles files = ParquetFiles.among(inputs);
        if (files.isParquet()) {
            ParquetEngine.Result result = parquet().run(rule, files, survivors, removed);
            return new TextEngine.Result(counts(result.summary()), result.columns(), result.backup());
        }
        if (ParquetFiles.asksForParquet(survivors)
                || (removed.isPresent() && ParquetFiles.asksForParquet(removed.get()))) {
            TextToParquet converter = new TextToParquet(settings.resources, settings.progress);
            return text().run(rule, files.inputs(), survivors, removed, Optional.of(converter));
        }
        return text().run(rule, files.inputs(), survivors, removed);
    }

    @Internal
    public TextEngine.Survey find(Listing listing) {
        return find(ParquetFiles.among(inputs), listing);
    }

    private TextEngine.Survey find(ParquetFiles files, Listing listing) {
        return files.isParquet()
                ? survey(parquet().find(rule, files, listing))
                : text().find(rule, files.inputs(), listing);
    }

    @Internal
    public TextEngine.Survey findAsHtml(Destination page, int groups, int rowsInEach) {
        ParquetFiles files = ParquetFiles.among(inputs);
        try (PageFile file = new PageFile(page, files.inputs())) {
            TextEngine.Survey survey = find(files, new Listing(groups, rowsInEach, true));
            file.write(FindingsPage.of(
                    survey.findings(), rule, inputs.stream().map(Input::name).toList(), dedup.warnings()));
            return survey;
        }
    }

    @Internal
    public TextEngine.Survey check(Listing listing) {
        ParquetFiles files = ParquetFiles.among(inputs);
        return files.isParquet()
                ? survey(parquet().check(rule, files, listing))
                : text(settings.types).check(rule, files.inputs(), listing);
    }

    private TextEngine text() {
        return text(dedup.orderTypes(settings.types));
    }

    private TextEngine text(Map<String, OrderType> types) {
        return new TextEngine(settings.read, types, settings.resources, settings.progress);
    }

    private ParquetEngine parquet() {
        if (!settings.read.isDefault() || !settings.types.isEmpty()) {
            throw new KeeponeException("Parquet states its own columns, types and nulls, so it takes no option for"
                    + " reading text, such as --type, --null-value or -d. Leave them out, or convert it to CSV first.");
        }
        return new ParquetEngine(settings.resources, settings.progress);
    }

    private static TextEngine.Survey survey(Findings findings) {
        return new TextEngine.Survey(counts(findings.summary()), findings);
    }

    private static TextSummary counts(Summary summary) {
        return new TextSummary(summary);
    }
}
