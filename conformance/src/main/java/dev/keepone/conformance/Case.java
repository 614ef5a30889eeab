package dev.keepone.conformance;

import dev.keepone.core.Rule;
import java.util.List;

/**
 * A rule and a sample.
 *
 * @param survivors the positions of the rows that survive, from 1
 */
public record Case(String name, Sample sample, Rule rule, List<Integer> survivors) {}
