package dev.keepone.files;

import dev.keepone.core.Summary;

/**
 * A summary with what is particular to text.
 *
 * @param shortRows rows with fewer cells than the header, whose missing cells were taken as null
 * @param titleLines lines above a header, which were skipped
 */
public record TextSummary(Summary summary, long shortRows, long blankLines, long titleLines) {}
