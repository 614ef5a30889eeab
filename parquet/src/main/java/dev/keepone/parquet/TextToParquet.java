package dev.keepone.parquet;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Projection;
import dev.keepone.core.Wording;
import dev.keepone.files.engine.Crew;
import dev.keepone.files.engine.Resources;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Output;
import dev.keepone.files.io.Progress;
import dev.keepone.files.write.ChosenRows;
import dev.keepone.files.write.Converter;
import dev.keepone.parquet.pages.TableWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.apache.parquet.format.SchemaElement;

/** Writes as Parquet the rows that the text engine has chosen, straight from its blocks. */
public final class TextToParquet implements Converter {
    /** How much text makes a row group, where there is memory for it. */
    private static final long TEXT_IN_GROUP = 32 << 20;

    private final Resources resources;
    private final Progress progress;

    public TextToParquet(Resources resources, Progress progress) {
        this.resources = resources;
        this.progress = progress;
    }

    @Override
    public boolean takes(Destination destination) {
        return ParquetFiles.asksForParquet(destination);
    }

    @Override
    public KeeponeException withoutColumns() {
        return JsonLines.withoutColumns();
    }

    @Override
    public void write(ChosenRows rows, Output output) {
        List<String> names = new ArrayList<>();
        for (Projection.Output column : rows.columns()) {
            names.add(column.name());
        }
        rows.rankColumn().ifPresent(names::add);
        if (names.isEmpty()) {
            throw withoutColumns();
        }
        Export.requireDistinct(names);
        List<JsonType.Settled> types = typesOf(rows);
        List<SchemaElement> schema = new ArrayList<>();
        for (String name : names) {
            if (name.contains("\ufffd")) {
                throw new KeeponeException("The column name " + Wording.quote(name)
                        + " is not UTF-8, as names in Parquet are. Give --encoding, such as windows-1252.");
            }
            schema.add((schema.size() < types.size() ? types.get(schema.size()) : JsonType.Settled.LONG).column(name));
        }
        List<TextCells> sources = new ArrayList<>();
        while (sources.size() < rows.threads()) {
            sources.add(new TextCells(rows, types));
        }
        // A thread holds its row group twice over, in buffers that may be half empty.
        long text = Math.min(TEXT_IN_GROUP, resources.memory() / 8 / rows.threads());
        long blocksInGroup = Math.min(rows.blocks(), text * rows.blocks() / Math.max(1, rows.inputSize()));
        TableWriter writer = new TableWriter(schema, rows.blocks(), (int) Math.max(1, blocksInGroup));
        rows.verify(writer.write(sources, output, progress));
    }

    /** A delimited cell is always text. A JSON member takes a look at all its values. */
    private List<JsonType.Settled> typesOf(ChosenRows rows) {
        List<List<JsonType>> found = new ArrayList<>();
        List<IntConsumer> workers = new ArrayList<>();
        while (workers.size() < rows.threads()) {
            List<JsonType> types =
                    rows.columns().stream().map(column -> new JsonType()).toList();
            TextCells cells = new TextCells(rows, List.of());
            found.add(types);
            workers.add(block -> cells.noteTypes(block, types));
        }
        new Crew(rows.isJson() ? rows.blocks() : 0).run(workers);
        List<JsonType.Settled> settled = new ArrayList<>();
        for (int column = 0; column < rows.columns().size(); column++) {
            JsonType type = new JsonType();
            for (List<JsonType> types : found) {
                type.addAll(types.get(column));
            }
            settled.add(type.settle());
        }
        return settled;
    }
}
