package dev.keepone.files.engine;

import dev.keepone.core.KeeponeException;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Progress;
import dev.keepone.files.io.Words;
import dev.keepone.files.scan.Fault;
import dev.keepone.files.scan.LineEnds;
import dev.keepone.files.scan.Rows;
import dev.keepone.files.scan.Table;
import dev.keepone.files.scan.TextFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The first pass: cuts the inputs into blocks of whole rows, in parallel.
 *
 * <p>Only the block before can tell whether a line end is inside quotes. So a thread guesses where its first row starts
 * and indexes from there, then takes its turn to compare the guess with where the previous block ended, and indexes
 * again if it was wrong. Nothing is done with a row until its place is certain.
 */
final class BlockScanner {
    private static final long MOST_ROWS = 100_000_000_000L;
    private static final int LEAST_OVERLAP = 1 << 10;
    private static final int MOST_GUESSES = 16;

    private final Table table;
    private final PageStore store;
    private final Progress progress;
    private final int blockSize;
    private final List<Span> spans = new ArrayList<>();
    private final @Nullable Block[] blocks;
    private final Crew crew;

    // Each of these is touched only by the thread whose turn it is.
    private long nextStart;
    private long rowCount;
    private long blankLines;
    private long shortRows;
    private long emptyRows;

    /** Owns the rows that start after {@code from}, or at it in a file's first span, up to and at {@code stop}. */
    private record Span(TextFile file, long from, int stop) {
        boolean isFirst() {
            return from == file.layout().rowsStart();
        }
    }

    /** What one thread does with the blocks that it claims. */
    interface Handler {
        /** Returns false to end the pass early. */
        boolean handle(Rows rows, long firstRow);
    }

    record Scan(List<Block> blocks, long rows, long blankLines, long shortRows, long emptyRows) {}

    BlockScanner(Table table, int blockSize, PageStore store, Progress progress) {
        this.table = table;
        this.blockSize = blockSize;
        this.store = store;
        this.progress = progress;
        for (TextFile file : table.files()) {
            long size = file.source().size();
            for (long from = file.layout().rowsStart(); from < size; from += blockSize) {
                spans.add(new Span(file, from, (int) Math.min(blockSize, size - from)));
            }
        }
        blocks = new Block[spans.size()];
        crew = new Crew(spans.size());
    }

    Scan scan(List<? extends Handler> handlers) {
        List<Worker> workers = new ArrayList<>();
        for (Handler handler : handlers) {
            workers.add(new Worker(handler));
        }
        crew.run(workers);
        List<Block> found = new ArrayList<>();
        for (Block block : blocks) {
            if (block != null) {
                found.add(block);
            }
        }
        return new Scan(found, rowCount, blankLines, shortRows, emptyRows);
    }

    private final class Worker implements IntConsumer {
        private final Handler handler;
        private final Rows rows = table.newRows();
        private final Bytes window = new Bytes();
        private final Bytes lengths = new Bytes();

        /** How far past its span to read, in the hope of reaching the end of the last row. */
        private int overlap = Math.min(LEAST_OVERLAP, blockSize);

        private boolean guessedWrong;

        Worker(Handler handler) {
            this.handler = handler;
        }

        @Override
        public void accept(int task) {
            Span span = spans.get(task);
            TextFile file = span.file;
            window.clear();
            file.source().read(span.from, Math.min(file.source().size(), span.from + span.stop + overlap), window);
            int guess = span.isFirst() ? 0 : guessStart(span);
            boolean complete = rows.index(file, span.from, window.array(), guess, span.stop, window.length());

            crew.awaitTurn(task);
            long start = span.isFirst() ? 0 : nextStart - span.from;
            if (start > span.stop) {
                crew.passTurn(task);
                return;
            }
            if (!complete || start != guess) {
                guessedWrong |= start != guess;
                file.index(rows, window, span.from, (int) start, span.stop);
            }
            long firstRow = account(span);
            crew.passTurn(task);

            if (rows.count() > 0) {
                int length = rows.end() - (int) start;
                int checksum = Block.checksum(window.array(), (int) start, rows.end());
                blocks[task] = new Block(
                        file, span.from + start, length, firstRow, rows.count(), rows.lines(), checksum, lengths());
                overlap = (int) Math.min(blockSize, LEAST_OVERLAP + 4L * length / rows.count());
                if (!handler.handle(rows, firstRow)) {
                    crew.stop();
                }
            }
            progress.report("Reading", task + 1, spans.size());
        }

        /** The next line or, in a file that has quoted line breaks, the next from which a few rows look right. */
        private int guessStart(Span span) {
            int guess = nextLine(0);
            for (int tries = 1; guessedWrong && tries < MOST_GUESSES && !looksRight(span, guess); tries++) {
                guess = nextLine(guess);
            }
            return guess;
        }

        private int nextLine(int from) {
            return LineEnds.skip(window.array(), LineEnds.find(window.array(), from, window.length()), window.length());
        }

        private boolean looksRight(Span span, int guess) {
            int limit = Math.min(window.length(), guess + overlap);
            rows.index(span.file, span.from, window.array(), guess, Math.min(span.stop, guess + overlap / 4), limit);
            // One short row is the tail of a quoted cell; many are how the file is.
            return rows.fault() == null && rows.shortRows() != 1;
        }

        /** Returns the number of the block's first row. */
        private long account(Span span) {
            Fault fault = rows.fault();
            if (fault != null) {
                throw fault;
            }
            nextStart = span.from + rows.end();
            blankLines += rows.blankLines();
            shortRows += rows.shortRows();
            emptyRows += rows.emptyRows();
            rowCount += rows.count();
            if (rowCount > MOST_ROWS) {
                throw new KeeponeException("The input has more than the limit of 100 billion rows.");
            }
            return rowCount - rows.count();
        }

        private @Nullable Page lengths() {
            lengths.clear();
            byte[] array = lengths.room(Character.BYTES * rows.count());
            int all = 0;
            for (int row = 0; row < rows.count(); row++) {
                int length = rows.end(row) - rows.start(row);
                Words.storeInt(array, Character.BYTES * row, length);
                all |= length;
            }
            lengths.setLength(Character.BYTES * rows.count());
            return all > Character.MAX_VALUE || rows.blankLines() > 0 ? null : store.put(lengths);
        }
    }
}
