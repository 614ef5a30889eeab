package dev.keepone.files.write;

import dev.keepone.files.engine.BlockReader;
import dev.keepone.files.engine.Decision;
import dev.keepone.files.engine.Ranks;
import dev.keepone.files.engine.RowSet;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.scan.Layout;
import dev.keepone.files.scan.LineEnds;
import dev.keepone.files.scan.Rows;
import dev.keepone.files.scan.Table;
import dev.keepone.files.scan.TextFile;

/** Produces one output's text for block after block. One for each output and thread. */
final class Renderer {
    private final Table table;
    private final Decision decision;
    private final RowSet losers;
    private final Selection selection;
    private final Shape shape;
    private final Target target;
    private final RowWriter writer;
    private final Bytes text = new Bytes();
    private final Bytes ranks = new Bytes();
    private final byte[] usualLineEnd;
    private long rowsWritten;

    Renderer(Table table, Decision decision, Selection selection, Shape shape, Target target) {
        this.table = table;
        this.decision = decision;
        this.selection = selection;
        this.shape = shape;
        this.target = target;
        losers = decision.losers();
        writer = target.dialect().isPresent()
                ? new CsvWriter(shape, target.dialect().get())
                : new JsonWriter(shape, table.newCell());
        usualLineEnd = table.lineEnd();
    }

    Bytes header() {
        text.clear();
        if (writer instanceof CsvWriter csv && table.options().hasHeader()) {
            TextFile file = table.files().getFirst();
            if (table.isJson()) {
                csv.addHeader(file, null, text);
                text.add(usualLineEnd);
                return text;
            }
            Rows header = table.newRows();
            file.index(header, file.layout().headerStart(), file.layout().headerStart());
            if (copiesRowsOf(file)) {
                text.add(header.bytes(), header.start(0), header.end(0));
            } else {
                csv.addHeader(file, header, text);
                text.add(header.bytes(), header.contentEnd(0), header.end(0));
            }
            endLineIfRowsFollow(0);
        }
        return text;
    }

    Bytes render(BlockReader block) {
        text.clear();
        long first = block.firstRow();
        long end = first + block.rowCount();
        long start = selection.runStart(losers, first, end);
        if (start < end) {
            if (selection != Selection.ALL && copiesRowsOf(block.file()) && block.hasOffsets()) {
                rowsWritten += block.copyRuns(losers, selection == Selection.REMOVED, text);
            } else {
                writeRows(block, start, end);
            }
            endLineIfRowsFollow(end);
        }
        return text;
    }

    private boolean copiesRowsOf(TextFile file) {
        if (table.isJson() || target.dialect().isEmpty()) {
            return shape.asRead() && table.isJson() && target.dialect().isEmpty();
        }
        Layout layout = file.layout();
        return shape.asRead()
                && layout.inTableOrder()
                && layout.dialect().sameAs(target.dialect().get());
    }

    private void writeRows(BlockReader block, long firstSelected, long end) {
        Rows rows = block.rows();
        TextFile file = block.file();
        long first = block.firstRow();
        boolean copies = copiesRowsOf(file);
        boolean keepsLineEnds = table.isJson() || target.dialect().isPresent();
        boolean ranked = selection == Selection.ALL;
        if (target.dialect().isEmpty()
                || !target.dialect().get().sameAs(file.layout().dialect())) {
            rows.refuseEscapes(table.newCell());
        }
        if (ranked) {
            decision.ranks().orElseThrow().load(first, rows.count(), ranks);
        }
        for (long number = firstSelected; number < end; number = selection.runStart(losers, number + 1, end)) {
            int row = (int) (number - first);
            if (!copies) {
                writer.add(file, rows, row, ranked ? Ranks.rank(ranks, row) : 1, text);
            }
            if (keepsLineEnds) {
                text.add(rows.bytes(), copies ? rows.start(row) : rows.contentEnd(row), rows.end(row));
            } else {
                text.add('\n');
            }
            rowsWritten++;
        }
    }

    /** A file's last line may have no line end. It gets one only if the output goes on. */
    private void endLineIfRowsFollow(long nextRow) {
        long rows = decision.summary().rowsRead();
        if (!LineEnds.isLineEnd(text.array()[text.length() - 1]) && selection.runStart(losers, nextRow, rows) < rows) {
            text.add(usualLineEnd);
        }
    }

    long rowsWritten() {
        return rowsWritten;
    }
}
