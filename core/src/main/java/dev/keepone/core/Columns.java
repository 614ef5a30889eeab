package dev.keepone.core;

import static dev.keepone.core.Wording.quote;
import static dev.keepone.core.Wording.quoteAll;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** The column names of a file or table, and the one way that a typed name finds its column. */
public final class Columns {
    private final String source;
    private final List<String> names;
    private final Map<String, List<Integer>> byLooseName = new HashMap<>();

    /** Takes the file or table's name, for messages, and its columns in order. */
    public Columns(String source, List<String> names) {
        this.source = source;
        this.names = List.copyOf(names);
        for (int index = 0; index < names.size(); index++) {
            byLooseName
                    .computeIfAbsent(loose(names.get(index)), _ -> new ArrayList<>())
                    .add(index);
        }
    }

    public String source() {
        return source;
    }

    public List<String> names() {
        return names;
    }

    public int size() {
        return names.size();
    }

    /** The positions of the columns named exactly so or, failing that, so but for case and outer spaces. */
    public List<Integer> matches(String name) {
        List<Integer> similar = byLooseName.getOrDefault(loose(name), List.of());
        List<Integer> exact = new ArrayList<>();
        for (int index : similar) {
            if (names.get(index).equals(name)) {
                exact.add(index);
            }
        }
        return List.copyOf(exact.isEmpty() ? similar : exact);
    }

    /** The position of the one column that the name matches. */
    public int indexOf(String name) {
        List<Integer> matches = matches(name);
        if (matches.isEmpty()) {
            throw new KeeponeException(source + " has no column " + quote(name) + ". " + advice(name));
        }
        if (matches.size() > 1) {
            throw new KeeponeException(source + " has more than one column that " + quote(name) + " could mean: "
                    + quoteAll(matches.stream().map(names::get).toList())
                    + ". Give the columns different names, or type one exactly if they differ.");
        }
        return matches.getFirst();
    }

    private String advice(String name) {
        String typed = loose(name);
        int nearestDistance = Math.min(typed.length(), Math.max(3, typed.length() / 3 + 1));
        String suggestion = "";
        for (String candidate : names) {
            int distance = new LevenshteinDistance(nearestDistance).apply(typed, loose(candidate));
            if (distance >= 0 && distance < nearestDistance) {
                nearestDistance = distance;
                suggestion = "Did you mean " + quote(candidate) + "? ";
            }
        }
        String listed = names.isEmpty() ? "It has no columns." : "Its columns are " + quoteAll(names) + ".";
        boolean garbled = String.join("", names).contains("\ufffd");
        return suggestion + listed + (garbled ? " Its header is not UTF-8: give --encoding." : "");
    }

    private static String loose(String name) {
        return name.replace('\u00a0', ' ').strip().toLowerCase(Locale.ROOT);
    }
}
