package dev.keepone.files.write;

import dev.keepone.core.Rule;
import dev.keepone.files.engine.BlockReader;
import dev.keepone.files.engine.Decision;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Output;
import dev.keepone.files.scan.LineEnds;
import dev.keepone.files.scan.Table;
import java.util.Optional;

/** Writes an output in parts, for an engine that decides elsewhere. Parts can be joined, compressed or not. */
public final class PartWriter {
    private final Table table;
    private final Sink sink;

    /**
     * What a part holds.
     *
     * @param endsOpen whether its last line has no line end, which it needs if more rows are to follow
     */
    public record Written(long rows, boolean endsOpen) {}

    private PartWriter(Table table, Sink sink) {
        this.table = table;
        this.sink = sink;
    }

    /** The destination gives only the form. The text goes to the output. */
    public static PartWriter ofSurvivors(Table table, Rule rule, Destination form, Output output) {
        Selection selection = rule.writesAllRows() ? Selection.ALL : Selection.KEPT;
        Shape shape = table.isEmpty() ? Shape.unchanged(table.columns()) : Shape.of(rule, table.columns());
        return new PartWriter(table, new Sink(output, selection, shape, Target.of(table, form)));
    }

    public static PartWriter ofRemoved(Table table, Destination form, Output output) {
        Shape shape = Shape.unchanged(table.columns());
        return new PartWriter(table, new Sink(output, Selection.REMOVED, shape, Target.of(table, form)));
    }

    /** Writes any byte order mark and header. */
    public Written writeHeader(Optional<Decision> ofNoRows) {
        Bytes header = ofNoRows.map(decision -> renderer(decision).header()).orElseGet(Bytes::new);
        sink.writeHeader(header);
        return new Written(0, endsOpen(header));
    }

    public Written writeRows(Decision decision) {
        Renderer renderer = renderer(decision);
        BlockReader block = decision.newReader();
        boolean open = false;
        for (int index = 0; index < decision.blockCount(); index++) {
            block.select(index);
            Bytes text = renderer.render(block);
            if (text.length() > 0) {
                open = endsOpen(text);
                write(text);
            }
        }
        return new Written(renderer.rowsWritten(), open);
    }

    public void endLine() {
        Bytes text = new Bytes();
        text.add(table.lineEnd());
        write(text);
    }

    private void write(Bytes text) {
        sink.pack(text);
        sink.write(text);
    }

    private Renderer renderer(Decision decision) {
        return new Renderer(table, decision, sink.selection(), sink.shape(), sink.target());
    }

    private static boolean endsOpen(Bytes text) {
        return text.length() > 0 && !LineEnds.isLineEnd(text.array()[text.length() - 1]);
    }
}
