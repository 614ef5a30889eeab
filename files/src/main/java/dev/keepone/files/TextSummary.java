package dev.keepone.files;

import dev.keepone.core.Summary;

/**
 * A summary with what is particular to text.
 *
 * @param shortRows rows with fewer cells than the header, whose missing cells were taken as null
 * @param titleLines lines above a header, which were skipped
 * @param emptyRows lines of only separators that were taken as rows of nulls
 */
public record TextSummary(Summary summary, long shortRows, long blankLines, long titleLines, long emptyRows) {
    /** For rows that had nothing odd about them, or were not text. */
    public TextSummary(Summary summary) {
        this(summary, 0, 0, 0, 0);
    }
}
