package dev.keepone.parquet.pages;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Output;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/** Lays finished chunks end to end, and closes them with a footer. Not thread-safe. */
final class FileWriter {
    private static final byte[] MAGIC = Footer.MAGIC.getBytes(US_ASCII);

    private final Output output;
    private long position = MAGIC.length;

    FileWriter(Output output) {
        this.output = output;
        output.write(MAGIC, 0, MAGIC.length);
    }

    /** Takes a chunk whose offsets count from its own start, and enters it in its row group. */
    void add(RowGroup group, ColumnMetaData chunk, Bytes bytes) {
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
        output.write(bytes.array(), 0, bytes.length());
        position += bytes.length();
    }

    void finish(FileMetaData metadata) {
        ByteArrayOutputStream footer = new ByteArrayOutputStream();
        try {
            Util.writeFileMetaData(metadata, footer);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Bytes tail = new Bytes();
        tail.add(footer.toByteArray());
        tail.addInt(footer.size());
        tail.add(MAGIC);
        output.write(tail.array(), 0, tail.length());
    }
}
