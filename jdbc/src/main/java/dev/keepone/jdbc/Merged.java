package dev.keepone.jdbc;

/**
 * What a merge did, or would do, with the batch's winners.
 *
 * @param unchanged the winners that the target's rows beat or equal
 * @param sql the statements, to read rather than to run
 */
public record Merged(Applied outcome, long inserted, long updated, long unchanged, String sql) {}
