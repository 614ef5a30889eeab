package dev.keepone.parquet.pages;

import dev.keepone.files.engine.Crew;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Output;
import dev.keepone.files.io.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;

/** Writes a new Parquet file of flat columns. Threads each build a row group, and take turns to write them in order. */
public final class TableWriter {
    /** Readers trust the statistics only of a writer named in this form. The number is this layout's, not a release's. */
    private static final String CREATED_BY = "keepone version 1.0.0";

    private final List<SchemaElement> columns;
    private final int blocks;
    private final int blocksInGroup;
    private final List<RowGroup> groups = new ArrayList<>();

    /** Where the rows come from. One for each thread. */
    public interface Source {
        /** Adds a block's rows to the columns, and returns how many there were. */
        int add(int block, List<ChunkBuilder> columns);
    }

    public TableWriter(List<SchemaElement> columns, int blocks, int blocksInGroup) {
        this.columns = List.copyOf(columns);
        this.blocks = blocks;
        this.blocksInGroup = blocksInGroup;
    }

    /** Returns the number of rows. */
    public long write(List<? extends Source> sources, Output output, Progress progress) {
        FileWriter file = new FileWriter(output);
        Crew crew = new Crew((blocks + blocksInGroup - 1) / blocksInGroup);
        List<Worker> workers = new ArrayList<>();
        for (Source source : sources) {
            workers.add(new Worker(source, crew, file, progress));
        }
        crew.run(workers);
        FileMetaData metadata = new FileMetaData(1, new ArrayList<>(), 0, groups).setCreated_by(CREATED_BY);
        metadata.addToSchema(new SchemaElement("schema").setNum_children(columns.size()));
        for (SchemaElement column : columns) {
            metadata.addToSchema(column);
            metadata.addToColumn_orders(ColumnOrder.TYPE_ORDER(new TypeDefinedOrder()));
        }
        for (RowGroup group : groups) {
            metadata.num_rows += group.num_rows;
        }
        file.finish(metadata);
        return metadata.num_rows;
    }

    private final class Worker implements IntConsumer {
        private final Source source;
        private final Crew crew;
        private final FileWriter file;
        private final Progress progress;
        private final List<ChunkBuilder> builders = new ArrayList<>();
        private final List<Bytes> chunks = new ArrayList<>();

        Worker(Source source, Crew crew, FileWriter file, Progress progress) {
            this.source = source;
            this.crew = crew;
            this.file = file;
            this.progress = progress;
            ChunkBuilder.Scratch scratch = new ChunkBuilder.Scratch();
            for (SchemaElement column : columns) {
                builders.add(new ChunkBuilder(column, scratch));
                chunks.add(new Bytes());
            }
        }

        @Override
        public void accept(int task) {
            RowGroup group = new RowGroup(new ArrayList<>(), 0, 0);
            int end = Math.min(blocks, (task + 1) * blocksInGroup);
            for (int block = task * blocksInGroup; block < end; block++) {
                group.num_rows += source.add(block, builders);
                builders.forEach(ChunkBuilder::endPageIfLarge);
            }
            List<ColumnMetaData> described = new ArrayList<>();
            for (int column = 0; column < builders.size(); column++) {
                described.add(builders.get(column).finish(chunks.get(column)));
            }
            crew.awaitTurn(task);
            if (group.num_rows > 0) {
                groups.add(group);
                for (int column = 0; column < builders.size(); column++) {
                    file.add(group, List.of(described.get(column)), chunks.get(column));
                }
            }
            crew.passTurn(task);
            progress.report("Writing", end, blocks);
        }
    }
}
