package dev.keepone.parquet.pages;

import dev.keepone.files.io.Bytes;
import java.io.IOException;
import org.apache.parquet.format.PageHeader;

/** Adds pages to a chunk. Reusable. */
final class PageWriter {
    private final Bytes packed = new Bytes();
    private final Bytes encoded = new Bytes();
    private final Thrift headers = new Thrift(encoded);

    /** Compresses a page, whose first bytes may have to stay as they are. Returns its size before that. */
    long compress(PageHeader header, Bytes plain, int uncompressed, Codec codec, Bytes out) throws IOException {
        packed.clear();
        packed.add(plain.array(), 0, uncompressed);
        codec.compress(plain.array(), uncompressed, plain.length(), packed);
        header.setUncompressed_page_size(plain.length()).setCompressed_page_size(packed.length());
        if (header.isSetCrc()) {
            header.setCrc(StoredPage.checksum(packed.array(), 0, packed.length()));
        }
        return copy(new StoredPage(header, packed.array(), 0), out);
    }

    /** Returns the size that the page would have without compression. */
    long copy(StoredPage page, Bytes out) {
        encoded.clear();
        headers.add(page.header());
        out.add(encoded.array(), 0, encoded.length());
        out.add(page.bytes(), page.start(), page.start() + page.header().compressed_page_size);
        return encoded.length() + (long) page.header().uncompressed_page_size;
    }
}
