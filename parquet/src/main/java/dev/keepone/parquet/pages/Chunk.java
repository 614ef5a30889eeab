package dev.keepone.parquet.pages;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Wording;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Channels;
import dev.keepone.files.io.FileState;
import dev.keepone.parquet.pages.Footer.Leaf;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.EnumSet;
import java.util.Set;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;

/** One column of one row group in an input, which holds the rows from {@code firstRow} up to {@code endRow}. */
record Chunk(Footer file, Leaf leaf, ColumnMetaData metadata, long firstRow, long endRow) {
    static final String MISCOUNTED = "A column has another number of rows than its row group";

    private static final long LARGEST = 1 << 29;

    /** BIT_PACKED is there because some writers list it for levels that they never write. */
    private static final Set<Encoding> ENCODINGS = EnumSet.of(
            Encoding.PLAIN, Encoding.PLAIN_DICTIONARY, Encoding.RLE_DICTIONARY, Encoding.RLE, Encoding.BIT_PACKED);

    /** Whether a chunk is in encodings and a compression known here. */
    static boolean isUnderstood(ColumnChunk chunk) {
        return !chunk.isSetFile_path()
                && chunk.isSetMeta_data()
                && chunk.meta_data.total_compressed_size >= 0
                && chunk.meta_data.total_compressed_size <= LARGEST
                && Codec.of(chunk.meta_data.codec).isPresent()
                && ENCODINGS.containsAll(chunk.meta_data.encodings);
    }

    Codec codec() {
        return Codec.of(metadata.codec).orElseThrow();
    }

    /** Adds the chosen rows' chunk to a buffer, and describes it with offsets that count from its own start. */
    ColumnMetaData copy(FileChannel channel, RowChoice choice, ChunkFilter.Buffers buffers, Bytes out)
            throws IOException {
        if (choice.count(firstRow, endRow) == endRow - firstRow) {
            read(channel, out);
            ColumnMetaData whole =
                    metadata.deepCopy().setData_page_offset(Math.max(0, metadata.data_page_offset - start()));
            whole.unsetIndex_page_offset();
            whole.unsetBloom_filter_offset();
            whole.unsetBloom_filter_length();
            whole.setDictionary_page_offset(0).setDictionary_page_offsetIsSet(startsWithDictionary());
            return whole;
        }
        buffers.stored.clear();
        read(channel, buffers.stored);
        try {
            return new ChunkFilter(buffers, this, choice, out).filter();
        } catch (IOException | RuntimeException e) {
            throw damaged(e);
        }
    }

    /** Sizes and indexes in a damaged page lead anywhere, so the cause may be of any kind. */
    KeeponeException damaged(Exception cause) {
        return new KeeponeException(
                file.name() + " is damaged in the column " + Wording.quote(String.join(".", metadata.path_in_schema))
                        + ". Get a new copy of the file.",
                cause);
    }

    /** Some writers give 0 for a dictionary that is not there. */
    private boolean startsWithDictionary() {
        return metadata.dictionary_page_offset > 0 && metadata.dictionary_page_offset < metadata.data_page_offset;
    }

    private long start() {
        return startsWithDictionary() ? metadata.dictionary_page_offset : metadata.data_page_offset;
    }

    /** Adds the chunk as it is stored. */
    void read(FileChannel channel, Bytes into) throws IOException {
        int size = (int) metadata.total_compressed_size;
        if (!Channels.read(channel, start(), into.room(size), into.length(), size)) {
            throw FileState.changed(file.name());
        }
        into.setLength(into.length() + size);
    }
}
