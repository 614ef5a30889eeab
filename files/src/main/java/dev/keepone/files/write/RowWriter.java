package dev.keepone.files.write;

import dev.keepone.files.io.Bytes;
import dev.keepone.files.scan.Rows;
import dev.keepone.files.scan.TextFile;

/** Writes rows that cannot be copied as they are, without their line ends. One for each thread. */
interface RowWriter {
    void add(TextFile file, Rows rows, int row, long rank, Bytes out);
}
