package dev.keepone.parquet.pages;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.keepone.core.Projection;
import dev.keepone.files.engine.Resources;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Output;
import dev.keepone.files.io.Progress;
import dev.keepone.parquet.pages.Footer.Field;
import dev.keepone.parquet.pages.Footer.Leaf;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/** Writes chosen rows and columns of Parquet files as one Parquet file. A row group that loses no row is just copied. */
public final class PageCopier {
    private static final long LARGEST_CHUNK = 1 << 29;
    private static final int CHUNKS_AHEAD_PER_THREAD = 4;

    private final List<Footer> files;
    private final Footer first;
    private final List<Projection.Output> columns;
    private final RowChoice choice;
    private final List<Task> tasks = new ArrayList<>();
    private final List<RowGroup> groups = new ArrayList<>();

    private record Task(Chunk chunk, String name, RowGroup into) {}

    private record Running(Task task, Bytes bytes, CompletableFuture<ColumnMetaData> result) {}

    /** Takes files that {@link #handles} accepts. */
    public PageCopier(List<Footer> files, List<Projection.Output> columns, RowChoice choice) {
        this.files = List.copyOf(files);
        this.first = files.get(0);
        this.columns = List.copyOf(columns);
        this.choice = choice;
        plan();
    }

    /** Whether the files are laid out alike, in encodings and compressions known here. */
    public static boolean handles(List<Footer> files) {
        FileMetaData first = files.get(0).metadata();
        for (Footer file : files) {
            FileMetaData metadata = file.metadata();
            // Readers go by the writer's name and marks to get around its old faults.
            if (!metadata.schema.equals(first.schema)
                    || !Objects.equals(metadata.column_orders, first.column_orders)
                    || !Objects.equals(metadata.created_by, first.created_by)
                    || !calendarMarks(metadata).equals(calendarMarks(first))
                    || !isUnderstood(metadata)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isUnderstood(FileMetaData metadata) {
        for (RowGroup group : metadata.row_groups) {
            for (ColumnChunk chunk : group.columns) {
                if (chunk.isSetFile_path()
                        || !chunk.isSetMeta_data()
                        || chunk.meta_data.total_compressed_size < 0
                        || chunk.meta_data.total_compressed_size > LARGEST_CHUNK
                        || Codec.of(chunk.meta_data.codec).isEmpty()
                        || !ChunkFilter.ENCODINGS.containsAll(chunk.meta_data.encodings)) {
                    return false;
                }
            }
        }
        // A union that is newer than this reader comes out empty, and could not be written back.
        return !metadata.isSetEncryption_algorithm()
                && metadata.schema.stream().allMatch(each -> !each.isSetLogicalType() || each.logicalType.isSet())
                && (!metadata.isSetColumn_orders()
                        || metadata.column_orders.stream().allMatch(order -> order.isSetTYPE_ORDER()));
    }

    /** The entries by which Spark knows which calendar and time zone a file's dates are in. */
    private static List<KeyValue> calendarMarks(FileMetaData metadata) {
        return Objects.requireNonNullElse(metadata.key_value_metadata, List.<KeyValue>of()).stream()
                .filter(entry -> entry.key.startsWith("org.apache.spark.") && !entry.key.endsWith(".row.metadata"))
                .toList();
    }

    private void plan() {
        long firstRow = 0;
        for (Footer file : files) {
            for (RowGroup old : file.metadata().row_groups) {
                long endRow = firstRow + old.num_rows;
                RowGroup group = new RowGroup(new ArrayList<>(), 0, choice.count(firstRow, endRow));
                if (group.num_rows > 0) {
                    groups.add(keepsAllColumns() ? group.setSorting_columns(old.sorting_columns) : group);
                    for (Projection.Output column : columns) {
                        for (Leaf leaf : field(column).leaves()) {
                            ColumnMetaData chunk = old.columns.get(leaf.index()).meta_data;
                            tasks.add(new Task(new Chunk(file, leaf, chunk, firstRow, endRow), column.name(), group));
                        }
                    }
                }
                firstRow = endRow;
            }
        }
    }

    private Field field(Projection.Output column) {
        return first.fields().get(column.source());
    }

    private boolean keepsAllColumns() {
        return columns.size() == first.fields().size()
                && IntStream.range(0, columns.size())
                        .allMatch(index -> columns.get(index)
                                .equals(new Projection.Output(
                                        first.fields().get(index).name(), index)));
    }

    public void writeTo(Output output, Resources resources, Progress progress) {
        byte[] magic = Footer.MAGIC.getBytes(US_ASCII);
        output.write(magic, 0, magic.length);
        writeChunks(output, magic.length, resources, progress);
        ByteArrayOutputStream footer = new ByteArrayOutputStream();
        try {
            Util.writeFileMetaData(metadata(), footer);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Bytes tail = new Bytes();
        tail.add(footer.toByteArray());
        tail.addInt(footer.size());
        tail.add(magic);
        output.write(tail.array(), 0, tail.length());
    }

    /** Threads filter a few chunks ahead, each into a buffer that is used again once this thread has written it. */
    private void writeChunks(Output output, long start, Resources resources, Progress progress) {
        long largest = 1;
        for (Task task : tasks) {
            largest = Math.max(largest, task.chunk().metadata().total_compressed_size);
        }
        // Buffers grow to as much as twice their content, and each thread also holds the chunk that it reads.
        long affordable = Math.max(1, resources.memory() / (4 * largest));
        int ahead = (int) Math.min(affordable, (long) resources.threads() * CHUNKS_AHEAD_PER_THREAD);
        ExecutorService threads = Executors.newFixedThreadPool(Math.min(ahead, resources.threads()));
        ThreadLocal<ChunkFilter.Buffers> buffers = ThreadLocal.withInitial(ChunkFilter.Buffers::new);
        Deque<Running> running = new ArrayDeque<>();
        long position = start;
        try {
            for (int next = 0; next < tasks.size() + ahead; next++) {
                Bytes free = new Bytes();
                if (next >= ahead) {
                    Running done = running.remove();
                    place(done.task(), done.result().join(), position);
                    free = done.bytes();
                    output.write(free.array(), 0, free.length());
                    position += free.length();
                    progress.report("Writing", next - ahead + 1, tasks.size());
                }
                if (next < tasks.size()) {
                    Task task = tasks.get(next);
                    Bytes bytes = free;
                    running.add(new Running(
                            task,
                            bytes,
                            CompletableFuture.supplyAsync(
                                    () -> task.chunk().copy(choice, buffers.get(), bytes), threads)));
                }
            }
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        } finally {
            threads.shutdownNow();
        }
    }

    private static void place(Task task, ColumnMetaData chunk, long position) {
        List<String> path = new ArrayList<>(chunk.path_in_schema);
        path.set(0, task.name());
        chunk.setPath_in_schema(path).setData_page_offset(position + chunk.data_page_offset);
        if (chunk.isSetDictionary_page_offset()) {
            chunk.setDictionary_page_offset(position);
        }
        RowGroup group = task.into();
        if (group.columns.isEmpty()) {
            group.setFile_offset(position);
        }
        group.addToColumns(new ColumnChunk(0).setMeta_data(chunk));
        group.setTotal_byte_size(group.total_byte_size + chunk.total_uncompressed_size);
        group.setTotal_compressed_size(group.total_compressed_size + chunk.total_compressed_size);
    }

    private FileMetaData metadata() {
        FileMetaData old = first.metadata();
        long rows = groups.stream().mapToLong(group -> group.num_rows).sum();
        FileMetaData metadata = new FileMetaData(old.version, new ArrayList<>(), rows, groups);
        metadata.addToSchema(old.schema.get(0).deepCopy().setNum_children(columns.size()));
        for (Projection.Output column : columns) {
            List<SchemaElement> elements = field(column).elements();
            metadata.addToSchema(elements.get(0).deepCopy().setName(column.name()));
            metadata.schema.addAll(elements.subList(1, elements.size()));
            if (old.isSetColumn_orders()) {
                field(column)
                        .leaves()
                        .forEach(leaf -> metadata.addToColumn_orders(old.column_orders.get(leaf.index())));
            }
        }
        // Arrow, pandas and Spark each keep their own list of the columns there.
        return metadata.setCreated_by(old.created_by)
                .setKey_value_metadata(keepsAllColumns() ? old.key_value_metadata : calendarMarks(old));
    }
}
