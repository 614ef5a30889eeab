package dev.keepone.conformance;

import dev.keepone.core.Summary;
import java.util.List;

/**
 * What a back end made of a sample. A null is the empty string, and numbers and times may be spelled in any usual way.
 *
 * @param columns the names of the survivors' columns
 * @param removed the losers, with the sample's own columns
 */
public record Outcome(List<String> columns, List<List<String>> kept, List<List<String>> removed, Summary summary) {}
