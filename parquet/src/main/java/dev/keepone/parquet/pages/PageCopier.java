package dev.keepone.parquet.pages;

import dev.keepone.core.Projection;
import dev.keepone.files.engine.Resources;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Output;
import dev.keepone.files.io.Progress;
import dev.keepone.parquet.pages.Footer.Field;
import dev.keepone.parquet.pages.Footer.Leaf;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;

/** Writes chosen rows and columns of Parquet files as one Parquet file. A row group that loses no row is just copied. */
public final class PageCopier {
    private static final int TASKS_AHEAD_PER_THREAD = 4;

    /** Chunks that are smaller than this together are not worth opening their file and waking a thread for each. */
    private static final int SMALL_TASK = 256 << 10;

    private final List<Footer> files;
    private final Footer first;
    private final List<Projection.Output> columns;
    private final RowChoice choice;
    private final List<Task> tasks = new ArrayList<>();
    private final List<RowGroup> groups = new ArrayList<>();

    /** A chunk, and the new name of its column. */
    private record Part(Chunk chunk, String name) {}

    /** Chunks that follow each other in one row group. */
    private static final class Task {
        private final Group from;
        private final RowGroup into;
        private final List<Part> parts = new ArrayList<>();
        private long size;

        Task(Group from, RowGroup into) {
            this.from = from;
            this.into = into;
        }
    }

    private record Running(Task task, Bytes bytes, CompletableFuture<List<ColumnMetaData>> result) {}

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
                if (!Chunk.isUnderstood(chunk)) {
                    return false;
                }
            }
        }
        return !metadata.isSetEncryption_algorithm()
                && metadata.schema.stream().allMatch(Footer::isKnown)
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
        boolean whole = keepsAllColumns();
        for (Group old : Group.allIn(files)) {
            RowGroup group = new RowGroup(new ArrayList<>(), 0, choice.count(old.firstRow(), old.endRow()));
            if (group.num_rows > 0) {
                groups.add(whole ? group.setSorting_columns(old.metadata().sorting_columns) : group);
                plan(old, group);
            }
        }
    }

    private void plan(Group old, RowGroup group) {
        Task task = null;
        for (Projection.Output column : columns) {
            for (Leaf leaf : field(column).leaves()) {
                Chunk chunk = old.chunk(leaf);
                if (task == null || task.size + chunk.metadata().total_compressed_size > SMALL_TASK) {
                    task = new Task(old, group);
                    tasks.add(task);
                }
                task.parts.add(new Part(chunk, column.name()));
                task.size += chunk.metadata().total_compressed_size;
            }
        }
    }

    private Field field(Projection.Output column) {
        return first.fields().get(column.source());
    }

    private boolean keepsAllColumns() {
        for (int index = 0; index < columns.size(); index++) {
            Projection.Output column = columns.get(index);
            if (column.source() != index || !column.name().equals(field(column).name())) {
                return false;
            }
        }
        return columns.size() == first.fields().size();
    }

    public void writeTo(Output output, Resources resources, Progress progress) {
        FileWriter file = new FileWriter(output);
        writeChunks(file, resources, progress);
        file.finish(metadata());
    }

    /** Threads work a few tasks ahead, each into a buffer that is used again once this thread has written it. */
    private void writeChunks(FileWriter file, Resources resources, Progress progress) {
        long largest = 1;
        for (Task task : tasks) {
            largest = Math.max(largest, task.size);
        }
        // Buffers grow to as much as twice their content, and each thread also holds the chunk that it reads.
        long affordable = Math.max(1, resources.memory() / (4 * largest));
        int ahead = (int) Math.min(affordable, (long) resources.threads() * TASKS_AHEAD_PER_THREAD);
        ExecutorService threads = Executors.newFixedThreadPool(Math.min(ahead, resources.threads()));
        ThreadLocal<ChunkFilter.Buffers> buffers = ThreadLocal.withInitial(ChunkFilter.Buffers::new);
        Deque<Running> running = new ArrayDeque<>();
        try {
            for (int next = 0; next < tasks.size() + ahead; next++) {
                Bytes free = new Bytes();
                if (next >= ahead) {
                    Running done = running.remove();
                    file.add(done.task().into, done.result().join(), done.bytes());
                    free = done.bytes();
                    progress.report("Writing", next - ahead + 1, tasks.size());
                }
                if (next < tasks.size()) {
                    Task task = tasks.get(next);
                    Bytes bytes = free;
                    running.add(new Running(
                            task,
                            bytes,
                            CompletableFuture.supplyAsync(() -> copy(task, buffers.get(), bytes), threads)));
                }
            }
        } catch (CompletionException e) {
            switch (e.getCause()) {
                case Error error -> throw error;
                case RuntimeException failure -> throw failure;
                case null, default -> throw e;
            }
        } finally {
            threads.shutdownNow();
        }
    }

    private List<ColumnMetaData> copy(Task task, ChunkFilter.Buffers buffers, Bytes out) {
        List<ColumnMetaData> chunks = new ArrayList<>();
        out.clear();
        task.from.read(file -> {
            for (Part part : task.parts) {
                chunks.add(renamed(part.chunk().copy(file, choice, buffers, out), part.name()));
            }
        });
        return chunks;
    }

    private static ColumnMetaData renamed(ColumnMetaData chunk, String name) {
        List<String> path = new ArrayList<>(chunk.path_in_schema);
        path.set(0, name);
        return chunk.setPath_in_schema(path);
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
        boolean listsHold = keepsAllColumns() && ArrowSchema.firstDescribesAll(files);
        return metadata.setCreated_by(old.created_by)
                .setKey_value_metadata(listsHold ? old.key_value_metadata : calendarMarks(old));
    }
}
