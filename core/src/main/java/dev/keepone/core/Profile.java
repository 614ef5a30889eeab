package dev.keepone.core;

import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Figures over all the repeated keys of an input, whether or not they are listed.
 *
 * @param keysBySize for each number of rows from two up that some key has, how many keys have it
 * @param disagreements for each column in turn, how many repeated keys have rows that differ in it. Values are compared
 *     exactly, and a null equals only a null.
 */
public record Profile(SortedMap<Long, Long> keysBySize, List<Long> disagreements) {
    public Profile {
        keysBySize = Collections.unmodifiableSortedMap(new TreeMap<>(keysBySize));
        disagreements = List.copyOf(disagreements);
    }
}
