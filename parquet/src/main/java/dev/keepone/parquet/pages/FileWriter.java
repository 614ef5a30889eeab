package dev.keepone.parquet.pages;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Output;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;

/** Lays finished chunks end to end, and closes them with a footer. Not thread-safe. */
final class FileWriter {
    private static final byte[] MAGIC = Footer.MAGIC.getBytes(US_ASCII);

    private final Output output;
    private long position = MAGIC.length;

    FileWriter(Output output) {
        this.output = output;
        output.write(MAGIC, 0, MAGIC.length);
    }

    /** Takes chunks that lie end to end, each with offsets that count from its own start, and enters them in their row group. */
    void add(RowGroup group, List<ColumnMetaData> chunks, Bytes bytes) {
        for (ColumnMetaData chunk : chunks) {
            enter(group, chunk);
        }
        output.write(bytes.array(), 0, bytes.length());
    }

    private void enter(RowGroup group, ColumnMetaData chunk) {
        chunk.setData_page_offset(position + chunk.data_page_offset);
        if (chunk.isSetDictionary_page_offset()) {
            chunk.setDictionary_page_offset(position);
        }
        if (group.columns.isEmpty()) {
            group.setFile_offset(position);
        }
        group.addToColumns(new ColumnChunk(0).setMeta_data(chunk));
        group.setTotal_byte_size(group.total_byte_size + chunk.total_uncompressed_size);
        group.setTotal_compressed_size(group.total_compressed_size + chunk.total_compressed_size);
        position += chunk.total_compressed_size;
    }

    void finish(FileMetaData metadata) {
        Bytes tail = new Bytes();
        new Thrift(tail).add(metadata);
        tail.addInt(tail.length());
        tail.add(MAGIC);
        output.write(tail.array(), 0, tail.length());
    }
}
