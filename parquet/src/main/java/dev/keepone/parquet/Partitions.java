package dev.keepone.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.core.sql.Dialect;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The columns that folders named {@code name=value} stand for. Without them, different rows would look alike. */
final class Partitions {
    private static final String NULL_VALUE = "__HIVE_DEFAULT_PARTITION__";

    /** A whole number that reads back as it is written, unlike {@code 01}. */
    private static final Pattern NUMBER_OR_NULL = Pattern.compile("NULL|'(0|-?[1-9][0-9]{0,17})'");

    private Partitions() {}

    /** As text, {@code day=9} would be later than {@code day=10}. */
    static String typeOf(List<String> literals) {
        return literals.stream().allMatch(NUMBER_OR_NULL.asMatchPredicate()) ? "BIGINT" : "VARCHAR";
    }

    /**
     * For each column, each file's value as a text literal. A folder counts if it is below one that the user named, or
     * if the files differ in it.
     */
    static Map<String, List<String>> of(List<Path> files, List<Path> named) {
        Map<String, List<String>> columns = new LinkedHashMap<>();
        Set<String> belowNamed = new HashSet<>();
        for (int index = 0; index < files.size(); index++) {
            Path file = files.get(index);
            for (int depth = 0; depth < file.getNameCount() - 1; depth++) {
                String[] sides = file.getName(depth).toString().split("=", 2);
                if (sides.length < 2 || sides[0].isEmpty()) {
                    continue;
                }
                String name = decoded(sides[0]);
                columns.computeIfAbsent(name, unused -> new ArrayList<>(Collections.nCopies(files.size(), "NULL")))
                        .set(index, sides[1].equals(NULL_VALUE) ? "NULL" : Dialect.DUCKDB.literal(decoded(sides[1])));
                if (isBelow(named, file, depth)) {
                    belowNamed.add(name);
                }
            }
        }
        columns.entrySet()
                .removeIf(column -> !belowNamed.contains(column.getKey())
                        && Set.copyOf(column.getValue()).size() == 1);
        return columns;
    }

    private static boolean isBelow(List<Path> named, Path file, int depth) {
        return named.stream()
                .anyMatch(folder ->
                        folder.toString().isEmpty() || (file.startsWith(folder) && depth >= folder.getNameCount()));
    }

    private static String decoded(String text) {
        return URLDecoder.decode(text.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
    }
}
