package dev.keepone.files.write;

import dev.keepone.core.Projection;
import dev.keepone.files.engine.BlockReader;
import dev.keepone.files.engine.Decision;
import dev.keepone.files.engine.Ranks;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.scan.Cell;
import dev.keepone.files.scan.Rows;
import dev.keepone.files.scan.Table;
import java.util.List;
import java.util.Optional;

/** The rows and columns that one output gets, block by block, for a {@link Converter}. */
public final class ChosenRows {
    private final Table table;
    private final Decision decision;
    private final Selection selection;
    private final Shape shape;

    ChosenRows(Table table, Decision decision, Selection selection, Shape shape) {
        this.table = table;
        this.decision = decision;
        this.selection = selection;
        this.shape = shape;
    }

    public List<Projection.Output> columns() {
        return shape.outputs();
    }

    public Optional<String> rankColumn() {
        return shape.rankColumn();
    }

    public boolean isJson() {
        return table.isJson();
    }

    public int blocks() {
        return decision.blockCount();
    }

    /** How many bytes of text the blocks hold in all. */
    public long inputSize() {
        return table.size();
    }

    public int threads() {
        return decision.threads();
    }

    /** Throws unless this is how many rows there are. */
    public void verify(long written) {
        ResultWriter.verify(selection, written, decision.summary());
    }

    public Cell newCell() {
        return table.newCell();
    }

    public Cursor newCursor() {
        return new Cursor();
    }

    /** The chosen rows of one block at a time. One for each thread. */
    public final class Cursor {
        private final BlockReader block = decision.newReader();
        private final Bytes ranks = new Bytes();
        private final Cell probe = newCell();
        private int[] places = {};

        private Cursor() {}

        /** Moves to a block, and returns how many of its rows are chosen. */
        public int select(int index) {
            block.select(index);
            long first = block.firstRow();
            long end = first + block.rowCount();
            places = places.length < block.rowCount() ? new int[2 * block.rowCount()] : places;
            int count = 0;
            for (long row = selection.runStart(decision.losers(), first, end);
                    row < end;
                    row = selection.runStart(decision.losers(), row + 1, end)) {
                places[count++] = (int) (row - first);
            }
            if (count > 0) {
                block.rows().refuseEscapes(probe);
            }
            if (selection == Selection.ALL) {
                decision.ranks().orElseThrow().load(first, block.rowCount(), ranks);
            }
            return count;
        }

        /** All the block's rows. */
        public Rows rows() {
            return block.rows();
        }

        /** Where among those the chosen ones are. */
        public int[] places() {
            return places;
        }

        public long rank(int place) {
            return selection == Selection.ALL ? Ranks.rank(ranks, place) : 1;
        }
    }
}
