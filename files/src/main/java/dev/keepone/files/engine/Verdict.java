package dev.keepone.files.engine;

import dev.keepone.core.Summary;

/** Which rows of a typed table lose. */
public record Verdict(Summary summary, RowSet losers) {}
