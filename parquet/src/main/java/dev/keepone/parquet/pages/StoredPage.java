package dev.keepone.parquet.pages;

import dev.keepone.files.io.Bytes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;

/** A page as its file has it: a header, and from {@code start} on its compressed content. */
@SuppressWarnings("ArrayRecordComponent") // A view of a buffer, never compared.
record StoredPage(PageHeader header, byte[] bytes, int start) {
    /** The pages of a chunk, with their checksums checked and without their statistics. */
    static List<StoredPage> allIn(Bytes chunk) throws IOException {
        Thrift in = new Thrift(chunk);
        List<StoredPage> pages = new ArrayList<>();
        while (in.getBytesRemainingInBuffer() > 0) {
            PageHeader header = in.next(new PageHeader());
            int start = in.getBufferPosition();
            int size = header.compressed_page_size;
            if (size < 0
                    || size > chunk.length() - start
                    || (header.isSetCrc() && header.crc != checksum(chunk.array(), start, size))) {
                throw new IOException("A page is cut short or fails its checksum");
            }
            if (header.isSetData_page_header()) {
                header.data_page_header.unsetStatistics();
            } else if (header.isSetData_page_header_v2()) {
                header.data_page_header_v2.unsetStatistics();
            } else if (!header.isSetDictionary_page_header() || !pages.isEmpty()) {
                throw new IOException("A page is of an unexpected kind");
            }
            pages.add(new StoredPage(header, chunk.array(), start));
            in.consumeBuffer(size);
        }
        return pages;
    }

    static int checksum(byte[] bytes, int from, int length) {
        CRC32 checksum = new CRC32();
        checksum.update(bytes, from, length);
        return (int) checksum.getValue();
    }

    boolean isDictionary() {
        return header.isSetDictionary_page_header();
    }

    /** A data page's values and nulls. */
    int slots() throws IOException {
        int slots = header.isSetData_page_header()
                ? header.data_page_header.num_values
                : header.data_page_header_v2.num_values;
        if (slots < 0) {
            throw new IOException("A page has fewer values than none");
        }
        return slots;
    }

    /** That of a data page's values. */
    Encoding encoding() {
        return header.isSetData_page_header() ? header.data_page_header.encoding : header.data_page_header_v2.encoding;
    }

    boolean usesDictionary() {
        return encoding() == Encoding.PLAIN_DICTIONARY || encoding() == Encoding.RLE_DICTIONARY;
    }

    /** Replaces a buffer's content with the page's, after any bytes at its start that are not compressed. */
    void decompress(Codec codec, int skipped, Bytes into) throws IOException {
        into.clear();
        codec.decompress(
                bytes,
                start + skipped,
                header.compressed_page_size - skipped,
                header.uncompressed_page_size - skipped,
                into);
    }
}
