package dev.keepone.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A column that folders named {@code name=value} stand for. Without it, different rows would look alike.
 *
 * @param values one for each file, empty for a null
 */
public record FolderColumn(String name, List<Optional<String>> values) {
    private static final String NULL_VALUE = "__HIVE_DEFAULT_PARTITION__";

    /** A whole number that reads back as it is written, unlike {@code 01}. */
    private static final Pattern NUMBER = Pattern.compile("0|-?[1-9][0-9]{0,17}");

    /**
     * Where a file is.
     *
     * @param folders those above it, outermost first
     * @param named how many of them the user spelled out
     */
    public record Place(List<String> folders, int named) {}

    public FolderColumn {
        values = List.copyOf(values);
    }

    /**
     * The columns of some files. A folder counts if it is below one that the user named, or if the files differ in it.
     * A column that the files store outranks its folder.
     */
    public static List<FolderColumn> of(List<Place> files, Set<String> stored) {
        Map<String, List<Optional<String>>> columns = new LinkedHashMap<>();
        Set<String> belowNamed = new HashSet<>();
        for (int index = 0; index < files.size(); index++) {
            Place file = files.get(index);
            for (int depth = 0; depth < file.folders().size(); depth++) {
                String[] sides = file.folders().get(depth).split("=", 2);
                if (sides.length < 2 || sides[0].isEmpty()) {
                    continue;
                }
                String name = decoded(sides[0]);
                columns.computeIfAbsent(name, _ -> new ArrayList<>(Collections.nCopies(files.size(), Optional.empty())))
                        .set(index, sides[1].equals(NULL_VALUE) ? Optional.empty() : Optional.of(decoded(sides[1])));
                if (depth >= file.named()) {
                    belowNamed.add(name);
                }
            }
        }
        return columns.entrySet().stream()
                .map(column -> new FolderColumn(column.getKey(), column.getValue()))
                .filter(column -> !stored.contains(column.name))
                .filter(column -> belowNamed.contains(column.name)
                        || Set.copyOf(column.values).size() > 1)
                .toList();
    }

    /** Whether the values are 64-bit integers. As text, {@code day=9} would be later than {@code day=10}. */
    public boolean isNumber() {
        return values.stream().flatMap(Optional::stream).allMatch(NUMBER.asMatchPredicate());
    }

    private static String decoded(String text) {
        return URLDecoder.decode(text.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
    }
}
