package dev.keepone.spark;

import dev.keepone.core.Rule;
import dev.keepone.files.engine.Decision;
import dev.keepone.files.engine.Slice;
import dev.keepone.files.engine.SliceReader;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Output;
import dev.keepone.files.scan.Table;
import dev.keepone.files.write.PartWriter;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * How the parts of a text input's output are written.
 *
 * @param name a file name that gives the format and compression; empty for the input's format, uncompressed
 * @param hasHeader whether each part stands alone
 */
record TextForm(Origin.Side side, String name, boolean hasHeader) {
    private static final Slice NO_ROWS = new Slice(0, 0, List.of(), 0, 0, 0, 0, Optional.empty());

    PartWriter writer(Table table, Rule rule, OutputStream out) {
        Destination stream = new Destination.Stream("the output", out);
        Destination form = name.isEmpty() ? stream : new Destination.File(Path.of(name));
        return side == Origin.Side.SURVIVORS
                ? PartWriter.ofSurvivors(table, rule, form, Output.open(stream))
                : PartWriter.ofRemoved(table, form, Output.open(stream));
    }

    void writeHeader(Table table, SliceReader reader, PartWriter writer, boolean rowsFollow) {
        Decision none = reader.decision(NO_ROWS, row -> false, Optional.empty());
        if (writer.writeHeader(Optional.of(none)).endsOpen() && rowsFollow) {
            writer.endLine();
        }
    }
}
