package dev.keepone.parquet;

import dev.keepone.core.Projection;
import dev.keepone.files.engine.Crew;
import dev.keepone.files.engine.Resources;
import dev.keepone.files.engine.TypedJudge;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Compression;
import dev.keepone.files.io.Output;
import dev.keepone.files.io.Progress;
import dev.keepone.files.scan.Format;
import dev.keepone.files.scan.TypedColumn;
import dev.keepone.files.scan.TypedTable;
import dev.keepone.parquet.pages.PageTable;
import dev.keepone.parquet.pages.RowChoice;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;

/** Writes chosen rows as text, straight from the pages. Threads each render a row group, and take turns to write. */
final class ParquetToText {
    /** With more text than this, a thread waits for its turn. */
    private static final long MOST_HELD = 128 << 20;

    /** How much is compressed at a time. */
    private static final int PIECE = 256 << 10;

    private final PageTable table;
    private final List<Projection.Output> columns;
    private final List<ValueText> forms;
    private final int threads;
    private final long mostHeld;

    private ParquetToText(
            PageTable table, List<Projection.Output> columns, List<ValueText> forms, int threads, long memory) {
        this.table = table;
        this.columns = columns;
        this.forms = forms;
        this.threads = threads;
        mostHeld = Math.min(MOST_HELD, memory / 8 / threads);
    }

    /** Absent unless every column is of a common type, and there is memory to read them all. */
    static Optional<ParquetToText> of(PageTable table, List<Projection.Output> columns, Resources resources) {
        List<Integer> sources = columns.stream().map(Projection.Output::source).toList();
        Optional<List<ValueText>> forms = ValueText.ofAll(table, sources);
        int readers = forms.isPresent() ? TypedJudge.readers(table, sources, resources) : 0;
        int threads = Math.min(readers, Math.max(1, table.blocks()));
        return threads > 0
                ? Optional.of(new ParquetToText(table, columns, forms.orElseThrow(), threads, resources.memory()))
                : Optional.empty();
    }

    /** Returns the number of rows. */
    long write(RowChoice choice, Optional<String> rank, Export export, Output output, Progress progress) {

        List<String> names =
                new ArrayList<>(columns.stream().map(Projection.Output::name).toList());
        rank.ifPresent(names::add);
        if (export.text().orElseThrow() != Format.JSONL) {
            Export.requireDistinct(names);
        }
        Crew crew = new Crew(table.blocks());
        List<Worker> workers = new ArrayList<>();
        while (workers.size() < threads) {
            workers.add(new Worker(crew, choice, names, export, output, progress));
        }
        workers.getFirst().writeHeader();
        crew.run(workers);
        long rows = 0;
        for (Worker worker : workers) {
            rows += worker.rows;
        }
        return rows;
    }

    private final class Worker implements IntConsumer, TypedTable.Stretches {
        private final Crew crew;
        private final RowChoice choice;
        private final Compression compression;
        private final Output output;
        private final Progress progress;
        private final TypedTable.Reader reader = table.newStoredReader();
        private final LineWriter lines;
        private final Bytes piece = new Bytes();
        private final Bytes held = new Bytes();
        private int block;
        private long rows;

        Worker(Crew crew, RowChoice choice, List<String> names, Export export, Output output, Progress progress) {
            this.crew = crew;
            this.choice = choice;
            this.compression = export.compression();
            this.output = output;
            this.progress = progress;
            List<TypedColumn> values = new ArrayList<>();
            for (Projection.Output column : columns) {

                values.add(reader.column(column.source()));
            }
            lines = new LineWriter(export.text().orElseThrow(), names, values, forms);
        }

        /** Packed even when empty, since an empty file is not valid gzip or zstd. */
        void writeHeader() {
            lines.addHeader(piece);
            pack();
            writeHeld();
        }

        @Override
        public void accept(int task) {
            block = task;
            reader.read(block, this);
            if (piece.length() > 0) {
                pack();
            }
            crew.awaitTurn(block);
            writeHeld();
            crew.passTurn(block);
            progress.report("Writing", block + 1, table.blocks());
        }

        @Override
        public void accept(long firstRow, int count) {
            for (int row = 0; row < count; ) {
                row = fillPiece(firstRow, row, count);
                if (piece.length() >= PIECE) {
                    pack();
                }
                if (held.length() > mostHeld) {
                    crew.awaitTurn(block);
                    writeHeld();
                }
            }
        }

        @Override
        public long nextWanted(long from, long to) {
            return choice.next(from, to);
        }

        private int fillPiece(long firstRow, int from, int to) {
            int row = from;
            for (; row < to && piece.length() < PIECE; row++) {
                if (choice.includes(firstRow + row)) {
                    lines.add(row, firstRow + row, piece);
                    rows++;
                }
            }
            return row;
        }

        private void pack() {
            compression.pack(piece);
            held.add(piece.array(), 0, piece.length());
            piece.clear();
        }

        private void writeHeld() {
            output.write(held.array(), 0, held.length());
            held.clear();
        }
    }
}
