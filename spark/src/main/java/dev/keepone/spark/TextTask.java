package dev.keepone.spark;

import dev.keepone.core.Columns;
import dev.keepone.core.Findings;
import dev.keepone.core.Key;
import dev.keepone.core.Match;
import dev.keepone.core.Rule;
import dev.keepone.files.engine.BlockReader;
import dev.keepone.files.engine.Resources;
import dev.keepone.files.engine.Slice;
import dev.keepone.files.engine.SliceReader;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Scratch;
import dev.keepone.files.order.OrderEncoder;
import dev.keepone.files.order.Ordering;
import dev.keepone.files.order.Testimony;
import dev.keepone.files.scan.Cell;
import dev.keepone.files.scan.LineEnds;
import dev.keepone.files.scan.Rows;
import dev.keepone.files.scan.Table;
import dev.keepone.files.scan.TextFile;
import dev.keepone.files.write.PartWriter;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.util.TaskCompletionListener;

/** One task's work on a span of text. All the reading, typing and writing is the text engine's. */
final class TextTask {
    private final TextJob job;
    private final Rule rule;
    private final TextJob.Span span;
    private final Table table;
    private final TextFile file;
    private final SliceReader reader;

    /** What a first reading of a span found. The members are those of JSON Lines. */
    record Survey(Slice slice, List<String> members, Optional<Testimony> testimony, long keylessRows) {}

    /** A split's number of lines, and some of its rows with their lines counted from its start. */
    record Excerpt(long lines, Map<Long, Findings.Row> rows) {}

    /** What it opens is closed when Spark's task ends. */
    TextTask(TextJob job, TextJob.Span span, Configuration hadoop) {
        this.job = job;
        this.span = span;
        rule = job.rule();
        List<TextInput.Reader> readers = Stream.of(job.first(), span.input())
                .distinct()
                .map(input -> input.reader(hadoop))
                .toList();
        Scratch scratch = new Scratch(Resources.defaults().tempDirectory());
        TaskContext.get().addTaskCompletionListener((TaskCompletionListener) _ -> {
            readers.forEach(TextInput.Reader::close);
            scratch.close();
        });
        table = new Table(readers.stream().map(TextInput.Reader::source).toList(), job.options(), rule.namedColumns());
        table.declare(job.members());
        TextFile own = table.files().getLast();
        file = new TextFile(own.source(), span.origin(), own.layout());
        reader = new SliceReader(table, file, scratch);
    }

    private long start() {
        return span.start() == TextJob.Span.UNKNOWN ? reader.guessStart(span.from()) : span.start();
    }

    /** Finds the rows, and looks at none of their values. */
    Survey skim() {
        Slice slice = reader.survey(start(), span.stop(), _ -> {});
        return new Survey(slice, members(), Optional.empty(), 0);
    }

    Survey survey() {
        OrderEncoder order = ordering().newEncoder();
        SliceReader.Keys keys = reader.keys(table.columns(), rule);
        Bytes encoded = new Bytes();
        long[] keyless = {0};
        Slice slice = reader.survey(start(), span.stop(), rows -> {
            for (int row = 0; row < rows.count(); row++) {
                encoded.clear();
                order.add(rows, row, encoded);
                keyless[0] += rule.sparesKeylessRows() && !keys.add(rows, row, encoded) ? 1 : 0;
            }
        });
        return new Survey(slice, members(), Optional.of(order.testimony()), keyless[0]);
    }

    private List<String> members() {
        return table.isJson() ? table.columns().names() : List.of();
    }

    private Ordering ordering() {
        Ordering ordering = new Ordering(table, table.columns(), rule.preferences(), job.types());
        job.readings().ifPresent(ordering::hear);
        return ordering;
    }

    /** The rows of {@link Entries}. */
    Iterator<InternalRow> entries(TextJob.Split split, Origin.Depth depth) {
        Columns columns = table.columns();
        SliceReader.Keys keys = reader.keys(columns, rule);
        SliceReader.Keys contents = reader.keys(columns, Key.WHOLE_ROW, Match.EXACT);
        OrderEncoder order = ordering().newEncoder();
        Bytes bytes = new Bytes();
        int terms = rule.order().size();
        return map(split, (rows, row, id) -> {
            Object[] values = new Object[Entries.FIRST_TERM + terms];
            values[0] = id;
            bytes.clear();
            bytes.add(0);
            if (!keys.add(rows, row, bytes) && rule.sparesKeylessRows()) {
                // A key of its own.
                bytes.clear();
                bytes.add(1);
                bytes.addSortable(id, Long.BYTES);
            }
            values[1] = bytes.toArray();
            bytes.clear();
            if (depth == Origin.Depth.ROWS) {
                contents.add(rows, row, bytes);
            }
            values[2] = bytes.toArray();
            for (int term = 0; term < terms; term++) {
                bytes.clear();
                order.addTerm(term, rows, row, bytes);
                values[Entries.FIRST_TERM + term] = OrderEncoder.isNull(bytes) ? null : bytes.toArray();
            }
            return new GenericInternalRow(values);
        });
    }

    /** Each row's cells as text, and then its id. */
    Iterator<InternalRow> cells(TextJob.Split split) {
        int count = table.columns().size();
        Cell cell = table.newCell();
        return map(split, (rows, row, id) -> {
            if (row == 0) {
                rows.refuseEscapes(cell);
            }
            Object[] values = new Object[count + 1];
            for (int column = 0; column < count; column++) {
                rows.read(row, column, cell);
                values[column] = cell.isNull()
                        ? null
                        : UTF8String.fromString(cell.exactText(rows.positionOf(row), "a typed column"));
            }
            values[count] = id;
            return new GenericInternalRow(values);
        });
    }

    private interface RowMapper {
        InternalRow map(Rows rows, int row, long id);
    }

    private Iterator<InternalRow> map(TextJob.Split split, RowMapper mapper) {
        BlockReader block = reader.blocks(split.slice());
        return new Iterator<>() {
            private long done;
            private int nextBlock;

            @Override
            public boolean hasNext() {
                return done < split.slice().rows();
            }

            @Override
            public InternalRow next() {
                if (nextBlock == 0 || done == block.firstRow() + block.rowCount()) {
                    block.select(nextBlock++);
                }
                int row = (int) (done - block.firstRow());
                return mapper.map(block.rows(), row, split.firstId() + done++);
            }
        };
    }

    /** Takes the ids of rows anywhere in the input, in order. */
    Excerpt excerpt(TextJob.Split split, long[] ids) {
        Slice slice = split.slice();
        int count = table.columns().size();
        Cell cell = new Cell(List.of());
        BlockReader block = reader.blocks(slice);
        Map<Long, Findings.Row> found = new HashMap<>();
        long countedTo = span.from() == file.layout().rowsStart() ? 0 : slice.start();
        long lines = 0;
        int index = 0;
        for (long id : ids) {
            long number = id - split.firstId();
            if (number < 0 || number >= slice.rows()) {
                continue;
            }
            while (number >= block.firstRow() + block.rowCount()) {
                block.select(++index);
            }
            int row = (int) (number - block.firstRow());
            long position = block.rows().positionOf(row) - file.origin();
            lines += LineEnds.count(file.source(), countedTo, position);
            countedTo = position;
            List<String> cells = new ArrayList<>();
            for (int column = 0; column < count; column++) {
                block.rows().read(row, column, cell);
                cells.add(cell.text());
            }
            found.put(id, new Findings.Row(file.source().name(), lines, false, cells));
        }
        return new Excerpt(lines + LineEnds.count(file.source(), countedTo, slice.end()), found);
    }

    /** Takes each row's rank less one if all rows are written, and otherwise the ids of the winners. */
    PartWriter.Written write(
            TextJob.Split split, RowIds winners, Optional<long[]> behindWinner, TextForm form, OutputStream out) {
        PartWriter writer = form.writer(table, rule, out);
        if (form.hasHeader()) {
            form.writeHeader(table, reader, writer, /* rowsFollow= */ true);
        }
        return writer.writeRows(
                reader.decision(split.slice(), row -> !winners.test(split.firstId() + row), behindWinner));
    }
}
