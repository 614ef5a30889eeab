package dev.keepone.files.engine;

import dev.keepone.files.scan.Fault;
import java.util.List;
import java.util.Optional;

/**
 * Whole lines of one file, as {@link SliceReader#survey} found them. It holds no handle, so it can be sent elsewhere.
 *
 * @param end where the next slice must start
 * @param fault what ended the survey early. It counts only if the slice does start a row.
 */
public record Slice(
        long start,
        long end,
        List<Piece> pieces,
        long rows,
        long blankLines,
        long shortRows,
        long emptyRows,
        Optional<Fault> fault) {
    /** What it takes to read a block again and to prove it unchanged. */
    public record Piece(long start, int length, int rows, int checksum) {}
}
