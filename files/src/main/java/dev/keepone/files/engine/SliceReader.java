package dev.keepone.files.engine;

import dev.keepone.core.Columns;
import dev.keepone.core.Key;
import dev.keepone.core.Match;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Scratch;
import dev.keepone.files.scan.Fault;
import dev.keepone.files.scan.LineEnds;
import dev.keepone.files.scan.Rows;
import dev.keepone.files.scan.Table;
import dev.keepone.files.scan.TextFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongPredicate;

/** Reads one slice of a file, for an engine that shares a table among processes. Rows count from the slice's first. */
public final class SliceReader {
    private static final int BLOCK_SIZE = 1 << 20;
    private static final int GUESSING_SIZE = 1 << 16;
    private static final int MOST_GUESSES = 16;

    private final Table table;
    private final TextFile file;
    private final PageStore store;

    /** Adds bytes that are equal exactly when two rows' keys are, and returns whether the key has a value. */
    public interface Keys {
        boolean add(Rows rows, int row, Bytes out);
    }

    public SliceReader(Table table, TextFile file, Scratch scratch) {
        this.table = table;
        this.file = file;
        store = new PageStore(0, scratch);
    }

    /** Where the first row after a position seems to start. Only the slice before can confirm it. */
    public long guessStart(long after) {
        Bytes window = new Bytes();
        file.source().read(after, Math.min(file.source().size(), after + GUESSING_SIZE), window);
        Rows rows = table.newRows();
        int first = nextLine(window, 0);
        int guess = first;
        for (int tries = 0; tries < MOST_GUESSES && guess < window.length(); tries++) {
            rows.index(
                    file, after, window.array(), guess, Math.min(guess + 1024, window.length() - 1), window.length());
            // One short row is the tail of a quoted cell; many are how the file is.
            if (rows.fault() == null && rows.shortRows() != 1) {
                return after + guess;
            }
            guess = nextLine(window, guess);
        }
        return after + first;
    }

    private static int nextLine(Bytes window, int from) {
        return LineEnds.skip(window.array(), LineEnds.find(window.array(), from, window.length()), window.length());
    }

    /** Shows the visitor the rows that start from one position up to and at another. */
    public Slice survey(long start, long stop, Consumer<Rows> visitor) {
        List<Slice.Piece> pieces = new ArrayList<>();
        Rows rows = table.newRows();
        Bytes window = new Bytes();
        long size = file.source().size();
        long at = start;
        long count = 0;
        long blankLines = 0;
        long shortRows = 0;
        long emptyRows = 0;
        try {
            for (; at <= stop && at < size; at += rows.end()) {
                int last = (int) Math.min(BLOCK_SIZE, stop - at);
                window.clear();
                file.source().read(at, Math.min(size, at + last + 1024), window);
                file.index(rows, window, at, 0, last);
                Fault fault = rows.fault();
                if (fault != null) {
                    throw fault;
                }
                if (rows.count() > 0) {
                    int checksum = Block.checksum(window.array(), 0, rows.end());
                    pieces.add(new Slice.Piece(at, rows.end(), rows.count(), checksum));
                    visitor.accept(rows);
                }
                count += rows.count();
                blankLines += rows.blankLines();
                shortRows += rows.shortRows();
                emptyRows += rows.emptyRows();
            }
        } catch (Fault fault) {
            return new Slice(start, at, List.of(), 0, 0, 0, 0, Optional.of(fault));
        }
        return new Slice(start, at, pieces, count, blankLines, shortRows, emptyRows, Optional.empty());
    }

    /** The rule's own key, which stops at one that may be null. */
    public Keys keys(Columns columns, Rule rule) {
        return KeyEncoder.of(table, columns, rule)::add;
    }

    public Keys keys(Columns columns, Key key, Match match) {
        return new KeyEncoder(table, columns, key, match)::add;
    }

    /** A reader with a block for each of the slice's pieces. */
    public BlockReader blocks(Slice slice) {
        return new BlockReader(table, scan(slice).blocks(), store);
    }

    /**
     * A decision that was made elsewhere, for writing the slice.
     *
     * @param behindWinner each row's rank less one, if all rows are to be written
     */
    public Decision decision(Slice slice, LongPredicate loses, Optional<long[]> behindWinner) {
        RowSet losers = new RowSet(slice.rows());
        long[] batch = new long[1024];
        int count = 0;
        for (long row = 0; row < slice.rows(); row++) {
            if (loses.test(row)) {
                batch[count++] = row;
            }
            if (count == batch.length || row == slice.rows() - 1) {
                losers.addAll(batch, count);
                count = 0;
            }
        }
        Summary summary = new Summary(slice.rows(), slice.rows() - losers.size(), losers.size(), 0, 0, 0);
        return new Decision(table, scan(slice), store, losers, summary, behindWinner.map(this::ranks), 1);
    }

    private Ranks ranks(long[] behindWinner) {
        Budget budget = Budget.of(Resources.defaults(), Tuning.DEFAULT, 0);
        Ranks ranks =
                new Ranks(behindWinner.length, new TieBreak(Rule.builder().build()), store, store.scratch(), budget);
        ranks.fill(behindWinner);
        return ranks;
    }

    private BlockScanner.Scan scan(Slice slice) {
        List<Block> blocks = new ArrayList<>();
        long firstRow = 0;
        for (Slice.Piece piece : slice.pieces()) {
            blocks.add(new Block(
                    file,
                    piece.start(),
                    piece.length(),
                    firstRow,
                    piece.rows(),
                    Rows.UNCOUNTED,
                    piece.checksum(),
                    null));
            firstRow += piece.rows();
        }
        return new BlockScanner.Scan(blocks, slice.rows(), slice.blankLines(), slice.shortRows(), slice.emptyRows());
    }
}
